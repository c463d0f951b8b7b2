"""Graphs, matrices, frames and files as request bodies. Each is known by its methods, so no library is imported."""

from __future__ import annotations

import math
import numbers
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from .ids import Ids

ROUTING = ("tsp", "vrp")


def body_of(problem: str, instance: Any, options: dict[str, Any], ids: Ids) -> Mapping[str, Any]:
    """Takes from `options` those that it settles itself."""
    if isinstance(instance, os.PathLike):
        instance = Path(instance).read_bytes()
    if isinstance(instance, bytes):
        instance = text_of(instance, options.pop("encoding", None))
    if isinstance(instance, str):
        return {"text": instance}
    if hasattr(instance, "is_multigraph"):
        if problem in ("qubo", "setcover"):
            raise TypeError(f"{problem} takes no graph. Give a matrix, a frame or a dictionary.")
        return graph_body(problem, instance, ids)
    if hasattr(instance, "columns"):
        return frame_body(problem, instance, options, ids)
    if hasattr(instance, "nonzero"):
        return array_body(problem, instance, range(instance.shape[0]), options)
    if isinstance(instance, Mapping):
        if not all(isinstance(key, tuple) for key in instance):
            return instance
        if problem == "qubo":
            return qubo_body([(*pair, value) for pair, value in instance.items()], [])
    if problem in ROUTING:
        raise TypeError('Say what the list holds: {"points": ...}, {"matrix": ...} or {"edges": ...}.')
    return {{"setcover": "sets", "qubo": "quadratic"}.get(problem, "edges"): instance}


def text_of(data: bytes, encoding: str | None) -> str:
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        raise ValueError(f'The file is not {error.encoding}. Give its encoding, such as encoding="cp1252".') from error


def graph_body(problem: str, graph: Any, ids: Ids) -> dict[str, Any]:
    """Attributes travel too, so that the service can use, refuse or list each of them."""
    ids.declare(graph)
    nodes = [{**attributes(data), "id": node} for node, data in graph.nodes(data=True)]
    edges = [{**attributes(data), "source": u, "target": v} for u, v, data in graph.edges(data=True)]
    if problem in ROUTING and not edges:
        return {"points": [{**dict(zip("xyz", node.pop("pos", ()))), **node} for node in nodes]}
    crs = {"graph": {"crs": str(graph.graph["crs"])}} if "crs" in graph.graph else {}
    return {"nodes": nodes, "edges": edges, "directed": graph.is_directed(), **crs}


def attributes(data: Mapping[Any, Any]) -> dict[str, Any]:
    """Leaves out objects such as geometries. NaN goes as text: as null it would pass for a default weight."""
    return {str(name): str(value) if isinstance(value, numbers.Real) and not math.isfinite(value) else value
            for name, value in data.items()
            if isinstance(value, (str, numbers.Number, list, tuple, set)) or hasattr(value, "tolist")}


def frame_body(problem: str, frame: Any, options: dict[str, Any], ids: Ids) -> dict[str, Any]:
    """A frame with the same labels on both axes is a matrix. Any other is read as its CSV would be."""
    labels = list(frame.index)
    is_square = len(labels) == len(frame.columns) and set(labels) == set(frame.columns)
    if problem != "setcover" and is_square:
        ids.declare(labels)
        return array_body(problem, frame[labels].to_numpy(dtype=float, na_value=math.nan), labels, options)
    if problem == "qubo":
        raise ValueError("A QUBO's frame needs the same labels on its rows and its columns.")
    if list(frame.columns) in ([0, 1], [0, 1, 2]) and problem != "setcover":
        raise ValueError("Name the frame's columns, or give its to_numpy().")
    if any(is_list(name, cell) for name, cells in frame.items() if cells.dtype.kind == "O" for cell in cells):
        if "radius" in options or problem in ROUTING and "source" not in frame:
            return {"points": frame}
        return {"sets" if problem == "setcover" else "edges": frame}
    is_numbered = frame.index.name is None and labels == list(range(len(labels)))
    flags = {name: int for name, kind in frame.dtypes.items() if kind == bool}
    # As objects, cells and labels are written as `str` writes them, which is how their ids are known.
    plain = frame.astype(flags).astype(object).set_axis(list(map(str, labels))).rename_axis(frame.index.name)
    if problem in ROUTING and frame.index.name not in (None, *frame.columns):
        # The service takes an unnamed first column for ids, whatever it holds. `fields` may still name the copy.
        plain = plain.assign(**{str(frame.index.name): plain.index}).rename_axis(None)
    return {"text": plain.to_csv(index=not is_numbered), "format": "csv", "header": True}


