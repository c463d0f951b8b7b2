"""The iteration log that `edgewise train columns --data` reads."""

from __future__ import annotations

import json
import os
from typing import Any


def append_iteration(path: str | os.PathLike[str], instance: str, request: dict[str, Any]) -> None:
    """Appends one whole line or, on a full disk, none."""
    line = memoryview((json.dumps({"version": 1, "instance": instance, **request}) + "\n").encode())
    with open(path, "ab", buffering=0) as log:
        written = 0
        try:
            while written < len(line):
                written += log.write(line[written:])
        finally:
            if 0 < written < len(line):
                log.truncate(log.tell() - written)
