"""The scripts of this folder, as a component takes them."""

from functools import cache
from pathlib import Path


@cache
def script(*names: str) -> str:
    """Join scripts into one module, as a component's script cannot import its neighbours."""
    files = (Path(__file__).with_name(f"{name}.js") for name in names)
    return "\n".join(file.read_text(encoding="utf-8") for file in files)
