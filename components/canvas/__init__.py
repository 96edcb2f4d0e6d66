"""The interactive graph that both the Structure and the Related work page draw on."""

from importlib.util import find_spec
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse
from starlette.routing import Route


def _library(_: Request) -> FileResponse:
    """The vis-network that pyvis bundles. Its folder is found without importing pyvis."""
    spec = find_spec("pyvis")
    assert spec is not None and spec.origin is not None
    script = Path(spec.origin).parent / "lib" / "vis-9.1.2" / "vis-network.min.js"
    return FileResponse(script, media_type="text/javascript")


LIBRARY_ROUTE = Route("/vis-network.js", _library)
