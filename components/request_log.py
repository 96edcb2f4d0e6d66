"""The log of requests that left the machine."""

from collections.abc import Sequence

import streamlit as st

from graphmind.components.text import prose
from graphmind.components.widgets import download_button
from graphmind.core.export.disclosure import log_csv
from graphmind.core.privacy.gate import SentRequest
from graphmind.core.support.text import count, shorten

ROWS_SHOWN = 200
_KINDS = {"query": "Search query", "text": "Paper text", None: ""}


def request_log(requests: Sequence[SentRequest]) -> None:
    if not requests:
        prose("Nothing has been sent.", muted=True)
        return
    imported = any(request.imported for request in requests)
    rows = [
        {
            "When": f"{request.time.astimezone():%Y-%m-%d %H:%M}",
            "Paper": request.paper,
            **({"From": "A colleague" if request.imported else "You"} if imported else {}),
            "Kind": _KINDS[request.kind],
            "To": request.destination,
            "Content": shorten(request.content[:1000], 300),
        }
        for request in reversed(requests[-ROWS_SHOWN:])
    ]
    st.dataframe(rows, hide_index=True)
    download_button(
        f"Export the log of {count(len(requests), 'request')}",
        lambda: log_csv(requests),
        "graphmind-requests.csv",
        "text/csv",
    )
