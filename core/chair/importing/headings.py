"""What the heading of a column, or of a field in a review form, says that it holds."""

import re
from functools import lru_cache
from typing import Literal

from graphmind.core.sources.openreview_notes import ABOUT_IDENTITY

Role = Literal[
    "title",
    "paper_id",
    "abstract",
    "reviewer",
    "text",
    "reply",
    "novelty",
    "confidence",
    "overall",
    "score",
    "left",
]
ROLE_NAMES: dict[Role, str] = {
    "title": "Paper title",
    "paper_id": "Paper id",
    "abstract": "Abstract",
    "reviewer": "Reviewer",
    "text": "Review text",
    "reply": "Authors' reply",
    "novelty": "Novelty score",
    "confidence": "Confidence",
    "overall": "Overall score",
    "score": "Other score",
    "left": "Left out",
}
MAIN_SCORES: tuple[Role, ...] = ("novelty", "confidence", "overall")

_QUESTION_NUMBER = re.compile(r"^q?\d+[.:)]?_\(?")  # As CMT's "Q3 (Weaknesses)".
_LABEL = re.compile(r"_?\[([^\]]*[a-z][^\]]*)\]")  # As CMT's "Q3 ([Novelty] How new is it?)".
_DECORATION = re.compile(
    r"^content[._]|[._]value$|[(\[].*|(?<=\w{3})[.?]_.*|\d+_(?:to_)?\d+$|out_of_\d+|/\d+$"
)
_COMMITTEE = (
    r"(?:the_)?(?:(?:[st]?pcs?|s?acs?|aes?)(?![a-z])|(?:pc_|track_|general_)?chairs?|committee"
    r"|(?:senior_)?(?:area_chairs?|program(?:me)?_c[a-z]*)|meta_?reviewers?|organi[sz]ers?"
    r"|(?:associate_|handling_|action_)?editors?|administrators?|shepherds?|other_reviewers)"
)
_FOR_THE_COMMITTEE = re.compile(
    r"confidential(?!ity|_(?:comput|data))"
    r"|(?:^|_)(?:private|internal|hidden)_(?:comment|note|remark|feedback|review)"
    rf"|(?:^|_)(?:to|for)_{_COMMITTEE}|^{_COMMITTEE}_(?:only|comment|note|remark|discussion)"
)
_ALSO_FOR_AUTHORS = re.compile(r"(?:to|for|and)_(?:the_)?authors?(?![a-z])")
_NOT_FOR_AUTHORS = re.compile(
    r"(?:not|never)_(?:be_)?(?:(?:visible|shown?|shared?|sen[dt]|seen|available|disclosed|released)"
    r"_(?:to|with|by)|for)_(?:the_)?author|(?:hidden_from|invisible_to)_(?:the_)?author"
    r"|authors_(?:will|do|can)_?not_see"
    rf"|(?:only_(?:be_)?(?:visible|seen|shown)|(?:visible|seen|shown)_only)_(?:to|by)_{_COMMITTEE}"
    rf"|(?<![a-z]){_COMMITTEE}_only|\((?:confidential|private|(?:to|for)_{_COMMITTEE})\)"
)
_NAMES_AUTHORS = re.compile(r"(?:paper_|primary_contact_)?authors?(?:_(?:names?|e_?mails?|list))?")
_ASKS_FOR_AUTHORS = re.compile(
    r"(?<!k_)anonymity|identit\w+_of_.{0,12}author|author\W?s?\W?_identit"
    r"|who_(?:[a-z]+_){0,3}wrote|you_(?:know|recogni[sz]e)_(?:any_of_)?the_authors"
)
# The first pattern that matches a heading decides.
_GUESSES: list[tuple[Role, str]] = [
    ("left", r"e_?mail|meta_?review|^([a-z]+_)?decision|^total_score$"),
    ("left", r"^review_(id|title|number|no|date|url|link|length|count)$"),
    ("reply", r"^(authors?_?s?_)?(rebuttal|reply|response)(_text)?$"),
    ("title", r"^((paper|submission|manuscript|article)_?)?title$"),
    ("title", r"^(paper|submission|manuscript)(_name)?$"),
    ("paper_id", r"^forum(_id)?$|^(paper|submission|manuscript)_?(id|number|no)$"),
    ("abstract", r"^((paper|submission)_)?abstract$"),
    ("reviewer", r"^(reviewer|referee)(_?(name|id|number|no))?$"),
    ("reviewer", r"^(anonymous_id|signatures?|member_name)$"),
    ("novelty", r"novelty|originality|^contributions?(_score|_rating)?$|how_(novel|original)"),
    ("confidence", r"confidence"),
    (
        "overall",
        r"^overall|overall_(rating|score|merit|evaluation)|^(final_|review_)?(rating|score)$|"
        r"recommendation",
    ),
    (
        "text",
        r"^(main_|full_|detailed_)?review(_(text|body|content))?s?$|^(text|pros|cons)$|summary|"
        r"strength|weakness|question|limitation|comment|suggestion|justification|feedback|"
        r"claims|evaluation_criteria|experimental_design|supplementary_material|literature|"
        r"references|prior_work|related_work|reasons_to|requested_changes|concerns",
    ),
]


@lru_cache(maxsize=1024)
def plain_name(key: str) -> str:
    """A heading without its number, its instructions and its scale.

    That is "rating" for "content.rating.value", and "novelty" for "q3_([novelty]_how_new?)".
    """
    question = _QUESTION_NUMBER.sub("", key)
    label = _LABEL.match(question)
    return re.sub(r"[\W_]+", "_", label[1] if label else _DECORATION.sub("", question)).strip("_")


@lru_cache(maxsize=1024)
def role_of(key: str) -> Role | None:
    """The role that a heading suggests, whatever its cells hold."""
    name = plain_name(key)
    return next((role for role, pattern in _GUESSES if re.search(pattern, name)), None)


def is_known(key: str) -> bool:
    return role_of(key) is not None


def is_about_authors(key: str) -> bool:
    """Whether the field names the authors, or asks the reviewer to guess them."""
    name = plain_name(key)
    asks = _ASKS_FOR_AUTHORS.search(name if is_known(key) else key)
    return bool(asks or ABOUT_IDENTITY.search(name) or _NAMES_AUTHORS.fullmatch(name))


@lru_cache(maxsize=1024)
def is_confidential(key: str) -> bool:
    """Whether the field is about who the authors are, or is not meant for their eyes."""
    name = plain_name(key)
    for_committee = _FOR_THE_COMMITTEE.search(name) and not _ALSO_FOR_AUTHORS.search(name)
    return bool(for_committee or _NOT_FOR_AUTHORS.search(key)) or is_about_authors(key)
