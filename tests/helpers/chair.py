"""The example paper as a chair has it, without waiting for the pipeline."""

import csv
import datetime as dt
import io
import json

from graphmind.core import example, reading
from graphmind.core.chair.importing.preview import Corrections
from graphmind.core.chair.objections.analysis import analyse_reviews
from graphmind.core.records.assessment import Assessment, Provenance, Rationale, Statement
from graphmind.core.records.policy import SubmissionDate
from graphmind.core.records.reviews import Review, Scale
from graphmind.core.records.verdict import Verdict
from graphmind.core.workflows import adding, review_import


def load_example(workspace):
    paper_id = adding.add_example().id
    return workspace.record(paper_id, as_read=reading.read_path(example.PAPER))


def assessment(point="The fatigue prior is a novel idea.", engine="local", findings=()):
    return Assessment(
        rationale=Rationale(
            summary="Sift prunes training data that holds mislabeled examples.",
            evidence_for=[Statement(text=point)],
            conclusion="Likely novel.",
        ),
        verdict=Verdict(label=1, probability=0.8, basis="stated"),
        findings=findings,
        provenance=Provenance(
            engine=engine,
            model="large",
            inputs="",
            submitted=SubmissionDate(day=example.SUBMITTED),
            created=dt.datetime.now(dt.UTC),
            seconds=1,
        ),
    )


def read(dossier, text, **scores):
    return analyse_reviews(dossier, [Review(text=text, scores=scores)])[0]


def table(*rows, delimiter=",", encoding="utf-8"):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue().encode(encoding)


def preview(*contents, **corrections):
    files = [(f"reviews{n or ''}.csv", content) for n, content in enumerate(contents)]
    return review_import.preview(files, Corrections(**corrections))


def import_files(*contents, **corrections):
    return review_import.store(preview(*contents, **{"scale": Scale(), **corrections}))


OBJECTION = "The margin score is not new. It is very similar to DivideMix."
ANSWER = "DivideMix fits a mixture to the loss, while our margin score needs no second network."


def thread():
    """An OpenReview forum: two reviews, a reply in two parts to one, and a word to all."""

    def note(id_, replyto, signature, kind, **content):
        return {
            "id": id_,
            "forum": "forum1",
            "replyto": replyto,
            "signatures": [f"V/Submission1/{signature}"],
            "invitations": [f"V/Submission1/-/{kind}"],
            "content": {name: {"value": value} for name, value in content.items()},
        }

    weaknesses = f"- The figures are small.\n- {OBJECTION}"
    notes = [
        note("forum1", None, "Authors", "Submission", title="Sieve", abstract="We prune labels."),
        note("r1", "forum1", "Reviewer_ab", "Official_Review", review="Fine.", originality=4),
        note("r2", "forum1", "Reviewer_cd", "Official_Review", review=weaknesses, originality=2),
        note("c1", "r2", "Authors", "Official_Comment", comment="> Figures\n\nWe enlarged them."),
        note("c2", "c1", "Authors", "Official_Comment", comment=f"**W2: Novelty**\n\n{ANSWER}"),
        note("c3", "c2", "Reviewer_cd", "Official_Comment", comment="Thank you."),
        note("c4", "forum1", "Authors", "Official_Comment", comment="We thank you all."),
    ]  # fmt: skip
    return json.dumps({"notes": notes}).encode()
