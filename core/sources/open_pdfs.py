"""Downloading the open copy of an earlier work."""

from urllib.parse import parse_qsl, urlsplit

from graphmind.core.privacy.gate import Gate
from graphmind.core.sources.web import Service, Throttled
from graphmind.core.support.errors import BadInput, ServiceUnavailable

_BY_HAND = "in your browser, and drop it in here."


def download_pdf(url: str, gate: Gate) -> bytes:
    """Asking for a work tells its host what the reviewer is reading, so it counts as a query."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2]
    service = Service(host, f"{parts.scheme}://{host}", gate.send_query, 3, timeout=180)
    try:
        query = dict(parse_qsl(parts.query))
        reply = service.request(parts.path, query, expect=(200, 401, 403, 404))
    except Throttled as error:  # OpenReview hands out a few dozen PDFs an hour.
        raise ServiceUnavailable(f"{error} Or download it {_BY_HAND}") from error
    if reply.status != 200 or b"%PDF-" not in reply.body[:1024]:
        raise BadInput(f"{host} did not hand out the PDF. Download it {_BY_HAND}")
    return reply.body
