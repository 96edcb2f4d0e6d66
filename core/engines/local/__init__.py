"""The default engine. It runs on this machine and needs no key."""

from graphmind.core.engines.local.engine import LocalEngine

__all__ = ["LocalEngine"]
