"""A service of your own on this machine."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import threading
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import IO

READY = "Ready on "


class Server:
    """Runs `edgewise serve` on a free loopback port until `close`, or until Python exits.

    `command` defaults to the environment's EDGEWISE_COMMAND, then to the npm package in the working directory's
    node_modules, then to `edgewise` on the PATH. Nothing is downloaded.
    """

    def __init__(self, command: Sequence[str] | None = None, *, threads: int = 1,
                 models: str | os.PathLike[str] | None = None) -> None:
        words = [*(command or find_command()), "serve", "--port", "0", "--threads", str(threads)]
        if models is not None:
            words += ["--models", os.fspath(models)]
        # It needs no key on loopback, so keys that are meant for another service must not reach it.
        environment = {name: value for name, value in os.environ.items() if name != "API_KEYS"}
        process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                                   env=environment, encoding="utf-8", errors="replace")
        self._process = process
        self._stop = weakref.finalize(self, stop, process, os.getpid())
        assert process.stderr
        said = ""
        for line in process.stderr:
            if line.startswith(READY):
                self.url: str = line.removeprefix(READY).strip()
                # A pipe that nobody reads would fill up and block the server.
                threading.Thread(target=drain, args=[process.stderr], daemon=True).start()
                return
            said += line
        raise RuntimeError(f"{shlex.join(words)} ended with code {process.wait()}: {said.strip()}")

    @property
    def is_running(self) -> bool:
        """Ctrl-C in a terminal ends the server too."""
        return self._process.poll() is None

    def close(self) -> None:
        self._stop()

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def find_command() -> list[str]:
    if os.environ.get("EDGEWISE_COMMAND"):
        return shlex.split(os.environ["EDGEWISE_COMMAND"], posix=os.name == "posix")
    installed = Path.cwd() / "node_modules" / "edgewise" / "dist" / "main.js"
    if installed.is_file():
        return ["node", str(installed)]
    found = shutil.which("edgewise")
    if found is None:
        raise FileNotFoundError("Found no edgewise command to start. Install the npm package, set EDGEWISE_COMMAND "
                                '(such as "node path/to/dist/main.js"), or give the url of a running service.')
    return [found]


def drain(stream: IO[str]) -> None:
    with stream:
        for _ in stream:
            pass


def stop(process: subprocess.Popen[str], owner: int) -> None:
    """A forked child inherits the finalizer, but the server is its parent's."""
    if os.getpid() == owner:
        # Not a kill, which a wrapper such as npx could not pass on.
        process.terminate()
        process.wait()
