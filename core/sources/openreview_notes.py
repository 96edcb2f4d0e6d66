"""OpenReview's notes, from either API version and in any wrapper, as reviewed submissions."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from graphmind.core.records.reviews import NOVELTY_FIELDS, Reply, Review, Submission
from graphmind.core.support.tables import column_key
from graphmind.core.support.text import squeeze

Note = dict[str, Any]
Form = Mapping[str, Any]  # A filled-in review form, by `column_key`.

SCORE_NAMES = {
    **{name: name for name in NOVELTY_FIELDS},
    **{name: name for name in ("soundness", "presentation", "quality", "clarity", "significance")},
    "technical_novelty_and_significance": "technical_novelty",
    "empirical_novelty_and_significance": "empirical_novelty",
    "correctness": "correctness",
    "informativeness": "informativeness",
    "confidence": "confidence",
    "reviewer_confidence": "confidence",
    "overall": "overall",
    "rating": "overall",
    "recommendation": "overall",
    "overall_recommendation": "overall",
    "overall_assessment": "overall",
}
_SCORE = re.compile(  # As in "3", "3.5", "3: good", "3/4" and "3 good".
    r"(\d{1,2}(?:[.,]\d+)?(?:[Ee][+-]\d\d?)?)(?:\s*[:=/(–-].{0,400}|\s+[^\W\d].{0,60})?", re.DOTALL
)
_BLANK = re.compile(r"(?:#?n/?a|not applicable|none|null|nan)?[^\w★☆⭐]*", re.IGNORECASE)
# ACL Rolling Review asks who the reviewer thinks the authors are, and how they know.
ABOUT_IDENTITY = re.compile(
    r"author.*(?:identit|guess)|(?:guess|suspect|identit|^who_).*author|"
    r"knowledge_of_(?:or|paper|author)"
)
NOT_REVIEW_TEXT = re.compile(
    r"^title$|code_of_conduct|ethic|acknowledg|^review_assessment|^experience_assessment|"
    r"first_time|certif|^confidence$|declaration|compliance|secondary_reviewer|confidential|"
    r"(?:^|_)(?:ai|llm|genai)_(?:us|assist|tool)|use_of_(?:ai|llm|generative)|"
    rf"^(?:datasets|software|reproducibility|excitement)$|{ABOUT_IDENTITY.pattern}"
)
_REVIEW_FIELDS = {
    *("review", "main_review", "weaknesses", "strengths_and_weaknesses"),
    *("summary_of_weaknesses", "claims_and_evidence", "critical_weaknesses"),
}
_VENUE_PATH = re.compile(
    r"^\S+/(?:Paper|Submission)\d+/|^\S+/(?=(?:AnonReviewer\d+|Reviewer_\w+|Authors|\w+_Chairs)$)"
)
_NOT_FOLLOWED = {"content", "revisions"}  # A revision repeats its note under another id.


class Comment(NamedTuple):
    id: str
    reply_to: str
    signature: str
    text: str


def read_review(fields: Form) -> Review:
    """A form's numbered answers are its scores, and the rest is its text."""
    scores, parts = {}, {}
    for name, value in fields.items():
        text = str(value).strip() if isinstance(value, str | int | float) else ""
        if name in SCORE_NAMES and (score := _SCORE.fullmatch(text)):
            scores[SCORE_NAMES[name]] = float(score[1].replace(",", "."))
        elif isinstance(value, str) and not NOT_REVIEW_TEXT.search(name):
            parts[name] = text
    return Review(text=headed_text(parts), scores=scores)


def read_notes(document: object, read: Callable[[Form], Review] = read_review) -> list[Submission]:
    """Every submission in parsed JSON, with its reviews in the order they were posted.

    Notes may lie at any depth: in an API reply, under `details.replies`, or in a crawler's own
    structure. Pass a list of documents where submissions and replies were saved apart.
    """
    forums: dict[str, dict[object, Note]] = defaultdict(dict)
    for note in _notes_in(document):
        forum = str(note.get("forum") or note.get("id") or "")
        forums[forum][str(note.get("id") or id(note))] = note
    found = (_submission(forum, list(notes.values()), read) for forum, notes in forums.items())
    return [submission for submission in found if submission.title or submission.reviews]


def review_forms(document: object) -> list[Form]:
    return [_fields(note) for note in _notes_in(document) if _kind(note) == "review"]


def headed_text(parts: Mapping[str, str]) -> str:
    """The answers of a form as one text. Several answers each stand under their field's name."""
    given = {
        name: text.replace("\r\n", "\n").replace("\xa0", " ")
        for name, text in parts.items()
        if not is_blank(text)
    }
    headed = [f"{name.replace('_', ' ').upper()}:\n{text}" for name, text in given.items()]
    return "\n\n".join(headed if len(given) > 1 else given.values())


def is_blank(answer: str) -> bool:
    return bool(_BLANK.fullmatch(answer))


def is_by_authors(signature: str) -> bool:
    return reviewer_name(signature).casefold() == "authors"


