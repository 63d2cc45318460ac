"""How a duel would have gone if the banker had dealt straight from some moment on."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.game.cards import Card
from engine.game.hand import TWENTY_ONE, Hand, Outcome, showdown
from engine.game.xray import XRay
from engine.play.table_runner import TableConfig


class Ending(NamedTuple):
    """The end of a duel that was not played."""

    outcome: Outcome
    player: Hand
    banker: Hand | None
    """None if the duel was over before his turn."""


def dealt_straight(xray: XRay, seat: int, table_config: TableConfig) -> Ending:
    """`seat` is about to draw. After that, both stand on their usual totals."""
    return _played_out(xray, seat, table_config, xray.order)


def held_once(xray: XRay, seat: int, table_config: TableConfig) -> Ending:
    """As `dealt_straight`, but the bottom card is held back from this one draw."""
    bottom, second, *rest = xray.order
    return _played_out(xray, seat, table_config, [second, bottom, *rest])


def at_stake(xray: XRay) -> int:
    """What the bank wins or loses on the duel in play, side bets included."""
    return sum(xray.bets.values()) * (2 if xray.dark else 1)


def _played_out(xray: XRay, seat: int, table_config: TableConfig, order: Iterable[Card]) -> Ending:
    player, banker = xray.hand(xray.player or 0), xray.hand(xray.banker or 0)
    assert player is not None
    assert banker is not None
    stock, banker_stands = iter(order), table_config.banker_config.stands

    if seat == xray.player:
        player, is_done = _draw(player, stock, table_config.player_config.stands)
        if not is_done:
            return Ending(Outcome.MARKER, player, None)
        if not player.dark and player.is_bust:
            return Ending(Outcome.BUST, player, None)
        wins_at_once = xray.rules.twenty_one_wins_at_once or player.total != TWENTY_ONE
        if not player.dark and player.score == TWENTY_ONE and wins_at_once:
            return Ending(Outcome.TWENTY_ONE, player, None)
    if seat == xray.banker or banker.score < banker_stands:
        banker, is_done = _draw(banker, stock, banker_stands)
        if not is_done:
            return Ending(Outcome.MARKER, player, banker)
    return Ending(showdown(player, banker, xray.rules.tie), player, banker)


def _draw(hand: Hand, stock: Iterator[Card], stands: int) -> tuple[Hand, bool]:
    """The hand after one card or more, and whether it was finished before the marker came."""
    for card in stock:
        hand = hand.with_card(card)
        if hand.dark or hand.is_full or hand.score >= stands:
            return hand, True
    return hand, False
