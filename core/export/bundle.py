"""One paper with everything about it, as a JSON file that a colleague imports."""

import json
from typing import Literal

from pydantic import ConfigDict, ValidationError

from graphmind.core.dossier.dossier import Dossier
from graphmind.core.privacy.gate import SentRequest
from graphmind.core.records.reviews import Review
from graphmind.core.store.migrations import format5, format6
from graphmind.core.store.reviews import reviews_of
from graphmind.core.store.workspace import Workspace
from graphmind.core.support.errors import BadInput
from graphmind.core.support.files import decode
from graphmind.core.support.record import Record, first_problem

VERSION = 3


class Bundle(Record):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format: Literal["graphmind-bundle"] = "graphmind-bundle"
    version: int = VERSION
    dossier: Dossier
    file: bytes
    reviews: tuple[Review, ...] = ()
    requests: tuple[SentRequest, ...] = ()


def to_bundle(dossier: Dossier) -> str:
    workspace = Workspace()
    bundle = Bundle(
        dossier=dossier,
        file=workspace.file(dossier.id),
        reviews=reviews_of(workspace, dossier.id),
        requests=workspace.requests(dossier.id),
    )
    return bundle.model_dump_json()


def read_bundle(content: bytes) -> Bundle:
    text = decode(content, "The bundle")
    try:
        head = json.loads(text)
    except (ValueError, RecursionError):
        raise BadInput("This file is not JSON, or is cut short. Export the bundle again.") from None
    if not isinstance(head, dict) or head.get("format") != "graphmind-bundle":
        raise BadInput("This file is not a GraphMind bundle. Export one from the Assessment page.")
    if isinstance(head.get("version"), int) and head["version"] > VERSION:
        raise BadInput("This bundle comes from a newer GraphMind. Upgrade GraphMind to open it.")
    try:
        if head.get("version") == 1:
            text = json.dumps(
                head | {"dossier": format5.upgrade(head["dossier"]).model_dump(mode="json")}
            )
        elif head.get("version") == 2:
            head["dossier"]["choices"] = format6.with_steps(head["dossier"]["choices"])
            text = json.dumps(head)
        return Bundle.model_validate_json(text)
    except ValidationError as error:
        raise BadInput(f"This bundle is damaged: {first_problem(error)}.") from None
    except format5.DAMAGE:
        raise BadInput("This bundle is damaged: a part of its paper is missing.") from None
