"""How another version of an evening differs from the saved one, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from engine.records.bankers import by_banker
from engine.records.errors import RecordError
from engine.records.joining import DuelInSetting, in_their_settings
from engine.records.log.rules_line import rules_words
from engine.records.overlap import Pair
from engine.records.record import Record
from trainer.evenings.identity import checksum
from trainer.evenings.store import EveningStore
from trainer.report.bankers import name_text
from trainer.text import reading, words
from trainer.text.i18n import _

_HANDS_SHOWN, _SETTINGS_SHOWN = 2, 4


def difference(saved: Record, other: Record, pairs: Sequence[Pair]) -> list[str]:
    """A line for each thing that differs. `pairs` are the hands that they share."""
    ours, theirs = in_their_settings(saved), in_their_settings(other)
    shared = [(ours[a], theirs[b]) for a, b in pairs]
    lines = [*_settings(shared)]
    changed = [(a, ours[a], theirs[b]) for a, b in pairs if _line(ours[a]) != _line(theirs[b])]
    for place, one, another in changed[:_HANDS_SHOWN]:
        what = _("Hand {number}").format(number=words.number(place + 1))
        lines.append(_saved_and_new(what, _line(one), _line(another)))
    if more := len(changed[_HANDS_SHOWN:]):
        lines.append(_("More hands that differ: {count}.").format(count=words.number(more)))
    for form, own, paired in (
        (_("Only in the saved one, {hands}: {first}"), ours, {a for a, _b in pairs}),
        (_("Only in the new one, {hands}: {first}"), theirs, {b for _a, b in pairs}),
    ):
        if alone := [words.duel(turn.duel) for n, turn in enumerate(own) if n not in paired]:
            first = "; ".join(alone[:_HANDS_SHOWN]) + ("; …" if alone[_HANDS_SHOWN:] else "")
            lines.append(form.format(hands=words.hands(len(alone)), first=first))
    return lines or [_("The hands are the same, but the shuffles or other marks are not.")]


def _settings(shared: Sequence[tuple[DuelInSetting, DuelInSetting]]) -> Iterator[str]:
    differing = Counter(
        (what, saved, new)
        for one, other in shared
        for (what, saved), (_what, new) in zip(_facts(one), _facts(other), strict=True)
        if saved != new
    )
    for (what, saved, new), hands in differing.most_common(_SETTINGS_SHOWN):
        yield _saved_and_new(f"{what} ({words.hands(hands)})", saved, new)


def _facts(turn: DuelInSetting) -> Iterator[tuple[str, str]]:
    yield _("The date"), str(turn.setting.day or "?")
    yield _("The banker"), name_text(turn.setting.banker)
    yield _("The rules"), " ".join(list(rules_words(turn.duel.variants))[1:])
    yield _("Players"), str(turn.setting.players or "?")


def _line(turn: DuelInSetting) -> str:
    return " ".join(reading.entry_text(turn.duel, suits=True).split())


def _saved_and_new(what: str, saved: str, new: str) -> str:
    return _("{what}: “{saved}” is saved, and the new one has “{new}”").format(
        what=what, saved=saved, new=new
    )


def earlier_versions(store: EveningStore, path: Path) -> dict[Path, str]:
    """The evening's versions that differ from it, the latest first, each with a line of text."""
    present, found = store.read(path), {}
    seen = {checksum(present)}
    for version in store.history.versions(path):
        with suppress(RecordError):
            record = store.read(version)
            if checksum(record) not in seen and (hands := len(list(record.duels()))):
                seen.add(checksum(record))
                saved = datetime.fromtimestamp(version.stat().st_mtime)
                names = ", ".join(name_text(banker.name, 20) for banker in by_banker(record))
                found[version] = f"{saved:%Y-%m-%d %H:%M}  {words.hands(hands)}  {names}"
    return found
