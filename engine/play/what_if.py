"""How a duel would have gone if the banker had dealt straight from some moment on."""

from engine.game.hand import TWENTY_ONE, Hand, Outcome, showdown
from engine.game.xray import XRay


def dealt_straight(xray: XRay, seat: int, player_stands: int, banker_stands: int) -> Outcome:
    """`seat` is about to draw. After that, both stand on their usual totals."""
    player, banker = xray.hand(xray.player or 0), xray.hand(xray.banker or 0)
    assert player is not None
    assert banker is not None
    stock = iter(xray.order)

    def draw(hand: Hand, stands: int) -> Hand | None:
        while card := next(stock, None):
            hand = Hand((*hand.cards, card), hand.dark)
            if hand.dark or hand.score >= stands:
                return hand
        return None

    if seat == xray.player:
        if (player := draw(player, player_stands)) is None:
            return Outcome.MARKER
        if not player.dark and player.is_bust:
            return Outcome.BUST
        wins_at_once = xray.rules.twenty_one_wins_at_once or player.total != TWENTY_ONE
        if not player.dark and player.score == TWENTY_ONE and wins_at_once:
            return Outcome.TWENTY_ONE
    if seat == xray.banker or banker.score < banker_stands:
        banker = draw(banker, banker_stands)
    return showdown(player, banker, xray.rules.tie) if banker else Outcome.MARKER