def is_list(name: Any, cell: Any) -> bool:
    """Whether a cell is one that CSV cannot hold. Elsewhere than in these columns, a tuple is an id."""
    if isinstance(cell, tuple):
        return name in ("elements", "windows", "demand", "skills")
    return isinstance(cell, (list, set, frozenset)) or getattr(cell, "ndim", 0) > 0


def learn_frame_ids(frame: Any, read: Mapping[str, Any], ids: Ids) -> None:
    """CSV has no types, so the ids that come back are looked up among the cells that the service took them from."""
    taken = [read.get("fields", {}).get(role) for role in ("id", "source", "target", "set")]
    columns = [frame[name] for name in frame.columns if str(name).strip() in taken]
    for cells in [frame.columns, frame.index, *columns]:
        ids.originals.update({str(cell).strip(): cell for cell in cells})


def array_body(problem: str, array: Any, labels: Sequence[Any], options: dict[str, Any]) -> dict[str, Any]:
    if len(array.shape) != 2:
        raise ValueError(f"Expected an array of two dimensions, but its shape is {array.shape}.")
    height, width = array.shape
    if problem == "setcover":
        if "radius" in options:
            return {"points": array}
        return coverage_body(array, options.pop("setsAre", None))
    list_name = "points" if problem in ROUTING else "quadratic" if problem == "qubo" else "edges"
    if height != width:
        if width not in (2, 3):
            raise ValueError(f"Expected a square matrix or a list of {list_name}, but the shape is {array.shape}.")
        return {list_name: array}
    if problem == "qubo":
        return qubo_body([(labels[i], labels[j], value) for i, j, value in entries(array)], labels)
    if width in (2, 3) and any(0 < abs(value) < math.inf for i, j, value in entries(array) if i == j):
        raise ValueError(f'An array this small may be a matrix or a list. Give {{"{list_name}": ...}} for a list.')
    if problem in ROUTING:
        if hasattr(array, "tocoo"):
            return {"nodes": labels, "edges": entries(array), "directed": True}
        return {"nodes": labels, "matrix": array}
    weights: dict[tuple[int, int], float] = {}
    for i, j, value in entries(array):
        if math.isnan(value) or weights.setdefault((min(i, j), max(i, j)), value) != value and problem == "maxcut":
            raise ValueError(f"The matrix has no one weight between {labels[i]!r} and {labels[j]!r}.")
    return {"nodes": labels, "edges": [(labels[i], labels[j], value) for (i, j), value in weights.items()]}


def coverage_body(array: Any, sets_are: str | None) -> dict[str, Any]:
    if sets_are not in ("rows", "columns"):
        raise ValueError('Say which side of the matrix holds the sets: sets_are="rows" or sets_are="columns".')
    array = array if sets_are == "rows" else array.T
    sets: list[list[int]] = [[] for _ in range(array.shape[0])]
    for owner, element, value in entries(array):
        if value != 1:
            raise ValueError(f"A coverage matrix holds only 0 and 1, but this one holds {value}.")
        sets[owner].append(element)
    return {"sets": sets, "elements": range(array.shape[1])}


def qubo_body(terms: Sequence[tuple[Any, Any, float]], variables: Sequence[Any]) -> dict[str, Any]:
    """A term on the diagonal is linear. A variable with no term still takes part."""
    linear = {**dict.fromkeys(variables, 0), **{u: value for u, v, value in terms if u == v}}
    return {"linear": linear, "quadratic": [term for term in terms if term[0] != term[1]]}


def entries(array: Any) -> list[tuple[int, int, float]]:
    """The row, column and value of each entry that is not 0, for numpy and for scipy.sparse."""
    array = array.tocsr() if hasattr(array, "tocsr") else array
    rows, columns = array.nonzero()
    values = array[rows, columns].flat if len(rows) else ()
    return list(zip(rows.tolist(), columns.tolist(), map(float, values)))
