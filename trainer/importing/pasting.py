"""Reads text that is pasted into the recorder."""

from dataclasses import replace

from engine.game.rules import Variants
from engine.records.options import Options
from engine.records.reading import read_bytes
from engine.records.record import NewEvening, Record, Shuffle
from trainer.evenings.store import check_is_ochko


def read_pasted(text: str, variants: Variants, banker: str | None) -> Record:
    """With only the shuffles that the text tells of, and none that the importer has assumed."""
    options = Options(
        variants=tuple(variants._asdict().items()), encoding="utf-8", decks=1, first_banker=banker
    )
    record = read_bytes(text.encode(errors="replace"), options)
    check_is_ochko(record)
    # The hands become part of the evening that is being recorded.
    entries = (entry for entry in record.entries if not isinstance(entry, NewEvening))
    written = (entry for entry in entries if entry.line or not isinstance(entry, Shuffle))
    return replace(record, entries=tuple(written))
