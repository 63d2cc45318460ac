"""The bytes of a file as lines of text, and one form for what people type in many ways."""

import os
import re
import unicodedata
from pathlib import Path
from typing import BinaryIO

from engine.records.errors import MAX_BYTES, MAX_LINES, Problem, RecordError

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251")
"""With koi8-r or cp866 among them, a short record in cp1251 is often taken for one of those."""
PLAIN_FORMS = str.maketrans(
    dict(zip("♤♡♢♧❤–—−‑│¦’", "♠♥♦♣♥----||'", strict=True))
    | dict.fromkeys("\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad\x1a")
)


def load(path: str | os.PathLike[str]) -> bytes:
    with Path(path).open("rb") as file:
        return load_stream(file)


def load_stream(file: BinaryIO) -> bytes:
    """Read the file, but no more than is needed to tell that it is too large."""
    return file.read(MAX_BYTES + 1)


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the name of the codec that encodes it to the same bytes again."""
    if len(data) > MAX_BYTES:
        raise RecordError(Problem.TOO_LARGE)
    if encoding is None:
        # Imported late, since the saved evenings open without it.
        import chardet

        encoding = chardet.detect(
            data,
            max_bytes=MAX_BYTES,
            include_encodings=_ENCODINGS,
            no_match_encoding="utf-8",
            compat_names=False,
        )["encoding"]
        # Any letter may yet be added to such a file.
        encoding = "utf-8" if encoding == "ascii" else encoding
    if encoding is None:
        raise RecordError(Problem.BINARY)
    try:
        return data.decode(encoding), encoding
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise RecordError(Problem.WRONG_ENCODING, line, encoding) from None


def lines_of(text: str) -> list[str]:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise RecordError(Problem.TOO_MANY_LINES)
    return text.removeprefix("\ufeff").split("\n")


def normalise(text: str) -> str:
    """The text with one form of each suit, dash and space."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("№", "#")).translate(PLAIN_FORMS)
    return text if text.isprintable() else re.sub(r"[^\S\t]|\x1a", " ", text)


def fold(text: str) -> str:
    """The same in lower case, and with е for ё: the form in which words are looked up."""
    return normalise(text).lower().replace("ё", "е")
