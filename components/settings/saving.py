"""Saving settings."""

from typing import Any

from graphmind.components.notices import notify
from graphmind.core.workflows import preferences


def save(**changes: Any) -> None:
    cautions = preferences.save(**changes)
    notify(" ".join(["Saved.", *cautions]), failed=bool(cautions))
