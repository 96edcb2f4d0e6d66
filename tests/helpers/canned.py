"""Valid but meaningless answers to the llm engine's prompts."""

import re
from typing import Any

from graphmind.core.records.graph import PRIMARY_AREAS
from graphmind.core.support.text import sentences

Json = dict[str, Any]


def canned_answer(prompt: str, schema: Json, data: Json) -> Json:
    """Any instance of the schema, with real quotes and ids where the engine checks them."""
    answer: Json = _instance(schema, schema.get("$defs", {}))
    return answer | _ANSWERS[prompt](data) if prompt in _ANSWERS else answer


def _instance(schema: Json, definitions: Json) -> Any:
    if "$ref" in schema:
        return _instance(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    if "anyOf" in schema:
        return _instance(schema["anyOf"][0], definitions)
    if "enum" in schema or "const" in schema:
        choices = schema.get("enum") or [schema["const"]]
        return 1 if choices == [0, 1] else choices[0]
    if schema["type"] == "object":
        return {key: _instance(part, definitions) for key, part in schema["properties"].items()}
    if schema["type"] == "array":
        return [_instance(schema["items"], definitions)]
    return {"string": "Scripted.", "integer": 1, "number": 0.8, "boolean": True}[schema["type"]]


def _graph(data: Json) -> Json:
    text = "\n\n".join([data["abstract"], *(section["text"] for section in data["sections"])])
    lines = [line for line in sentences(text) if len(line.split()) >= 4] or [data["title"]]

    def item(kind: str, number: int) -> Json:
        line = lines[number % len(lines)]
        return {"label": f"{kind} {number}", "detail": line, "quote": line}

    method = item("Method", 3) | {"experiments": [item("Experiment", 4)]}
    return {
        "primary_area": PRIMARY_AREAS[-1],
        "keywords": data["title"].split()[:3],
        "tldr": lines[0],
        "tldr_quote": lines[0],
        "claims": [item("Claim", number) | {"methods": [method]} for number in (1, 2)],
    }


def _citations(data: Json) -> Json:
    contrast = re.compile(r"unlike|however|in contrast|whereas|\bbut\b|outperform", re.IGNORECASE)
    return {
        key: "contrasting" if contrast.search(item["sentence"]) else "supporting"
        for key, item in data.items()
    }


def _opening(work: Json) -> str:
    return (sentences(work["abstract"]) or [work["title"]])[0]


def _summary(data: Json) -> Json:
    related = data["related"]
    return {"summary": f"{related['title']} is related.", "quote": _opening(related)}


def _overlap(data: Json) -> Json:
    quotes = {key: _opening(work) for key, work in data["works"].items()}
    return {"works": quotes, "overlap": "partial"}


def _evidence(data: Json) -> Json:
    node = next(iter(data.get("nodes", {})), None)

    def points(stance: str) -> list[Json]:
        return [
            {"text": f"Compare {work['title']}.", "node_id": node, "work_id": work["id"]}
            for work in data.get(stance, [])[:2]
        ]

    return {
        "summary": f"The paper is {data['title']}.",
        "evidence_for": points("contrasting"),
        "evidence_against": points("supporting"),
    }


def _pick(data: Json) -> Json:
    numbers = list(data["sentences"])[:2]
    return {
        "picks": [{"sentence": int(number), "heading": f"Sentence {number}"} for number in numbers]
    }


_ANSWERS = {
    "pick": _pick,
    "graph": _graph,
    "citations": _citations,
    "supporting": _summary,
    "contrasting": _summary,
    "overlap": _overlap,
    "evidence": _evidence,
}
