"""Solving through /solve."""

from __future__ import annotations

import json
import os
import re
import threading
from contextlib import closing
from typing import Any, Literal, Optional, TypedDict, overload
from urllib.parse import quote

from .bodies import body_of, learn_frame_ids
from .connection import Connection
from .ids import Ids
from .server import Server

_local: Server | None = None
_starting = threading.Lock()


class _Extras(TypedDict, total=False):
    path: list[Any]
    legs: list[dict[str, Any]]
    unserved: list[dict[str, Any]]
    stages: list[dict[str, Any]]
    trace: list[Any]


class Answer(_Extras):
    """The service's answer under its own names, with your ids in it."""

    problem: str
    solution: list[Any]
    objective: float
    bound: Optional[float]
    gap: Optional[float]
    optimal: bool
    startedFrom: str
    model: Optional[dict[str, str]]
    seed: int
    usedMs: float
    read: dict[str, Any]


@overload
def solve(problem: str, instance: Any, *, output: Literal["csv"], **options: Any) -> str: ...
@overload
def solve(problem: str, instance: Any, *, output: Literal["geojson"], **options: Any) -> dict[str, Any]: ...
@overload
def solve(problem: str, instance: Any, *, output: Literal["json"] = ..., **options: Any) -> Answer: ...
def solve(problem: str, instance: Any, *, output: str = "json", url: str | None = None, key: str | None = None,
          timeout: float | None = None, **options: Any) -> Any:
    """Solves a networkx graph, a numpy or scipy matrix, a pandas frame, a `Path`, a file's text or a JSON body.

    `options` are the route's, in either spelling: `budget_ms` or `budgetMs`. `url` defaults to the environment's
    EDGEWISE_URL, and then to a local server that the first call starts.
    """
    ids = Ids()
    options = {re.sub("_(.)", lambda match: match[1].upper(), name): value for name, value in options.items()}
    if output != "json":
        options["output"] = output
    body = body_of(problem, instance, options, ids)
    for name, value in options.items():
        # A table such as the fleet may be a file too.
        if isinstance(value, os.PathLike):
            options[name] = body_of(problem, value, {}, ids)["text"]
    text = _request(url, key, timeout, f"/solve/{quote(problem, safe='')}", json.dumps(ids.encode({**body, **options})))
    if output != "json":
        return text if output == "csv" else json.loads(text)
    answer = json.loads(text)
    if hasattr(instance, "columns") and "text" in body:
        learn_frame_ids(instance, answer.get("read", {}), ids)
    return ids.decode(answer)


def models(*, url: str | None = None, key: str | None = None, timeout: float | None = None) -> list[dict[str, Any]]:
    """The models that the service has loaded."""
    listed: list[dict[str, Any]] = json.loads(_request(url, key, timeout, "/models"))["models"]
    return listed


def local_url() -> str:
    """The address of this program's own server, which the first call starts."""
    global _local
    with _starting:
        if _local is None or not _local.is_running:
            _local = Server(threads=min(4, os.cpu_count() or 1))
        return _local.url


def _request(url: str | None, key: str | None, timeout: float | None, path: str, body: str | None = None) -> str:
    with closing(Connection(url or os.environ.get("EDGEWISE_URL") or local_url(), key, timeout)) as connection:
        return connection.request(path, body)
