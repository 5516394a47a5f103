"""A result as JSON has it."""

from dataclasses import is_dataclass
from typing import Any

from ..certificate import class_field


def as_json(result: object) -> dict[str, Any]:
    """Every public field but the certificate. Exact numbers, and points' names, become strings."""
    found: dict[str, Any] = {}
    for name, value in vars(result).items():
        match name:
            case "hypothesis_class":
                found["class"] = value and class_json(value)
            case "capacity":
                found |= as_json(value)
            case "points":
                found[name] = [list(map(str, p)) if isinstance(p, tuple) else str(p) for p in value]
            case "parameters" | "target":
                found[name] = value and {k: None if v is None else str(v) for k, v in value.items()}
            case "witnesses":
                found[name] = [{k: str(v) for k, v in values.items()} for values in value]
            case "bounds":
                found["bounds"] = {key: bound.value for key, bound in value.items()}
                found["details"] = {key: as_json(bound) for key, bound in value.items()}
            case "rows" | "general":
                found[name] = value and list(map(as_json, value))
            case _ if name != "certificate" and not name.startswith("_"):
                found[name] = as_json(value) if is_dataclass(value) else value
    return found


def class_json(stated: Any) -> dict[str, Any]:
    notes = {"notes": stated.notes} if hasattr(stated, "notes") else {}
    return class_field(stated) | notes
