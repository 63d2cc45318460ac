"""Hands that are pasted into the recorder."""

from dataclasses import replace

from engine.game.rules import Variants
from engine.records.legality import illegal_hands
from engine.records.options import Options
from engine.records.read.reader import read_bytes
from engine.records.record import Record, Shuffle
from trainer.evenings.cursor import Cursor
from trainer.evenings.store import check_is_ochko
from trainer.report.doubts import fault_text
from trainer.text import words
from trainer.text.i18n import _


def read_pasted(text: str, variants: Variants) -> Record:
    """With only the shuffles that the text tells of, and none that the reader has inferred."""
    options = Options(variants=tuple(variants._asdict().items()), open_own_logs=True)
    record = read_bytes(text.encode(errors="replace"), options)
    check_is_ochko(record)
    written = (entry for entry in record.entries if entry.line or not isinstance(entry, Shuffle))
    return replace(record, entries=tuple(written))


def doubt_about_pasted(pasted: Record, cursor: Cursor) -> str:
    """The question to ask before these hands are written, if there is one."""
    if illegal := illegal_hands(pasted):
        fault = fault_text(illegal[0].fault, with_advice=False)
        return _("In the pasted hands: {hand} — {fault}?").format(
            hand=words.duel(illegal[0].duel), fault=fault
        )
    before = len(cursor.count().impossible)
    if impossible := cursor.count(*pasted.entries).impossible[before:]:
        text = _("In the pasted hands, {card} comes a fifth time. Is a shuffle missing?")
        return text.format(card=words.card_name(impossible[0].card))
    return ""


def pasted_notice(pasted: Record) -> str:
    notice = _("Pasted: {hands}.").format(hands=words.hands(len(list(pasted.duels()))))
    if pasted.skipped:
        skipped = words.listed([words.plain(text.text, 30) for text in pasted.skipped], 3)
        notice += " " + _("Skipped: {text}").format(text=skipped)
    return notice
