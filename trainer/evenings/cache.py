"""Remembers what was worked out from the saved evenings, so that they open quickly."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from trainer.files import write_whole


def digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=12).hexdigest()


class Cache:
    """JSON values by key. It can be deleted or damaged at any time, and raises nothing.

    With no path, nothing is remembered.
    """

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._stored: dict[str, Any] = {}
        if path is None:
            return
        with suppress(OSError, ValueError):
            check, _newline, body = path.read_bytes().partition(b"\n")
            if check.decode() == _check(body):
                self._stored = json.loads(body)

    def get(self, key: str) -> Any:
        return self._stored.get(key)

    def keep_only(self, values: dict[str, Any]) -> None:
        if self._path and values != self._stored:
            self._stored, body = values, json.dumps(values)
            with suppress(OSError):
                write_whole(self._path, [_check(body.encode()), "\n", body])


def _check(body: bytes) -> str:
    return digest(_code_digest().encode() + body)


@cache
def _code_digest() -> str:
    """Changes with the code that reads and judges, so that an upgrade works everything out anew."""
    trainer = Path(__file__).parents[1]
    folders = (trainer.parent / "engine", trainer / "evenings", trainer / "report")
    files = sorted(path for folder in folders for path in folder.rglob("*.py"))
    return digest(b"".join(path.read_bytes() for path in files))