def with_replies(reviews: Sequence[Review], comments: Sequence[Comment]) -> list[Review]:
    """Each review gets the authors' comments in its thread, and those under the paper itself."""
    parents = {comment.id: comment.reply_to for comment in comments}
    threads: dict[str, list[Comment]] = defaultdict(list)
    for comment in comments:
        root, seen = comment.reply_to, set()
        while root in parents and root not in seen:
            seen.add(root)
            root = parents[root]
        if is_by_authors(comment.signature) and comment.text:
            threads[root].append(comment)
    ids = {review.note_id for review in reviews} - {""}
    general = [c for root, thread in threads.items() if root not in ids for c in thread]
    to_all = [Reply(text=c.text, note_id=c.id, to_all=True) for c in general]
    own = {id_: [Reply(text=c.text, note_id=c.id) for c in threads[id_]] for id_ in ids}
    return [r.but(replies=[*r.replies, *own.get(r.note_id, ()), *to_all]) for r in reviews]


def reviewer_name(signature: str) -> str:
    """A signature that ends in "/Reviewer_HgQy" gives "Reviewer HgQy". "Ann/Bo" stays whole."""
    name = _VENUE_PATH.sub("", signature).replace("AnonReviewer", "Reviewer ")
    return squeeze(name.replace("_", " ").removeprefix("~"))


def _notes_in(value: object) -> Iterator[Note]:
    if isinstance(value, list):
        for item in value:
            yield from _notes_in(item)
    elif isinstance(value, dict):
        if isinstance(value.get("content"), dict) and not value.get("ddate"):  # Not deleted.
            yield value
        yield from _notes_in([item for key, item in value.items() if key not in _NOT_FOLLOWED])


def _submission(forum: str, notes: Sequence[Note], read: Callable[[Form], Review]) -> Submission:
    by_kind: dict[str, list[Note]] = defaultdict(list)
    for note in sorted(notes, key=_posted):
        by_kind[_kind(note)].append(note)
    paper: Note = next(iter(by_kind["submission"]), {"content": {}})
    closing = [*by_kind["decision"], *by_kind["meta_review"]]
    reviews = [
        read(_fields(note)).but(
            reviewer=reviewer_name(_signature(note)), note_id=str(note.get("id") or "")
        )
        for note in by_kind["review"]
    ]
    reviews = with_replies(reviews, [_comment(note) for note in by_kind["comment"]])
    return Submission(
        id=forum,
        is_forum=bool(forum),
        title=squeeze(_text([paper], "title") or _title_replied_to(by_kind["review"])),
        abstract=squeeze(_text([paper], "abstract")),
        date=_date(paper),
        primary_area=_text([paper], "primary_area"),
        reviews=[review for review in reviews if review.text or review.scores],
        meta_review=_text(closing, "metareview", "meta_review", "comment"),
        decision=_text(closing, "decision", "recommendation") or _text([paper], "venue"),
    )


def _comment(note: Note) -> Comment:
    text = _text([note], "rebuttal", "comment", "response", "author_final_remarks")
    id_, reply_to = (str(note.get(name) or "") for name in ("id", "replyto"))
    return Comment(id_, reply_to, _signature(note), text.replace("\r\n", "\n"))


def _kind(note: Note) -> str:
    fields = _fields(note)
    invitations = _strings(note.get("invitations") or note.get("invitation"))
    names = " ".join(invitation.rsplit("/", 1)[-1] for invitation in invitations).casefold()
    if not note.get("replyto") and "title" in fields and not fields.keys() & _REVIEW_FIELDS:
        return "submission"
    if is_by_authors(_signature(note)):
        return "comment"
    if re.search(r"meta_?review", names) or "metareview" in fields:
        return "meta_review"
    if "decision" in fields:
        return "decision"
    if re.search(r"(?<!ethics_)review\b", names) or (not names and fields.keys() & _REVIEW_FIELDS):
        return "review"
    return "comment"


def _fields(note: Note) -> dict[str, Any]:
    """Version 2 wraps each value, and version 1 does not."""
    return {
        column_key(name): value.get("value") if isinstance(value, dict) else value
        for name, value in note["content"].items()
    }


def _text(notes: Sequence[Note], *names: str) -> str:
    values = (_fields(note).get(name) for name in names for note in notes)
    return next((value.strip() for value in values if isinstance(value, str) and value), "")


def _title_replied_to(reviews: Sequence[Note]) -> str:
    """Crawlers of the web page keep its "Replying to TITLE" line."""
    lines = [line for note in reviews for line in _strings(note.get("replying_to"))]
    return lines[0].removeprefix("Replying to ") if lines else ""


def _signature(note: Note) -> str:
    return next(iter(_strings(note.get("signatures"))), "")


def _strings(value: object) -> list[str]:
    return [v for v in (value if isinstance(value, list) else [value]) if isinstance(v, str)]


def _posted(note: Note) -> float:
    """In milliseconds since 1970."""
    stamps = (note.get("cdate"), note.get("tcdate"))
    return next((stamp for stamp in stamps if isinstance(stamp, int | float)), 0)


def _date(note: Note) -> dt.date | None:
    if posted := _posted(note):
        with suppress(OverflowError, OSError, ValueError):
            return dt.datetime.fromtimestamp(posted / 1000, dt.UTC).date()
    return None
