"""A loopback OpenReview, with its login, second factor, expiring tokens and lock-out."""

import secrets
from contextlib import contextmanager

from graphmind.core.support import waiting
from helpers.server import Reply, serve

USER, PASSWORD = "reader@example.org", "not-a-real-password"
HOUR = 3600
LIMIT, WINDOW = 98, HOUR // 2


class _Site:
    def __init__(self, notes):
        self.notes, self.expiries, self.times, self.second_factor = notes, {}, [], False
        self.pdfs = {}  # By the id of their note.

    def issue_token(self):
        token = f"eyJ.{secrets.token_urlsafe()}.c2ln"
        self.expiries[token] = waiting.now() + HOUR
        return token

    def answer(self, request):
        now = waiting.now()
        self.times = [time for time in self.times if time > now - WINDOW] + [now]
        if len(self.times) > LIMIT:
            return _error(429, "RateLimitError", "Please try again in 30 minutes and 8 seconds")
        if request.path == "/login":
            return self._login(request.json)
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        if token not in self.expiries:
            return _error(403, "ChallengeRequiredError", "Challenge verification required")
        if self.expiries[token] <= now:
            return _error(401, "TokenExpiredError", "Token has expired. Please log in again.")
        if request.path == "/pdf":
            return self.pdfs.get(request.query["id"]) or _error(404, "NotFoundError", "No note")
        return {"notes": self._listed(request.query)}

    def _login(self, sent):
        if (sent["id"], sent["password"]) != (USER, PASSWORD):
            return _error(400, "Error", "Invalid username or password")
        if self.second_factor:
            return {"mfaPending": True, "mfaPendingToken": "half-way", "mfaMethods": ["totp"]}
        return {"token": self.issue_token()}

    def _listed(self, query):
        if "forum" in query:
            return [note for note in self.notes if note["forum"] == query["forum"]]
        invited = [note for note in self.notes if query["invitation"] in note["invitations"]]
        return invited[int(query.get("offset", 0)) :][: int(query["limit"])]


@contextmanager
def serve_openreview(monkeypatch, notes=()):
    """It goes by the tests' clock. `server.site` holds its state."""
    site = _Site(notes)
    with serve(site.answer) as server:
        server.site, server.issue_token = site, site.issue_token
        monkeypatch.setenv("GRAPHMIND_OPENREVIEW_URL", server.url)
        yield server


def _error(status, name, message):
    return Reply({"name": name, "message": message, "status": status}, status)
