"""The odds of a hand, in words."""

from collections.abc import Iterator

from engine.game.cards import BY_POINTS, Rank
from engine.game.rules import BASE_GAME
from engine.odds.advice import swap_values, tradition
from engine.odds.open_card import awaits_the_open_card
from engine.odds.position import Counts, Position
from engine.odds.solver import Odds, solve
from trainer.text import document as doc
from trainer.text import words
from trainer.text.document import Document
from trainer.text.house_rules import variants_line
from trainer.text.i18n import N_, _
from trainer.text.words import rank_name

NEAR = 0.01
"""Choices that differ by less than this share of a bet are as good as each other."""
CHOICES = {
    "hit": N_("hit"),
    "stand": N_("stand"),
    "dark": N_("go dark"),
    "least": N_("bet the least"),
    "more": N_("bet more"),
    "keep": N_("keep it"),
    "swap": N_("give it up"),
}


def per_hundred(value: float) -> str:
    return words.number(100 * value, 1, signed=True)


def ranks(hand: tuple[Rank, ...]) -> str:
    return " ".join(map(rank_name, hand))


def unseen_line(unseen: Counts) -> str:
    counts = "  ".join(f"{rank_name(r)}×{n}" for r, n in zip(BY_POINTS, unseen, strict=True))
    return _("Unseen, {count}: {ranks}").format(count=sum(unseen), ranks=counts)


def bust_line(position: Position) -> str:
    if not position.drawable:
        return _("The next card is the marker.")
    return _("Cards that bust you: {busting} of the {unseen} unseen.").format(
        busting=position.cards.busting(position.unseen), unseen=sum(position.unseen)
    )


def values_line(values: dict[str, float]) -> str:
    parts = [f"{_(CHOICES[name])} {per_hundred(value)}" for name, value in values.items()]
    return _("Per 100 bet: {values}.").format(values=", ".join(parts))


def best_line(values: dict[str, float], position: Position | None = None) -> str:
    """Given a position of the base game, it also tells where tradition differs."""
    best, *others = sorted(values, key=values.__getitem__, reverse=True)
    is_close = others and values[best] - values[others[0]] < NEAR
    line = (_("Best, by a hair: {move}.") if is_close else _("Best: {move}.")).format(
        move=_(CHOICES[best])
    )
    old = tradition(position.hand) if position and position.rules.variants == BASE_GAME else None
    if old and old != best:
        line += " " + _("Tradition says: {move}.").format(move=_(CHOICES[old]))
    return line


def how_to_bet(odds: Odds) -> str:
    if odds.best == "dark":
        return "dark"
    return "more" if odds.value > 0 else "least"


def bet_line(odds: Odds) -> str:
    advice = [_(CHOICES["dark"])] if odds.best == "dark" else []
    advice.append(_(CHOICES["more" if odds.value > 0 else "least"]))
    return _("This card is worth {value} per 100 bet: {advice}.").format(
        value=per_hundred(odds.value), advice=", ".join(advice)
    )


def swap_line(position: Position) -> str:
    values = swap_values(position)._asdict()
    return _("Before a shuffle.") + f" {values_line(values)} {best_line(values)}"


def hand_page(position: Position) -> Document:
    heading = doc.Heading(f"{ranks(position.hand)} → {words.worth(position.cards)}")
    return [heading, *map(doc.Paragraph, _hand_lines(position))]


def _hand_lines(position: Position) -> Iterator[str]:
    odds = solve(position)
    openly = odds.openly.choices
    if rules := variants_line(position.rules.variants):
        yield rules
    yield unseen_line(position.unseen)
    if odds.hit is not None:
        yield bust_line(position)
    yield values_line(odds.choices)
    yield best_line(openly, position)
    if awaits_the_open_card(position):
        yield _("The banker's card is open at this table. Give it with --up: it changes the odds.")
    if len(position.hand) == 1:
        yield bet_line(odds)
        yield swap_line(position)
