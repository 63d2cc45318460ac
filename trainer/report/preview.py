"""A file's first lines beside their reading, under meanings of its fields that the user changes."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.game.rules import RuleError
from engine.records.errors import RecordError
from engine.records.fields import Field
from engine.records.legality import illegal_hands
from engine.records.options import Options
from engine.records.reading import read_start
from engine.records.record import LoggedDeck, Record
from trainer.text import words
from trainer.text.errors import describe
from trainer.text.i18n import _
from trainer.text.reading import as_read, first_cards

LINES = 300


@dataclass(frozen=True, slots=True)
class PreviewLine:
    number: int
    original: str
    reading: str = ""
    is_faulty: bool = False


@dataclass(frozen=True, slots=True)
class Preview:
    """The first lines of a file, each with its reading, and one sentence about them all."""

    lines: Sequence[PreviewLine]
    summary: str
    can_be_judged: bool

    @property
    def is_sound(self) -> bool:
        return self.can_be_judged and not any(line.is_faulty for line in self.lines)


def preview(data: bytes, options: Options, fields: Sequence[Field]) -> Preview:
    """`fields` are as the user has set them. With none, the file is read as it is."""
    try:
        told = replace(options, fields=tuple(f.meaning for f in fields)) if fields else options
    except RuleError:
        original, _outcome = read_start(data, options, LINES)
        lines = [PreviewLine(number, _shown(text)) for number, text in original]
        return Preview(lines, _("Choose the field that holds the banker's cards."), False)
    original, outcome = read_start(data, told, LINES)
    if isinstance(outcome, RecordError):
        lines = [PreviewLine(n, _shown(text), is_faulty=n == outcome.line) for n, text in original]
        return Preview(lines, describe(outcome, with_flags=False), False)
    illegal = illegal_hands(outcome)
    faulty, readings = {hand.duel.line for hand in illegal}, _by_line(outcome)
    lines = [
        PreviewLine(number, _shown(text), readings.get(number, ""), number in faulty)
        for number, text in original
    ]
    hands = sum(1 for _duel in outcome.duels())
    if outcome.kind == "decks":
        summary = _("Read as {decks}.").format(decks=words.decks(len(outcome.entries)))
    elif illegal:
        summary = _("Hands: {hands}. Against the rules, and marked with !: {count}.")
    else:
        summary = _("Hands: {hands}. All of them keep to the rules.")
    return Preview(lines, summary.format(hands=hands, count=len(illegal)), True)


def _shown(text: str) -> str:
    return words.printable(text[:200].expandtabs(4))


def _by_line(record: Record) -> dict[int, str]:
    texts: dict[int, list[str]] = defaultdict(list)
    for entry in record.entries:
        if isinstance(entry, LoggedDeck):
            texts[entry.line or 0].append(first_cards(entry))
        elif entry.line:
            texts[entry.line] += (line.strip() for line in as_read([entry]))
    return {line: words.printable("; ".join(parts)) for line, parts in texts.items()}
