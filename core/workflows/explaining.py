"""Asking a language model what a paper and an earlier work share, and what differs."""

from dataclasses import dataclass

from graphmind.core.dossier.differences import Difference
from graphmind.core.dossier.dossier import Dossier
from graphmind.core.privacy.consent import destination
from graphmind.core.privacy.evidence_only import visible_draft
from graphmind.core.records.graph import Node
from graphmind.core.records.neighbours import Work
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.jobs import Job, Jobs
from graphmind.core.support.record import fingerprint
from graphmind.core.support.settings import load_key, load_settings
from graphmind.core.workflows import gates, library, papers

_jobs = Jobs(workers=4)  # The endpoint's own limit decides how many are sent at once.
_drafts: dict[str, str] = {}


@dataclass(frozen=True)
class Explanation:
    """One earlier work beside one claim of a stored paper, or beside the whole paper."""

    dossier: Dossier
    work: Work
    claim: Node | None = None

    @property
    def id(self) -> str:
        return fingerprint(self.dossier.id, self.work.id, self._claim_id)

    @property
    def stored(self) -> Difference | None:
        """None also if the claim has been edited since."""
        statement = self.claim.statement if self.claim else ""
        # A quick answer can arrive between reading the paper and drawing this part of its page.
        fresh = papers.find(self.dossier.id) if _jobs.last(self.id) else None
        difference = (fresh or self.dossier).differences.find(self.work, self._claim_id)
        return difference if difference and difference.claim == statement else None

    @property
    def running(self) -> bool:
        job = _jobs.running(self.id)
        return job is not None and not job.cancelled.is_set()

    @property
    def draft(self) -> str:
        """As much as the model has written."""
        return visible_draft(_drafts.get(self.id, ""), self.dossier)

    @property
    def error(self) -> str:
        job = _jobs.last(self.id)
        return job.error if job and not job.cancelled.is_set() else ""

    def start(self) -> Job:
        return _jobs.start(self.id, self._run)

    def cancel(self) -> None:
        _jobs.cancel(self.id)
        _drafts.pop(self.id, None)

    def discard(self) -> None:
        Workspace().change_differences(
            self.dossier.id, lambda old: old.without(self.work, self._claim_id)
        )

    @property
    def _claim_id(self) -> str:
        return self.claim.id if self.claim else ""

    def _run(self, job: Job) -> None:
        from graphmind.core.engines.llm.client import LlmClient
        from graphmind.core.engines.llm.difference import explain_difference

        paper_id, workspace = self.dossier.id, Workspace()

        def show(draft: str) -> None:
            if paper_id not in workspace:
                job.cancelled.set()
            job.check()
            _drafts[self.id] = draft

        try:
            gate = gates.for_paper(paper_id, job.check)
            client = LlmClient(load_settings().llm, gate, load_key("llm"))
            earlier = library.text_of(self.work)
            answer = explain_difference(
                client, self.dossier.paper, self.claim, self.work, earlier, show
            )
            job.check()
            answer = answer.but(added=self.dossier.works.of(self.work).added)
            workspace.change_differences(paper_id, lambda old: old.including(answer))
        finally:
            _drafts.pop(self.id, None)


def text_destination() -> str:
    """Where the paper's sentences would go. Empty if no model is set up."""
    llm = load_settings().llm
    return destination(llm) if llm.assessment_model else ""


def allow_text(shown: Dossier, to: str) -> Dossier:
    """Record the user's consent, for the destination that they were shown."""
    policy = shown.choices.policy
    return papers.choose(shown, policy=policy.but(sharing=policy.sharing.but(llm_endpoint=to)))
