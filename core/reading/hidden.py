"""Characters that take no room on screen, which can carry a message that a reader never sees."""

import re

from graphmind.core.paper import HiddenText

_TAGS = re.compile("[\U000e0000-\U000e007f]+")  # Invisible copies of ASCII.
_ZERO_WIDTH = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\xad\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff"
    "\ud800-\udfff\U000e0100-\U000e01ef]+"
)
_SUSPICIOUS_RUN = 8  # Typesetting leaves one or two; a longer run encodes something.


def drop_invisible(text: str) -> tuple[str, list[HiddenText]]:
    """The text that can be seen, and what was hidden in it."""
    messages = ["".join(chr(ord(tag) - 0xE0000) for tag in run) for run in _TAGS.findall(text)]
    messages += [
        f"({len(run)} characters of no width)"
        for run in _ZERO_WIDTH.findall(text)
        if len(run) >= _SUSPICIOUS_RUN and run[0] > "\x7f"
    ]
    hidden = [HiddenText(text=message, reason="invisible characters") for message in messages]
    return _ZERO_WIDTH.sub("", _TAGS.sub("", text)), hidden
