"""Decodes the bytes of a file as text, and works out the encoding if none is given."""

import codecs
import re
from collections import Counter

from engine.records.errors import Problem, RecordError
from engine.records.notes import Note, Remark
from engine.records.read.cards.words import is_one_card, readings, suit_of
from engine.records.read.folding import fold
from engine.records.read.vocabulary import BANKER, PLAYER, SHUFFLE_WORDS

ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_RUSSIAN = ("cp1251", "koi8-r", "cp866")
_KNOWN = re.compile("|".join((PLAYER, BANKER, *SHUFFLE_WORDS, "карт|масть|колода|раздача")))
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_SAMPLE = 200_000


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, _OLD_OFFICE))


def decode(data: bytes, encoding: str | None) -> tuple[str, list[Note]]:
    notes = []
    encoding = encoding or _unicode_form(data)
    if encoding is None:
        if _CONTROL.search(data[:_SAMPLE].decode("latin-1")):
            raise RecordError(Problem.BINARY)
        encoding = _russian_encoding(data)
        notes.append(Note(Remark.ENCODING, names=(encoding,)))
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise RecordError(Problem.WRONG_ENCODING, line, encoding) from None
    text = text.lstrip("\ufeff").rstrip("\x00")
    if _CONTROL.search(text):
        raise RecordError(Problem.BINARY)
    return text, notes


def encoding_of(data: bytes) -> str:
    """The codec that `decode` would choose."""
    return _unicode_form(data) or _russian_encoding(data)


def _wide_encoding(data: bytes) -> str | None:
    """The codec's name if the data is UTF-16 or UTF-32, and otherwise None."""
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    # In UTF-16 the high byte of a Latin letter is 0, of a Cyrillic one 4, and of a suit 0x26.
    for encoding, high in (("utf-16-le", data[1:4096:2]), ("utf-16-be", data[:4096:2])):
        if 0 in high and len(high.translate(None, b"\x00\x04\x26")) <= len(high) / 5:
            return encoding
    return None


def _unicode_form(data: bytes) -> str | None:
    if wide := _wide_encoding(data):
        return wide
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # One damaged byte must not turn a whole UTF-8 file into another alphabet.
        text = data[:_SAMPLE].decode("utf-8", "replace")
        whole = len(re.findall("[а-яА-Я♠♥♦♣]", text))
        return "utf-8" if whole > 2 * text.count("\ufffd") else None
    return "utf-8"


def _russian_encoding(data: bytes) -> str:
    """The encoding that yields the most cards and words of the game."""
    start = re.search(rb"[\x80-\xff]", data)
    offset = max(0, start.start() - 20) if start else 0
    sample = data[offset : offset + _SAMPLE]
    words = Counter(re.findall(rb"[0-9A-Za-z\x80-\xff]+", sample)).most_common(2000)
    scores, cards = {}, {}
    for encoding in _RUSSIAN:
        read = [
            (word, count)
            for raw, count in words
            if not raw.isascii()
            for word in fold(raw.decode(encoding, "replace")).split()
        ]
        scores[encoding] = sum(count * _word_score(word) for word, count in read)
        cards[encoding] = [readings(word) for word, _ in read if is_one_card(word)]
    best = [encoding for encoding in _RUSSIAN if scores[encoding] == max(scores.values())]
    if any(cards[encoding] != cards[best[0]] for encoding in best):
        raise RecordError(Problem.AMBIGUOUS_ENCODING, hint=", ".join(best))
    return best[0]


def _word_score(word: str) -> int:
    """A score for how much the word looks like a card or a word of the game."""
    if _KNOWN.match(word) or is_one_card(word):
        return 3 * len(word)
    return len(word) if suit_of(word) or readings(word) else 0
