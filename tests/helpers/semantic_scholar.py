"""A loopback Semantic Scholar that knows every title and no id, and keeps a key's rate limit."""

from contextlib import contextmanager

from graphmind.core.support import waiting
from helpers.server import Reply, serve

TOO_MANY = Reply({"message": "Too Many Requests.", "code": "429"}, 429)  # It names no wait.


@contextmanager
def serve_semantic_scholar():
    """After `server.quota` answers it gives only 429. `server.refused` counts those."""

    def answer(request):
        too_soon = "x-api-key" in request.headers and waiting.now() - server.last < 1
        server.last = waiting.now()
        if too_soon or server.quota <= 0:
            server.refused += 1
            return TOO_MANY
        server.quota -= 1
        if request.body:
            return [None] * len(request.json["ids"])
        title = request.query["query"]
        return {"data": [{"paperId": title, "title": title, "abstract": "Text.", "year": 2020}]}

    with serve(answer) as server:
        server.quota, server.refused, server.last = 1000, 0, 0
        yield server
