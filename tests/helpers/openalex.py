"""A loopback OpenAlex, after its help pages and the source of its proxy (August 2026)."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from urllib.parse import urlencode

from helpers.server import Reply, serve

KEY = "openalex-secret"
UNTIL_MIDNIGHT = 5 * 3600


def record(number, title, date="2019-05-02", abstract="We study it, and study it well.", **more):
    index = {}
    for position, word in enumerate(abstract.split()):
        index.setdefault(word, []).append(position)
    return {
        "id": f"https://openalex.org/W{number}",
        "display_name": title,
        "doi": f"https://doi.org/10.1000/w{number}",
        "publication_year": int(date[:4]),
        "publication_date": date,
        "abstract_inverted_index": index or None,
        "authorships": [{"author": {"display_name": "Ada Quill"}}],
        "primary_location": {"landing_page_url": None, "pdf_url": None, "source": None},
        "locations": [],
        "is_retracted": False,
        **more,
    }


def words(text):
    return re.findall(r"\w+", (text or "").lower())


@dataclass
class OpenAlexServer:
    records: list
    credits: int = 1000  # A search costs 10, and any other list 1.
    busy: bool = False  # Then it turns away searches without a key.
    url: str = ""
    requests: list = field(default_factory=list)

    def answer(self, request):
        query = request.query
        if request.headers.get("authorization", f"Bearer {KEY}") != f"Bearer {KEY}":
            return Reply({"error": "Invalid or missing API key"}, 401)
        cost = 10 if "search" in query or ".search:" in query.get("filter", "") else 1
        if self.busy and cost > 1 and "authorization" not in request.headers:
            return Reply({"error": "Search temporarily unavailable"}, 503, {"Retry-After": 30})
        limits = {"X-RateLimit-Remaining": self.credits, "X-RateLimit-Reset": UNTIL_MIDNIGHT}
        if cost > self.credits:
            refusal = {"error": "Rate limit exceeded", "message": "Insufficient budget."}
            return Reply(refusal, 429, {**limits, "Retry-After": UNTIL_MIDNIGHT})
        self.credits -= cost
        try:
            assert len(urlencode(query)) < 4000
            assert int(query["per_page"]) <= 100
            assert not re.search(r"[*?]", query.get("search", ""))
            found = [one for one in self.records if self.matches(one, query)]
            selected = [{name: one[name] for name in query["select"].split(",")} for one in found]
        except (AssertionError, KeyError) as error:
            return Reply({"error": "Invalid query parameters error.", "message": str(error)}, 400)
        page = {"meta": {"count": len(found)}, "results": selected[: int(query["per_page"])]}
        return Reply(page, headers={**limits, "X-RateLimit-Remaining": self.credits})

    def matches(self, one, query):
        title = " ".join(words(one["display_name"]))
        text = {*title.split(), *words(" ".join(one["abstract_inverted_index"] or ()))}
        filters = {
            "to_publication_date": lambda day: one["publication_date"] <= day,
            "doi": lambda dois: one["doi"] in [f"https://doi.org/{d}" for d in dois.split("|")],
            "title.search": lambda any_of: any(
                " ".join(words(phrase)) in title for phrase in any_of.split(" OR ")
            ),
        }
        conditions = [part.partition(":") for part in query.get("filter", "").split(",") if part]
        passes = all(filters[name](value) for name, _, value in conditions)
        return passes and text >= set(words(query.get("search")))


@contextmanager
def serve_openalex(monkeypatch, records=()):
    openalex = OpenAlexServer(list(records))
    with serve(openalex.answer) as server:
        openalex.url, openalex.requests = server.url, server.requests
        monkeypatch.setenv("GRAPHMIND_OPENALEX_URL", server.url)
        yield openalex
