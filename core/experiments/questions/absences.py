"""Questions about variance or cost that was not found.

Each needs two readings to agree: the trained reader's, and a plain search for the usual words.
A missing ablation is not asked about: too many papers have one under another name.
"""

import re

from graphmind.core.experiments.questions.submission import Submission
from graphmind.core.records.experiments import Mention
from graphmind.core.records.questions import Question, QuestionKind

# These are matched in lower case.
_VARIANCE = re.compile(
    r"±|\\pm\b|\+/-|standard (?:dev|err)|\bst?d\b|error.?bar|confidence (?:int|band)|% ci\b"
    r"|shaded|p-value|\bp ?< ?0?\.|t-test|wilcoxon|statistically|box.?plot|quartile"
    r"|variability|(?:low|high|small|larg|narrow|reduc)\w* (?:the )?variance"
)
_COST = re.compile(
    r"flop|\bmacs\b|\bfps\b|wall.?clock|speed.?up|gpu.(?:hour|day)|latency|throughput|run.?time"
    r"|(?:running|training|inference|execution|computation\w*) (?:time|speed)|time \(|peak memory"
    r"|memory (?:usage|footprint|consumption|cost|\()"
    r"|\d ?(?:ms|sec|seconds|min|minutes|hours?|days)\b|\d[×x] (?:faster|slower)"
    r"|% of the (?:comput|cost|time)|token (?:cost|usage|consumption)|time (?:limit|budget)"
)
_HEADS_COST = re.compile(r"\bcosts?\b|efficiency|overhead|complexity")


def no_variance(submission: Submission) -> Question | None:
    """Error bars in a figure cannot be seen, so it is asked only of results in tables."""
    tables = submission.paper.tables
    if submission.experiments.reports.variance or not (tables and submission.has_its_tables):
        return None
    sought = "standard deviations, confidence intervals or significance tests"
    request = "report how much the main results vary between runs or samples"
    return _not_found(submission, "no_variance", _VARIANCE, sought, request)


def no_cost(submission: Submission) -> Question | None:
    if submission.experiments.reports.cost or not submission.proposes_method:
        return None
    sections = (*submission.experiment_sections, *submission.appendices)
    if any(_HEADS_COST.search(section.heading.lower()) for section in sections):
        return None
    sought = "measurements of running time, memory or FLOPs"
    request = "report what the method costs beside the baselines"
    return _not_found(submission, "no_cost", _COST, sought, request)


def _not_found(
    submission: Submission, kind: QuestionKind, words: re.Pattern[str], sought: str, request: str
) -> Question | None:
    sections = submission.experiment_sections
    if not sections or words.search(submission.experimental_text.lower()):
        return None
    looked = (*sections[:1], *submission.appendices[:1])
    return Question(
        kind=kind,
        opening=f"I did not find {sought} in the text, tables or captions{submission.scope}. "
        f"Could the authors {request}?",
        places=[Mention(text=s.heading, section=s.heading, page=s.page_at(0)) for s in looked],
    )
