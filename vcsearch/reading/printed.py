"""Values in brackets: JSON, or what Python and numpy print. Numbers stay text, and so exact."""

import json
import re
import sys
from collections import Counter
from typing import Any

from hypothesis_classes import InputError

from .data import paced
from .faults import line_of

CALL = r"(?:frozenset|set|(?:np\.)?array|tensor|np\.(?:u?int|float|str|bool)\w*|\w*Edge\w*View)\("

_TOKEN = re.compile(
    rf"""\((?P<row>\d+(?:,\ \d+)+)\)
    |(?P<open>{CALL}|[(\[{{])|(?P<close>[)\]}}]);?|(?P<gap>,\s*,)|(?P<mark>[,:])
    |(?P<quoted>"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|(?P<bare>\S[^()\[\]{{}},:\n]*)""",
    re.VERBOSE,
)
_DEPTH = 20  # of brackets

Token = re.Match[str]


def values(text: str) -> Any:
    try:
        return json.loads(text, parse_int=sys.intern, parse_float=str, object_pairs_hook=_object)
    except json.JSONDecodeError as fault:
        if text[fault.pos : fault.pos + 1] not in "]}":
            return printed(text)
        place = f"line {fault.lineno}, column {fault.colno}"
        raise InputError(f"{place}: not valid JSON ({fault.msg})") from None
    except RecursionError:
        raise InputError("the JSON is nested too deep") from None


def printed(text: str) -> Any:
    """Several values in a row are a list of them, and so is a lone tuple of names or numbers."""
    stack: list[tuple[Token | None, list[Any]]] = [(None, [])]
    for token in paced(_TOKEN.finditer(text)):
        opening, items = stack[-1]
        if token["row"]:  # nearly all that a large file holds
            items.append(tuple(map(sys.intern, token["row"].split(", "))))
        elif token["open"] and len(stack) < _DEPTH:
            stack.append((token, []))
        elif opening and opening[0][-1] + token[0][0] in ("()", "[]", "{}"):
            stack.pop()
            stack[-1][1].append(_value(opening, items))
        elif token["gap"]:
            raise InputError(f"{line_of(token)}: the value between two commas is empty")
        elif opening and not token["open"] and not token["close"]:
            items.append(token)
        elif token[0] != ",":
            raise InputError(f"{line_of(token)}: {token[0][:40]!r} is outside a pair of brackets")
    opening, found = stack[-1]
    if opening:
        raise InputError(f"{line_of(opening)}: the end is outside a pair of brackets; close it")
    flat = isinstance(found[0], tuple) and not any(isinstance(x, tuple | list) for x in found[0])
    return found if len(found) > 1 or flat else found[0]


def _value(opening: Token, parts: list[Any]) -> Any:
    """Blanks separate only where no comma does, so that a bare name may hold one."""
    marks = [part[0] for part in parts if isinstance(part, re.Match) and part["mark"]]
    items: list[Any] = []
    for part in parts:
        if not isinstance(part, re.Match):
            items.append(part)
        elif part["quoted"]:
            items.append(part[0][1:-1])
        elif part["bare"]:
            words = [part[0].strip()] if marks else part[0].split()
            items += (None if word in ("None", "null") else word for word in words)
    if "..." in items:
        raise InputError(f"{line_of(opening)}: `...` stands for values that were left out")
    if len(opening[0]) > 1:  # a call, such as frozenset({1}), stands for its first argument
        return items[0] if items else []
    if ":" in marks and len(items) != 2 * marks.count(":"):
        raise InputError(f"{line_of(opening)}: a colon is out of place; quote the name")
    if ":" in marks:
        return _object(list(zip(map(str, items[::2]), items[1::2], strict=True)))
    return tuple(items) if opening[0] == "(" else items


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(members := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {key[:40]!r} occurs twice in one object; rename one")
    return members
