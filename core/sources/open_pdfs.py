"""Downloading the open copy of an earlier work."""

from urllib.parse import parse_qsl, urlsplit

from graphmind.core.privacy.gate import Gate
from graphmind.core.sources.web import Service
from graphmind.core.support.errors import BadInput


def download_pdf(url: str, gate: Gate) -> bytes:
    """Asking for a work tells its host what the reviewer is reading, so it counts as a query."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2]
    service = Service(host, f"{parts.scheme}://{host}", gate.send_query, 3, timeout=180)
    reply = service.request(parts.path, dict(parse_qsl(parts.query)), expect=(200, 401, 403, 404))
    if reply.status != 200 or b"%PDF-" not in reply.body[:1024]:
        raise BadInput(
            f"{host} did not hand out the PDF. Download it in your browser, and drop it in here."
        )
    return reply.body
