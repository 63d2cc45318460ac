"""One form for text that people type in many ways."""

import re
import unicodedata

_PLAIN = str.maketrans(
    dict(zip("♤♡♢♧❤–—−‑│¦", "♠♥♦♣♥----||", strict=True))
    | dict.fromkeys("\ufe0e\ufe0f\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad\x1a")
)
_NOT_PLAIN = re.compile(f"[{''.join(map(chr, _PLAIN))}]")


def normalise(text: str) -> str:
    """The text with one form of each suit, dash and space."""
    if text.isascii():
        return text.replace("\x1a", "")
    text = unicodedata.normalize("NFKC", text.replace("№", "#"))
    return text.translate(_PLAIN) if _NOT_PLAIN.search(text) else text


def fold(text: str) -> str:
    """The same in lower case, and with е for ё: the form in which words are looked up."""
    return normalise(text).lower().replace("ё", "е")
