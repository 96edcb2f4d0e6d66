import threading

import pytest

from graphmind.core.export.bundle import to_bundle
from graphmind.core.export.markdown import to_markdown
from graphmind.core.privacy.evidence_only import visible_draft
from graphmind.core.support.settings import Settings, save_settings
from graphmind.core.workflows import adding, deleting, explaining, papers
from graphmind.core.workflows.explaining import Explanation
from helpers.llm import rejection, serve_llm, streamed
from helpers.records import store_assessed


def answer(call, differs="pruning <before> training"):
    numbers = {name: int(min(call.data[name])) for name in ("paper", "earlier")}
    return {
        "shared": [numbers | {"both_involve": "dropping examples"}],
        "differs": [numbers | {"paper_works_by": differs, "earlier_works_by": "dropping"}],
        "overlap": "anticipated",
    }


@pytest.fixture
def llm():
    with serve_llm() as server:
        server.script["difference"] = answer
        save_settings(Settings(llm=server.settings))
        yield server


@pytest.fixture
def paper_id(llm):
    return explaining.allow_text(papers.get(store_assessed()), llm.url).id


def explanation(paper_id):
    dossier = papers.get(paper_id)
    return Explanation(
        dossier, dossier.neighbourhood.find("uncited").work, dossier.graph.node("claim-1")
    )


def explained(paper_id):
    explanation(paper_id).start().done.wait()
    return explanation(paper_id)


def halfway(llm):
    """Makes the model pause in its second point. Returns events for "paused" and "go on"."""
    paused, go_on = threading.Event(), threading.Event()

    def pause(written):
        if "pruning" in written:
            paused.set()
            go_on.wait(20)

    llm.script["difference"] = lambda call: streamed(answer(call), pause)
    return paused, go_on


@pytest.mark.slow
def test_it_is_stored_and_goes_into_reports_and_bundles_until_discarded(paper_id):
    stored = explained(paper_id).stored
    assert stored.shared[0].text == "Both involve dropping examples."
    assert papers.get(paper_id).state == "Assessed"
    assert "We drop bad examples." in papers.requests(paper_id)[0].content
    report = to_markdown(papers.get(paper_id))
    assert r"This paper: pruning \<before\> training." in report
    assert "Written by large, a language model" in report
    bundle = to_bundle(papers.get(paper_id)).encode()
    assert explanation(adding.add_bundle(bundle).id).stored == stored
    explanation(paper_id).discard()
    assert "Both drop" not in to_markdown(papers.get(paper_id))


def test_asking_again_after_a_discarded_or_rejected_answer_is_a_new_request(llm, paper_id):
    def unfounded(call):
        return answer(call) | {
            "shared": [],
            "differs": [{**answer(call)["differs"][0], "paper": 99}],
        }

    llm.script["difference"] = [unfounded, answer, answer]
    assert "No point" in explained(paper_id).error
    explained(paper_id).discard()
    assert explained(paper_id).stored
    assert len(llm.calls) == 3


def test_an_edited_claim_is_not_given_the_old_answer(paper_id):
    old = explained(paper_id)
    edited = old.claim.but(detail="Something else.", edited=True)
    assert Explanation(old.dossier, old.work, edited).stored is None


def test_an_answer_that_arrives_while_the_page_is_drawn_is_shown(llm, paper_id):
    drawn = explanation(paper_id)
    drawn.start().done.wait()
    assert not drawn.running
    assert drawn.stored.model == "large"


def test_nothing_is_sent_without_consent(llm):
    assert "may not be sent" in explained(store_assessed()).error
    assert not llm.calls


@pytest.mark.slow
def test_a_failure_is_told_and_can_be_tried_again(llm, paper_id):
    llm.script["difference"] = [rejection("No", 401), answer]
    assert "refused the API key" in explained(paper_id).error
    again = explained(paper_id)
    assert (again.error, again.stored.model) == ("", "large")


def test_a_cancelled_answer_leaves_nothing(llm, paper_id):
    paused, go_on = halfway(llm)
    job = explanation(paper_id).start()
    assert paused.wait(60)
    assert explanation(paper_id).start() is job
    explanation(paper_id).cancel()
    assert not explanation(paper_id).running
    go_on.set()
    job.done.wait()
    after = explanation(paper_id)
    assert (after.stored, after.draft, after.error) == (None, "", "")


@pytest.mark.slow
def test_deleting_the_paper_leaves_no_word_of_an_answer_finished_or_not(llm, paper_id, home):
    dossier = explained(paper_id).dossier
    paused, go_on = halfway(llm)
    job = Explanation(dossier, dossier.neighbourhood.find("other").work).start()
    assert paused.wait(60)
    deleting.delete(paper_id)
    go_on.set()
    job.done.wait()
    assert not [p for p in home.rglob("*") if p.is_file() and b"Both drop" in p.read_bytes()]


@pytest.mark.slow
def test_evidence_only_hides_the_label_and_any_verdict(llm, paper_id):
    llm.script["difference"] = lambda call: answer(call, "pruning early. So it is not novel.")
    dossier = explained(paper_id).dossier
    papers.choose(dossier, policy=dossier.choices.policy.but(evidence_only=True))
    stored = explanation(paper_id).stored
    assert stored.overlap is None
    assert "pruning early" not in stored.model_dump_json()
    assert stored.differs[0].earlier.verified
    assert visible_draft("Both prune. It is", papers.get(paper_id)) == ""
