"""Telling this machine from the rest."""

import re

_LOOPBACK = re.compile(r"https?://(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(/|$)")


def is_loopback(url: str) -> bool:
    """Requests to such an address must not go through the user's proxy."""
    return bool(_LOOPBACK.match(url))
