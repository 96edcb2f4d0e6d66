"""Questions about close earlier work that the experiments leave out."""

import re
from math import inf
from statistics import median

from graphmind.core.experiments.questions.submission import Submission
from graphmind.core.language.cues import OFFER, cue
from graphmind.core.records.experiments import Mention
from graphmind.core.records.neighbours import Candidate
from graphmind.core.records.questions import Question
from graphmind.core.support.text import fold, shorten
from graphmind.core.works.names import cited_name, is_generic_name, short_name

# The similarity of two abstracts from which a work may be a rival. That the authors discuss it is
# evidence too.
CLOSE = {"discussed": 0.65, "mentioned": 0.75, "not_cited": 0.65}
MAX_AGE = 5  # In years. An older method has mostly been overtaken by the baselines.
MAX_WORKS = 2  # In one question.
MIN_AGE = 2  # In calendar years, from which the newest baseline is worth asking about.
MIN_DATED, MIN_SHARE_DATED = 3, 0.75  # Of the baselines.
_NOT_A_METHOD = cue(
    r"survey|review|overview|benchmark\w*|\w+bench|data ?sets?|corpus|study|analysis|position",
    r"understanding|evaluat\w+|theor\w+|library|toolkit|toolbox|technical report",
)
_SETS_APART = cue(
    r"cannot be (\w+ )?(applied|used|compared)|(not|in) ?(directly )?(applicable|comparable)",
    r"orthogonal to|complementary to|(do|does|did) not compare",
)
_HEADS_EXPERIMENT = cue(r"experiments?|results?|baselines?|evaluations?|comparisons?")


def unmeasured_rival(submission: Submission) -> Question | None:
    """The closest methods that the paper cites and names in none of its experiments."""
    if not (submission.proposes_method and submission.has_its_tables):
        return None
    cited = (candidate for candidate in _close_works(submission) if _is_unexplained(candidate))
    rivals = [candidate for candidate in cited if OFFER.search(candidate.work.abstract)][:MAX_WORKS]
    if not rivals:
        return None
    it, seems = ("them", "seem") if len(rivals) > 1 else ("it", "seems")
    return Question(
        kind="unmeasured_rival",
        subject=rivals[0].work.id,
        opening="The paper cites",
        works=rivals,
        ending=f", which {seems} closely related, but I did not find {it} in the tables, captions "
        f"or experiments{submission.scope}. Could the authors compare with {it}, or say why that "
        "is not possible?",
        places=tuple(dict.fromkeys(_citing_place(submission, rival) for rival in rivals)),
    )


def baseline_age(submission: Submission) -> Question | None:
    """Asked if the baselines are old, and newer methods are closer to the paper than most."""
    baselines = submission.experiments.baselines
    years = {r.id: r.year for r in submission.paper.references if r.year}
    dated = [(years[e.reference_id], e) for e in baselines if e.reference_id in years]
    enough = max(MIN_DATED, MIN_SHARE_DATED * len(baselines))
    if len(dated) < enough or not (submission.proposes_method and submission.has_its_tables):
        return None
    year, newest = max(dated, key=lambda pair: pair[0])
    if submission.submitted.day.year - year < MIN_AGE or _may_have_newer(submission, year):
        return None
    newer = [c for c in _close_works(submission) if not c.cited and (c.work.year or 0) > year]
    if not newer:
        return None
    return Question(
        kind="baseline_age",
        opening=f"The newest baseline that I could date is {newest.name}, cited as from {year}. "
        "Related work has appeared since, such as",
        works=newer[:MAX_WORKS],
        ending=". Could the authors add a more recent baseline, or say why none applies?",
        places=newest.places[:1],
    )


def _close_works(submission: Submission) -> list[Candidate]:
    """Earlier works that may be methods and take no part in the experiments, closest first.

    Each is at least as like the paper as its typical baseline is.
    """
    compared = (c for c in submission.candidates if c.treatment == "compared" and c.work.abstract)
    typical = median([candidate.similarity for candidate in compared] or [0])
    return [
        candidate
        for candidate in submission.earlier
        if candidate.similarity >= max(typical, CLOSE.get(candidate.treatment or "", inf))
        and (candidate.work.year or 0) >= submission.submitted.day.year - MAX_AGE
        and not _NOT_A_METHOD.search(candidate.work.title)
        and not _is_in_experiments(submission, candidate)
    ]


def _is_unexplained(candidate: Candidate) -> bool:
    """Whether it is cited, and no citing sentence already says why it is not compared with."""
    sentences = [citation.sentence for citation in candidate.citations]
    return bool(sentences) and not any(map(_SETS_APART.search, sentences))


def _is_in_experiments(submission: Submission, candidate: Candidate) -> bool:
    """A second look, by plain search, since the authors would know if this were wrong."""
    headings = {section.heading for section in submission.experiment_sections}
    if any(
        c.section in headings or _HEADS_EXPERIMENT.search(c.section) for c in candidate.citations
    ):
        return True
    names = {short_name(candidate.work), *map(cited_name, candidate.citations)}
    keys = (fold(name) for name in names if name and not is_generic_name(name))
    patterns = (r"[\s_-]?".join(map(re.escape, key)) for key in keys if key)
    return any(re.search(rf"(?i)\b{p}\b", submission.experimental_text) for p in patterns)


def _may_have_newer(submission: Submission, year: int) -> bool:
    """Whether a work from after that year may be a baseline, by its treatment, place or name.

    A name is cut to its first word, since the baseline "Chronos-L" is from the work "Chronos".
    """
    unlinked = (entry for entry in submission.experiments.baselines if not entry.reference_id)
    names = {fold(re.split(r"[ -]", entry.name)[0]) for entry in unlinked}
    cited = {r.id: r.year for r in submission.paper.references}
    return any(
        c.treatment == "compared"
        or fold(short_name(c.work)) in names
        or (c.cited and c.treatment != "uses" and _is_in_experiments(submission, c))
        for c in submission.candidates
        if (cited.get(c.reference_id or "") or c.work.year or 0) > year
    )


def _citing_place(submission: Submission, candidate: Candidate) -> Mention:
    citation = candidate.citations[0]
    page = submission.paper.quote(citation.sentence).page
    return Mention(text=shorten(citation.sentence, 400), section=citation.section, page=page)
