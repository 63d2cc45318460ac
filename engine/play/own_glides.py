"""What the user's own glides win, and what the players can make of them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.detect.analysis import RunningJudge, judge
from engine.detect.verdict import Verdict
from engine.game import events as ev
from engine.game.cards import OCHKO_DECK, Card
from engine.game.glide import Role
from engine.game.hand import TWENTY_ONE, Outcome, Softness
from engine.game.view import View
from engine.game.xray import XRay
from engine.odds.totals import points_of
from engine.odds.values import UNKNOWN_RIVAL, gains
from engine.play.table_runner import TableConfig
from engine.play.what_if import Ending, at_stake, dealt_straight, held_once
from engine.records.log_builder import HandLogBuilder
from engine.records.record import Duel, Entry, Record


def worth_of_holding(view: View, seat: int, bottom: Card) -> float:
    """What a hold gains the banker on average, as a share of the bet, if he sees no other card.

    It is what the bottom card would give the player beyond an unknown card, at this draw alone.
    """
    role = Role.SECOND if len(view.hands[seat]) == 1 else Role.LATER
    total, softness, points = 0, Softness.at_first(view.rules.variants), bottom.rank.points
    if seat == view.banker and (hand := view.hand(seat)):
        role, total, softness = Role.OWN, hand.total, hand.softness
        # Totals alone do not tell two aces, which count as 21, from a bust.
        if hand.with_card(bottom).is_golden:
            points = TWENTY_ONE - total
    place = points_of(OCHKO_DECK).tolist().index(points)
    return float(gains(role, OCHKO_DECK, softness, blind=True)[total, UNKNOWN_RIVAL, place])


def players_entries(table_config: TableConfig, events: Sequence[ev.Event]) -> tuple[Entry, ...]:
    """The user's banks, as the players have them once they compare their cards."""
    others = [seat for seat in range(table_config.seats) if seat != table_config.user]
    builder = HandLogBuilder(table_config.rules.variants, without=others)
    for event in events:
        builder.see(event)
    return builder.entries()


class PlayersEvidence:
    """The analyser's verdict on the user's dealing, kept up as the game goes on."""

    def __init__(self, table_config: TableConfig) -> None:
        self._table_config, self._judge = table_config, RunningJudge()

    def verdict(self, events: Sequence[ev.Event]) -> Verdict | None:
        """None until the user has finished a duel as the banker."""
        record = Record(players_entries(self._table_config, events))
        return self._judge.judge(record) if any(record.duels()) else None


class Hold(NamedTuple):
    """One card that the user held back, set against dealing it. Later cards come straight."""

    hand: int
    """Among the duels of his own banks, from 1."""
    is_own_draw: bool
    total: int
    held: Card
    came: Card
    won: int
    log10_evidence: float
    """What it added to the players' evidence."""


def holds(table_config: TableConfig, events: Sequence[ev.Event]) -> Iterator[Hold]:
    """Those in the duels that were finished."""
    entries = players_entries(table_config, events)
    duels = [place for place, entry in enumerate(entries) if isinstance(entry, Duel)]
    xray, done = XRay(table_config.rules, table_config.seats, None), 0
    for event in events:
        if isinstance(event, ev.DuelEnded) and xray.banker == table_config.user:
            done += 1
        elif isinstance(event, ev.Glided) and event.by is not None and done < len(duels):
            hand, so_far = xray.hand(event.seat), entries[: duels[done] + 1]
            assert hand is not None
            held = held_once(xray, event.seat, table_config)
            straight = dealt_straight(xray, event.seat, table_config)
            yield Hold(
                hand=done + 1,
                is_own_draw=event.seat == xray.banker,
                total=hand.total,
                held=event.held,
                came=xray.order[1],
                won=(straight.outcome.sign - held.outcome.sign) * at_stake(xray),
                log10_evidence=_evidence(so_far, held) - _evidence(so_far, straight),
            )
        xray.see(event)


def _evidence(entries: Sequence[Entry], ending: Ending) -> float:
    """If the last duel had ended that way."""
    *before, last = entries
    assert isinstance(last, Duel)
    other = replace(
        last,
        player=ending.player.cards,
        banker=ending.banker.cards if ending.banker else (),
        marker=ending.outcome is Outcome.MARKER,
        hidden_bust=False,
    )
    return judge(Record((*before, other)), explain=False).log10_evidence
