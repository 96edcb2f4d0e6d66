"""The ACL Anthology's XML: one collection a file, in volumes."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from graphmind.core.support.errors import BadInput


def acl_rows(text: str, name: str) -> Iterator[dict[str, Any]]:
    problem = f"{name} is not an ACL Anthology file. Give its XML, or JSON Lines, CSV or BibTeX."
    try:
        collection = fromstring(text.lstrip())
    except (ParseError, ValueError) as error:
        damaged = f"{name} is damaged or cut short ({error}). Download it again."
        raise BadInput(damaged if "<collection" in text[:2000] else problem) from error
    if collection.tag != "collection":
        raise BadInput(problem)
    for volume in collection.iter("volume"):
        for paper in volume.iter("paper"):
            if paper.find("retracted") is None and paper.find("removed") is None:
                yield _row(collection.get("id", ""), volume, paper)


def _row(collection: str, volume: Element, paper: Element) -> dict[str, Any]:
    id = _anthology_id(collection, volume.get("id", ""), paper.get("id", ""))
    return {
        "id": id,
        "title": _text(paper, "title"),
        "abstract": _text(paper, "abstract"),
        "authors": [f"{_text(a, 'first')} {_text(a, 'last')}" for a in paper.findall("author")],
        "year": _text(paper, "year") or _text(volume, "meta/year"),
        "month": _text(paper, "month") or _text(volume, "meta/month"),
        "venue": _venue(volume) or collection.partition(".")[2],
        "url": f"https://aclanthology.org/{id}",
        "pdf_url": f"https://aclanthology.org/{id}.pdf",
        "doi": _text(paper, "doi"),
    }


def _venue(volume: Element) -> str:
    """A volume's venue. LREC-COLING counts as COLING, and IJCNLP-AACL as AACL."""
    venues = [venue.text or "" for venue in volume.iterfind("meta/venue")]
    match venues:
        case ["lrec", "coling", *_] | ["ijcnlp", "aacl", *_]:
            return venues[1]
    return venues[0] if venues else ""


def _anthology_id(collection: str, volume: str, paper: str) -> str:
    """Build a paper's id: 2022.conll-1.3, or before 2020 P19-1003 or (many volumes) W19-0103."""
    if not re.fullmatch(r"[A-Z]\d\d", collection):
        return f"{collection}-{volume}.{paper}"
    many = collection[0] == "W" or collection == "C69" or (collection == "D19" and volume >= "5")
    return f"{collection}-{volume:0>2}{paper:0>2}" if many else f"{collection}-{volume}{paper:0>3}"


def _text(parent: Element, path: str) -> str:
    """A child's text, including that inside markup such as <fixed-case> and <tex-math>."""
    element = parent.find(path)
    return "" if element is None else "".join(element.itertext())
