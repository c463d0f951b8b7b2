"""From Python's values to JSON and back. An id may be anything hashable, and returns in its own type."""

from __future__ import annotations

import math
import numbers
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

# The fields of bodies and answers that hold one id, that hold a list of ids, and whose items begin with ids.
ID_FIELDS = {"id", "source", "target", "start", "end", "from", "to", "vehicle"}
ID_LISTS = {"nodes", "elements", "stops", "firstStops", "include", "exclude", "initial", "solution", "path", "trace"}
LEADING_IDS = {"edges": 2, "links": 2, "quadratic": 2, "linear": 1}
# In an answer, a route's start and end are times.
NO_IDS = {"start", "end", "read", "stages"}
MAX_SAFE_INTEGER = 2**53 - 1


class Ids:
    """The service knows an id by its text, so that is the key of the way back."""

    def __init__(self) -> None:
        self._sent: dict[Hashable, Any] = {}
        self.originals: dict[str, Any] = {}

    def declare(self, ids: Iterable[Hashable]) -> None:
        """Keeps these ids apart even where their texts agree, as those of 1 and "1" do."""
        for own in ids:
            if own in self._sent:
                continue
            is_number = isinstance(own, numbers.Integral) and abs(int(own)) <= MAX_SAFE_INTEGER
            sent: int | str = int(own) if is_number else str(own)  # type: ignore[call-overload]
            while str(sent) in self.originals:
                sent = f"{sent}'"
            self._sent[own] = sent
            self.originals[str(sent)] = own

    def send(self, own: Any) -> Any:
        if not isinstance(own, Hashable):
            return self.encode(own)
        is_plain = own is None or type(own) in (str, float) or type(own) is int and abs(own) <= MAX_SAFE_INTEGER
        if not is_plain:
            self.declare([own])
        return self._sent.get(own, own)

    def encode(self, value: Any, field: str = "") -> Any:
        """`value` as plain JSON, where it stands under the name `field`."""
        if field in ID_FIELDS:
            return self.send(value)
        if value is None or isinstance(value, (str, bool)) or field == "fields":
            return value
        if hasattr(value, "columns"):
            if field in ("matrix", "durations"):
                raise TypeError(f'"{field}" has no labels. Give the frame\'s to_numpy(), in the order of the places.')
            value = records(value)
        if hasattr(value, "tolist"):
            return self.encode(value.tolist(), field)
        if isinstance(value, numbers.Number):
            return value if isinstance(value, int) else float(value) if math.isfinite(value) else None  # type: ignore
        if isinstance(value, Mapping):
            if field in LEADING_IDS or field in ("nodes", "points", "sites", "sets"):
                return self.encode([as_item(field, *pair) for pair in value.items()], field)
            return {str(name): self.encode(inner, name) for name, inner in value.items()}
        if isinstance(value, (set, frozenset)):
            # A set of strings has another order in each run of Python, and the answer would follow it.
            value = sorted(value, key=str)
        if not isinstance(value, Iterable):
            return str(value)
        return [self.encode(item) if isinstance(item, Mapping) else self._encode_item(item, field) for item in value]

    def decode(self, value: Any, field: str = "") -> Any:
        if isinstance(value, dict):
            return {name: inner if name in NO_IDS else self.decode(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [self.decode(item, field) for item in value]
        is_id = value is not None and (field in ID_FIELDS or field in ID_LISTS)
        own = self.originals.get(str(value), value) if is_id else value
        # Vehicle 0 is not the stop "0".
        return value if field == "vehicle" and type(own) in (int, str) else own

    def _encode_item(self, item: Any, field: str) -> Any:
        if field in ID_LISTS:
            return self.send(item)
        if field in LEADING_IDS and not isinstance(item, str):
            count = LEADING_IDS[field]
            return [self.send(part) if at < count else self.encode(part) for at, part in enumerate(item)]
        return self.encode(item, "elements" if field == "sets" else "")


def as_item(field: str, key: Any, value: Any) -> Any:
    """One entry of a mapping such as `{(u, v): weight}` or `{id: (x, y)}`, in the form that the service takes."""
    if field in LEADING_IDS:
        return [key, value] if field == "linear" else [*key[:2], value]
    if isinstance(value, Mapping):
        return {**value, "id": key}
    if field in ("points", "sites"):
        return {"id": key, **dict(zip("xyz", value))}
    return {"id": key, "elements" if field == "sets" else "weight": value}


def records(frame: Any) -> list[dict[str, Any]]:
    """A frame's rows without their blank cells. Rows that no column names go by the index."""
    if not {"id", "name"}.intersection(frame.columns) and list(frame.index) != list(range(len(frame))):
        frame = frame.assign(id=list(frame.index))
    rows = zip(frame.to_dict("records"), frame.notna().to_numpy())
    return [{name: cell for (name, cell), is_filled in zip(row.items(), filled) if is_filled} for row, filled in rows]
