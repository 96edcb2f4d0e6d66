"""The HTTP route that fields save through. Like every route, it stands behind `login.Guard`."""

from typing import Annotated

from pydantic import Discriminator, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from graphmind.core.benchmark.tags import CauseField
from graphmind.core.support.jobs import explain
from graphmind.core.support.record import Record, first_problem
from graphmind.core.workflows import saving
from graphmind.core.workflows.objections import ObjectionField, ReplyField
from graphmind.core.workflows.review_text import NotesField, RulingField, SectionField

MAX_BYTES = 2_000_000

AnyField = RulingField | NotesField | SectionField | ObjectionField | ReplyField | CauseField


class Message(Record):
    field: Annotated[AnyField | saving.FormField, Discriminator("kind")]
    write: saving.Write | None = None  # Without one, the field is only read.

    def answer(self) -> saving.FieldState | None:
        if self.write:
            return saving.save(self.field, self.write)
        stored = self.field.read() if isinstance(self.field, saving.Field) else saving.Entry()
        return saving.state_of(self.field, stored)


async def _respond(request: Request) -> JSONResponse:
    if not _is_from_our_page(request):
        return _refusal("Only GraphMind's own pages may save.", 403)
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_BYTES:
                return _refusal(saving.TOO_LONG, 413)
        state = await run_in_threadpool(Message.model_validate_json(body).answer)
    except ClientDisconnect:
        return _refusal("The request was cut off.", 400)
    except ValidationError as error:
        return _refusal(f"The request is malformed: {first_problem(error)}.", 400)
    except Exception as error:
        return _refusal(explain(error), 422)
    return JSONResponse({"state": state and state.model_dump(mode="json")})


def _is_from_our_page(request: Request) -> bool:
    """Another site cannot add our header without a CORS preflight, and cannot forge the other."""
    site = request.headers.get("sec-fetch-site", "same-origin")  # Not sent over plain HTTP.
    return site == "same-origin" and request.headers.get("x-graphmind") == "field"


def _refusal(message: str, status: int) -> JSONResponse:
    return JSONResponse({"error": message}, status)


FIELD_ROUTE = Route("/fields", _respond, methods=["POST"])
