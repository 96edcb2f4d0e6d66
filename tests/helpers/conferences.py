"""A loopback copy of the conferences' sites, which list their papers as events of a programme."""

import datetime as dt
import json
from contextlib import contextmanager
from itertools import count

from helpers.server import Reply, serve

FOLDER = "/static/virtual/data/"
GROUPS = {
    "iclr": "ICLR.cc",
    "icml": "ICML.cc",
    "neurips": "NeurIPS.cc",
    "cvpr": "thecvf.com/CVPR",
    "eccv": "thecvf.com/ECCV",
}
_ids = count(1000)


def poster(title, authors=("Ada Quill", "Bo Renner"), abstract=None, track="Conference", **fields):
    """One event. `track` ends its OpenReview group, unless `sourceurl` is given."""
    number = next(_ids)
    return {
        "id": number,
        "name": title,
        "authors": [{"id": 7, "fullname": name, "institution": "Some Lab"} for name in authors],
        "abstract": f"We study {title.lower()}." if abstract is None else abstract,
        "decision": "Accept (Poster)",
        "session": "Poster Session 1",
        "eventtype": "Poster",
        "event_type": "Poster",
        "paper_url": f"https://openreview.net/forum?id=Forum{number}",
        "paper_pdf_url": None,
        "eventmedia": [],
        "related_events_ids": [],
        "visible": True,
        "track": track,
        **fields,
    }


def oral(paper):
    """The talk about a poster's paper: a second event, without a working link."""
    number = next(_ids)
    paper["related_events_ids"] = [number]
    talk = {"id": number, "eventtype": "Oral", "event_type": "Oral", "paper_url": ""}
    return paper | talk | {"related_events_ids": [paper["id"]], "session": "Oral Session 1A"}


def programme(venue, year):
    """Two papers, one of them also a talk, among a blog post and a journal's paper."""
    first, second = (poster(f"{topic} at {venue} {year}") for topic in ("Kernels", "Planning"))
    journal = poster(f"A journal paper shown at {venue}", sourceurl=f"TMLR-{year}", decision=None)
    return [
        oral(first),
        first,
        poster(f"A blog post at {venue}", track="BlogPosts"),
        journal,
        second,
    ]


@contextmanager
def serve_conferences(monkeypatch):
    """Each conference's editions from 2026 to last year, and this year's where it is May or later.

    `server.editions[venue, year]` is a list of events, or a Reply that is sent as it is, and
    `server.abstracts[venue, year]` likewise replaces the file of abstracts. The year's ICML is an
    empty list until then, and the others are not found. Lists longer than `server.page` go on at an
    `http:` address, which is refused if `server.refuses_paging`. `server.inline` keeps the
    abstracts in the events, as before 2026.
    """
    today = dt.date.today()
    years = range(2026, today.year + (today.month >= 5))
    editions = {("icml", today.year): []} | {
        (venue, year): programme(venue, year)
        for venue in GROUPS
        for year in years
        if venue != "eccv" or year % 2 == 0
    }

    def answer(request):
        if request.path == "/api/miniconf/events":
            if server.refuses_paging:
                return Reply({"detail": "Authentication credentials were not provided."}, 403)
            query = request.query
            return events(query["site"], int(query["year"]), int(query["offset"]))
        venue, year, kind = request.path.removeprefix(FOLDER).split("-", 2)
        if (listed := server.editions.get(edition := (venue, int(year)))) is None:
            return _not_found()
        if kind == "orals-posters.json":
            return listed if isinstance(listed, Reply) else events(*edition, 0)
        if edition in server.abstracts:
            return server.abstracts[edition]
        return _not_found() if server.inline else {str(e["id"]): e["abstract"] for e in listed}

    def events(venue, year, offset):
        listed, end = server.editions[venue, year], offset + server.page
        more = f"{server.url}/api/miniconf/events?site={venue}&year={year}&offset={end}"
        results = [_event(event, venue, year, server.inline) for event in listed[offset:end]]
        page = {"count": len(listed), "next": more if end < len(listed) else None}
        return json.dumps(page | {"previous": None, "results": results})

    with serve(answer) as server:
        server.editions, server.abstracts = editions, {}
        server.page, server.refuses_paging, server.inline = 200, False, False
        monkeypatch.setenv("GRAPHMIND_CONFERENCES_URL", server.url)
        yield server


def _event(event, venue, year, inline):
    group = f"https://openreview.net/group?id={GROUPS[venue]}/{year}/{event['track']}"
    page = f"/virtual/{year}/{event['eventtype'].lower()}/{event['id']}"
    left_out = {"track"} if inline else {"track", "abstract"}
    own = {name: value for name, value in event.items() if name not in left_out}
    return {"sourceurl": group, "virtualsite_url": page, **own}


def _not_found():
    return Reply("<html>Not Found</html>", 404, {"Content-Type": "text/html"})
