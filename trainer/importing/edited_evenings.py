"""Turns a saved evening that is no log into one, once. The original is kept beside it."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from engine.records.errors import Problem, RecordError
from engine.records.fields import SIDES
from engine.records.log.grammar import read_line
from engine.records.log.writer import write_lines
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.record import Duel, Players, Record
from engine.records.text import decode, fold, lines_of, load
from trainer.evenings.first_ids import give_ids
from trainer.evenings.identity import evening_in
from trainer.evenings.lock import locked
from trainer.evenings.store import EveningStore, check_is_ochko
from trainer.files import keep_a_copy, write_whole
from trainer.text import reading
from trainer.text.errors import describe, placed
from trainer.text.i18n import _
from trainer.text.words import plain

_NO_LOG = (Problem.NOT_A_LOG, Problem.NO_SHUFFLES, Problem.WRONG_ENCODING)

# In a folder of the first format, the rest of such a line was a name unless it had a word of a
# sentence, or began like a verb.
_BANKER = re.compile(r"\s*(?i:banker|банком[её]т|банкир|банкует) ([^|\t]+?)\s*(?:\s#(?:\s.*)?)?")
_OF_A_SENTENCE = re.compile(
    r"\b(?:wins?|won|loss|lost|loses?|bust(?:s|ed)?|push|tie|stands?|stood|blackjack|перебор\w*"
    r"|перебрала?|очко|выигр\w+|проигр\w+|ничья|победа|поражение|себе|стоп|\w*shuffl\w+|\w*тас[оу]\w+"
    r"|hits?|drew|draws|takes|took|взяла?|берет|добрала?|is|was|has|had|did|does|got|not|again"
    r"|chang\w+|cards?|hands?|first|left|from|none|не|нет|опять|снова|смени\w+|карт\w*|слева|перв\w+"
    r"|снизу|сверху)\b"
)
_WITH_CARDS = re.compile(r"(?<!\S)(?:10|[6-9]) | (?:10|[6-9])$")
_LIKE_A_VERB = re.compile(r"(?:[a-z]{4,}(?:ed|ing)|[а-я]{3,}(?:ет|ит|ют|ся|ал|ял)|[a-z]+s(?= ))\b")


def prepare_evenings(store: EveningStore) -> list[str]:
    """Make each saved evening a log with an id. Returns what to tell the user."""
    if store.is_sample or not store.folder.is_dir():
        return []
    try:
        with store.history.locked():
            notices = _import_edited_evenings(store)
            # A file with an id is read as today's, so ids must wait for the import.
            return notices if store.is_of_the_first_format() else notices + give_ids(store)
    except OSError:
        return []


def _import_edited_evenings(store: EveningStore) -> list[str]:
    """A file that cannot be imported is left for the table to list.

    In a folder of the first format every file is looked at, and keeps the bankers that it had.
    """
    is_first_format = store.is_of_the_first_format()
    if is_first_format:
        paths = store.every_file()
    else:
        unreadable = store.listing().unreadable
        paths = [path for path, error in unreadable if getattr(error, "problem", None) in _NO_LOG]
    notices, is_done = [], True
    for path in paths:
        try:
            with locked(path):
                notices += _import(store, path, keeps_bankers=is_first_format)
        except RecordError as error:
            if error.problem not in (Problem.EMPTY, Problem.NO_CARDS):
                notices.append(describe(error, path.name, with_flags=False))
        except OSError:
            is_done = False
    if is_first_format and is_done:
        with suppress(OSError):
            store.note_the_format()
    return notices


def _import(store: EveningStore, path: Path, *, keeps_bankers: bool) -> list[str]:
    lines = lines_of(written := decode(load(path))[0])
    keeps_bankers = keeps_bankers and not evening_in(written)
    text = "\n".join(map(_with_its_old_meaning, lines) if keeps_bankers else lines)
    record = _read(text, Options(encoding="utf-8", decks=1, remarks=keeps_bankers))
    check_is_ochko(record)
    with suppress(RecordError):
        if store.read(path) == record:
            return []
    copy = keep_a_copy(path)
    write_whole(path, _with_comments(record, lines))
    notice = _("It was rewritten as a plain hand log. The original is kept as {name}.")
    told = [notice.format(name=plain(copy.name)), *reading.set_apart(record, with_flag=False)]
    return [placed(" ".join(told), path.name)]


def _read(text: str, options: Options) -> Record:
    """The product wrote these hands, so a ten at the end of one is a card."""
    try:
        return read_bytes(text.encode(), options)
    except RecordError as error:
        if error.problem is not Problem.AMBIGUOUS_WORD or len(error.fields) != len(SIDES) + 1:
            raise
        sides = tuple(field.meaning for field in error.fields[:-1])
        return read_bytes(text.encode(), replace(options, fields=sides))


def _with_its_old_meaning(line: str) -> str:
    """A name gets the sign that makes it one for sure, and a remark becomes a comment."""
    if (said := read_line(line)) and said.kind in (Players, Duel) and not said.cards:
        return f"# {line}"
    match = _BANKER.fullmatch(line)
    if not match or _WITH_CARDS.search(match[1]):
        return line
    name = match[1]
    is_long = name.islower() and len(name.split()) > 3
    if not (_OF_A_SENTENCE.search(fold(name)) or _LIKE_A_VERB.match(name) or is_long):
        return f"banker={name}" if line.lstrip().startswith(("banker ", "банком")) else line
    is_a_remark = name[0].islower() and not re.search("shuffl|тас[оу]|first", name)
    return f"# {line}" if is_a_remark else line


def _with_comments(record: Record, lines: list[str]) -> Iterator[str]:
    """The log, with the user's comments and whatever else was not read as comments."""
    read = {entry.line for entry in record.entries}
    partly_read = {text.line for text in record.skipped}
    comments = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and (number not in read or number in partly_read):
            comments[number] = line.removeprefix("# ")
        elif " # " in line:
            comments[number] = line.partition(" # ")[2]
    return write_lines(record.entries, comments=comments)
