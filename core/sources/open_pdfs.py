"""Downloading the open copy of an earlier work."""

from urllib.parse import parse_qsl, urlsplit

from graphmind.core.privacy.gate import Gate
from graphmind.core.sources.openreview import OpenReview
from graphmind.core.sources.web import Redirected, Service
from graphmind.core.support.errors import BadInput, ServiceUnavailable


def download_pdf(url: str, gate: Gate) -> bytes:
    """Downloads a PDF. Every failure gives the address, so that the reviewer can fetch it.

    Asking for a work tells its host what the reviewer is reading, so it counts as a query.
    """
    parts, openreview = urlsplit(url), OpenReview(gate)
    host, query = parts.netloc.rpartition("@")[2], dict(parse_qsl(parts.query))
    by_hand = f"Download {url} in your browser, and drop it in here."
    try:
        if openreview.holds(url) and openreview.has_account:
            body = openreview.file(parts.path, query)
        else:
            service = Service(host, f"{parts.scheme}://{host}", gate.send_query, 3, timeout=180)
            body = service.request(parts.path, query, expect=(200, 401, 403, 404)).body
    except Redirected:  # As a publisher does, to its login.
        body = b""
    except ServiceUnavailable as error:
        raise ServiceUnavailable(f"{error} {by_hand}") from error
    if b"%PDF-" in body[:1024]:
        return body
    if openreview.holds(url) and not openreview.has_account:
        by_hand += " Or enter your OpenReview token in Settings, and fetch it again."
    raise BadInput(f"{host} did not hand out the PDF. {by_hand}")
