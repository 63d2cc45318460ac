"""Makes one evening of two logs of it: two halves, or two people's notes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from engine.game.cards import MaybeCard
from engine.records.bankers import Setting
from engine.records.names import name_key
from engine.records.overlap import Pair
from engine.records.record import Duel, Entry, Header, Record, Shuffle


class DuelInSetting(NamedTuple):
    """A duel with its setting, and the shuffles and other marks since the duel before."""

    setting: Setting
    marks: tuple[Entry, ...]
    duel: Duel


def in_their_settings(record: Record) -> list[DuelInSetting]:
    found, setting, marks = [], Setting(), list[Entry]()
    for entry in record.entries:
        setting = setting.after(entry)
        if isinstance(entry, Duel):
            found.append(DuelInSetting(setting, tuple(marks), entry))
            marks = []
        elif not isinstance(entry, Header):
            marks.append(Shuffle() if isinstance(entry, Shuffle) else entry)
    return found


def have_other_bankers(one: DuelInSetting, other: DuelInSetting) -> bool:
    names = name_key(one.setting.banker), name_key(other.setting.banker)
    return all(names) and names[0] != names[1]


def can_join(first: Record, second: Record, pairs: Iterable[Pair]) -> bool:
    """Not if they give one hand to two bankers, or to two sets of rules."""
    one, other = in_their_settings(first), in_their_settings(second)
    return not any(
        have_other_bankers(one[a], other[b]) or one[a].duel.variants != other[b].duel.variants
        for a, b in pairs
    )


def join(first: Record, second: Record, pairs: Sequence[Pair]) -> Record:
    """The first, with the hands and the cards that only the second has. It has the first's id.

    `pairs` are the hands that they share, in order. Where they disagree, the first stands.
    """
    one, other = in_their_settings(first), in_their_settings(second)
    if _have_two_writers(one, other, pairs):
        other = [turn._replace(duel=replace(turn.duel, mine=False)) for turn in other]
    joined: list[DuelInSetting] = []
    shared: list[int] = []
    for (a, b), (next_a, next_b) in pairwise([(-1, -1), *pairs, (len(one), len(other))]):
        joined += one[a + 1 : next_a] + other[b + 1 : next_b]
        if next_a < len(one):
            # The one with more hands in this stretch knows better where the shuffles came.
            is_fuller = (next_b - b, len(other)) > (next_a - a, len(one))
            marks = other[next_b].marks if is_fuller else one[next_a].marks
            shared.append(len(joined))
            joined.append(_in_one(one[next_a], other[next_b])._replace(marks=marks))
    _name_between(joined, shared)
    return Record(tuple(_entries(joined, one[0].setting)))


def _have_two_writers(
    one: Sequence[DuelInSetting], other: Sequence[DuelInSetting], pairs: Iterable[Pair]
) -> bool:
    """If so, the second writer's hands are not `me`."""
    marks = [(one[a].duel.mine, other[b].duel.mine) for a, b in pairs]
    differ = sum(mine != other_mine for mine, other_mine in marks)
    return differ > marks.count((True, True)) and any(turn.duel.mine for turn in one)


def _in_one(one: DuelInSetting, other: DuelInSetting) -> DuelInSetting:
    duel, more = one.duel, other.duel
    if _detail(more.player, more.player_unordered) > _detail(duel.player, duel.player_unordered):
        duel = replace(duel, player=more.player, player_unordered=more.player_unordered)
    if _detail(more.banker, more.banker_unordered) > _detail(duel.banker, duel.banker_unordered):
        duel = replace(duel, banker=more.banker, banker_unordered=more.banker_unordered)
    duel = replace(
        duel,
        bet=more.bet if duel.bet is None else duel.bet,
        seat=more.seat if duel.seat is None else duel.seat,
        dark=duel.dark or more.dark,
        marker=duel.marker or more.marker,
        hidden_bust=duel.hidden_bust or more.hidden_bust,
        mine=duel.mine or more.mine,
    )
    setting = one.setting._replace(
        banker=one.setting.banker or other.setting.banker,
        players=one.setting.players or other.setting.players,
    )
    return DuelInSetting(setting, one.marks, duel)


def _detail(side: Sequence[MaybeCard], is_unordered: bool) -> tuple[bool, ...]:
    """Compares higher for a side that tells more."""
    is_whole = bool(side) and all(side)
    return bool(side), any(side), is_whole, is_whole and not is_unordered


def _name_between(joined: list[DuelInSetting], shared: Sequence[int]) -> None:
    """A log that names nobody has no change of banker between two hands of one bank."""
    for start, stop in pairwise(shared):
        name = joined[start].setting.banker
        if name_key(name) == name_key(joined[stop].setting.banker):
            for place, turn in enumerate(joined[start:stop], start):
                setting = turn.setting._replace(banker=turn.setting.banker or name)
                joined[place] = turn._replace(setting=setting)


def _entries(joined: Iterable[DuelInSetting], opening: Setting) -> Iterator[Entry]:
    last = Setting()
    for turn in joined:
        setting = turn.setting._replace(evening=opening.evening, day=opening.day)
        if name_key(setting.banker) == name_key(last.banker):
            setting = setting._replace(banker=last.banker)
        yield from setting.lines_after(last)
        if not setting.has_the_bank_of(last) and Shuffle() not in turn.marks:
            yield Shuffle()
        yield from (*turn.marks, turn.duel)
        last = setting
