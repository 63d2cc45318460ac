"""The odds at a table where the banker's first card lies open, before it is known which."""

from dataclasses import replace

from engine.game.cards import BY_POINTS, Rank
from engine.odds.position import Position, without
from engine.odds.solver import solution


def awaits_the_open_card(position: Position) -> bool:
    return position.rules.open_card and position.up is None


def by_open_card(position: Position) -> dict[Rank, Position]:
    """The position after each card that the banker can show."""
    return {
        rank: replace(
            position, up=rank, unseen=without(position.unseen, [rank]), stock=_stock(position)
        )
        for rank, count in zip(BY_POINTS, position.unseen, strict=True)
        if count
    }


def first_card_value(position: Position, first: Rank, choice: str = "") -> float:
    """For a position with no hand: the value of that first card, played openly or as `choice`.

    Where the banker's card will be open, it is the mean over the cards that he can show.
    """
    counts = dict(zip(BY_POINTS, without(position.unseen, [first]), strict=True))
    weighted = [(1, position)]
    if awaits_the_open_card(position):
        weighted = [
            (counts[up], shown) for up, shown in by_open_card(position).items() if counts[up]
        ]
    total = 0.0
    for weight, shown in weighted:
        odds = solution(shown).odds((first,))
        total += weight * (odds.choices[choice] if choice else odds.openly.value)
    return total / sum(weight for weight, _shown in weighted)


def first_card_values(position: Position) -> tuple[dict[Rank, float], float]:
    """`first_card_value` for each first card that can come, and their mean."""
    counts = {rank: count for rank, count in zip(BY_POINTS, position.unseen, strict=True) if count}
    values = {rank: first_card_value(position, rank) for rank in counts}
    return values, sum(counts[rank] * values[rank] for rank in counts) / sum(position.unseen)


def _stock(position: Position) -> int | None:
    """With one card fewer among the unseen, the stock must still fit in them."""
    return None if position.stock is None else min(position.stock, sum(position.unseen) - 1)
