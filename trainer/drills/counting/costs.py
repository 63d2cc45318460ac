"""What a miscount would have cost at the table."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

from engine.game.cards import BY_POINTS, Card, Rank, Suit
from engine.odds.counting import plain_count
from engine.odds.position import FULL_DECK, Counts, Position, without
from engine.odds.solver import mean_value, solution
from trainer.drills.counting.trackers import Tracker
from trainer.report import odds
from trainer.text import words
from trainer.text.i18n import _

_FEWEST = 8
"""With fewer cards unseen, nobody plays another hand before a shuffle."""


def believed(unseen: Counts, trackers: Sequence[Tracker], errors: Sequence[int]) -> Counts:
    """The unseen cards as the user had them, each error spread over the ranks that it is about."""
    counts = dict(zip(BY_POINTS, unseen, strict=True))
    for tracker, error in zip(trackers, errors, strict=True):
        for _card in range(abs(error)):
            rank = (min if error > 0 else max)(tracker.tags, key=counts.__getitem__)
            counts[rank] = min(max(counts[rank] + (1 if error > 0 else -1), 0), len(Suit))
    return tuple(counts.values())


def cost_line(
    cards: Sequence[Card],
    trackers: Sequence[Tracker],
    errors: Sequence[int],
    hand: Sequence[Card] = (),
) -> str:
    """With a `hand`, which is among the cards, the one tracker counts the cards that bust it."""
    unseen = without(FULL_DECK, (card.rank for card in cards))
    if hand:
        busting = trackers[0].after(cards)
        return _("Of the {unseen} unseen cards, {busting} bust you, and not {said}.").format(
            unseen=sum(unseen), busting=busting, said=busting + errors[0]
        )
    if trackers[0].allowed.start < 0:
        off = abs(plain_count().worth(errors[0], max(sum(unseen), _FEWEST)))
        return _("At the table, that misjudges your chances by {amount} per 100 bet.").format(
            amount=words.number(100 * off, 1)
        )
    wrong = believed(unseen, trackers, errors)
    if min(sum(unseen), sum(wrong)) < _FEWEST:
        off = sum(map(abs, errors))
        return _(
            "Of the {unseen} unseen cards you have {off} wrong, and your odds with them."
        ).format(unseen=sum(unseen), off=off)
    true, thought = Position(unseen=unseen), Position(unseen=wrong)
    loss, dealt, move = max(_losses(true, thought), default=(0, (), ""))
    if loss >= odds.NEAR:
        return _(
            "Were you dealt {hand} next, you would choose “{move}”, and lose {loss} per 100 bet."
        ).format(
            hand=odds.ranks(dealt), move=_(odds.CHOICES[move]), loss=words.number(100 * loss, 1)
        )
    off = abs(mean_value(true) - mean_value(thought))
    return _("It changes no draw here, but misjudges the deck by {amount} per 100 bet.").format(
        amount=words.number(100 * off, 1)
    )


def _losses(true: Position, thought: Position) -> list[tuple[float, tuple[Rank, ...], str]]:
    """For each hand of two cards: what is lost by playing it as the wrong deck would have it."""
    losses: list[tuple[float, tuple[Rank, ...], str]] = []
    for hand in combinations_with_replacement(BY_POINTS[::-1], 2):
        if min(without(true.unseen, hand) + without(thought.unseen, hand)) >= 0:
            right, move = solution(true).odds(hand), solution(thought).odds(hand).best
            losses.append((right.value - right.choices[move], hand, move))
    return losses
