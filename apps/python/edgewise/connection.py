"""One kept HTTP connection to a service."""

from __future__ import annotations

import http.client
import json
import os
import ssl
from typing import Any
from urllib.parse import urlsplit

VERSION = "0.2.0"


class ServiceError(Exception):
    """The service refused a request. `problem` is its error document, with `code`, `detail` and often `pointer`."""

    def __init__(self, status: int, problem: dict[str, Any]) -> None:
        super().__init__(status, problem)
        self.status = status
        self.problem = problem
        self.code: str | None = problem.get("code")

    def __str__(self) -> str:
        place = f" (line {self.problem['line']})" if "line" in self.problem else ""
        if self.problem.get("pointer"):
            place = f" (at {self.problem['pointer']})"
        return f"{self.status}: {self.problem.get('detail')}{place}"


class Connection:
    """Not for use by two threads at once. `key` defaults to the environment's EDGEWISE_KEY."""

    def __init__(self, url: str, key: str | None, timeout: float | None) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError(f"{url!r} is not an http:// or https:// address.")
        kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
        self._http = kind(parts.netloc, timeout=timeout)
        self._root = parts.path.rstrip("/").removesuffix("/select-columns")
        # Cloudflare challenges a request that has no User-Agent.
        self._headers = {"Content-Type": "application/json", "User-Agent": f"edgewise-python/{VERSION}"}
        # A key read from a file ends in a line break, and the error for that would print the key.
        key = (key or os.environ.get("EDGEWISE_KEY", "")).strip()
        if key:
            self._headers["Authorization"] = f"Bearer {key}"

    def request(self, path: str, body: str | None = None) -> str:
        """Posts `body`, or gets `path` without one, and returns the text of the answer."""
        reused = self._http.sock is not None
        try:
            self._http.request("GET" if body is None else "POST", self._root + path, body, self._headers)
            response = self._http.getresponse()
            text = response.read().decode(errors="replace")
        except BaseException as error:
            # After Ctrl-C too, or the next request would meet this one's answer.
            self.close()
            # A service closes a connection that stands idle through a long master solve.
            if reused and isinstance(error, (ConnectionError, ssl.SSLEOFError, ssl.SSLZeroReturnError)):
                return self.request(path, body)
            raise
        if response.status == 200:
            return text
        is_ours = "problem+json" in response.getheader("Content-Type", "")
        raise ServiceError(response.status, json.loads(text) if is_ours else {"detail": text[:500]})

    def close(self) -> None:
        self._http.close()
