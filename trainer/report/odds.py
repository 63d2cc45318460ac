"""The odds of a hand, and the strategy chart, in words."""

from collections.abc import Iterator
from itertools import groupby

from engine.game.cards import BY_POINTS, Rank
from engine.odds.advice import swap_values, tradition
from engine.odds.position import Counts, Position
from engine.odds.solver import Odds, first_cards, mean_value, solve
from engine.odds.strategy import MANY, Choice, Strategy, strategy
from trainer.text import document as doc
from trainer.text import words
from trainer.text.document import Document, Tone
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


def best_line(values: dict[str, float], hand: tuple[Rank, ...] = ()) -> str:
    best, *others = sorted(values, key=values.__getitem__, reverse=True)
    is_close = others and values[best] - values[others[0]] < NEAR
    line = (_("Best, by a hair: {move}.") if is_close else _("Best: {move}.")).format(
        move=_(CHOICES[best])
    )
    if (old := tradition(hand)) and old != best:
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


def strategy_tables(position: Position) -> Document:
    """When to draw, and what each first card is worth."""
    chart = strategy(position)
    return [
        doc.Heading(_("A heavy hand: two or more cards, and no ace")),
        doc.Grid(chart_rows(chart), has_header=True),
        *(doc.Paragraph(note, Tone.QUIET) for note in chart_notes(chart)),
        doc.Gap(),
        doc.Heading(_("What each first card is worth, per 100 bet, played openly")),
        doc.Grid(first_card_rows(position), has_header=True),
    ]


def strategy_page(position: Position) -> Document:
    blocks = list(strategy_tables(position))
    if position.unseen[BY_POINTS.index(Rank.SIX)]:
        dark = per_hundred(solve(position.holding(Rank.SIX)).dark or 0)
        blocks.append(doc.Paragraph(_("A six played dark is worth {value}.").format(value=dark)))
    return blocks


def _hand_lines(position: Position) -> Iterator[str]:
    odds = solve(position)
    openly = odds.openly.choices
    yield unseen_line(position.unseen)
    if odds.hit is not None:
        yield bust_line(position)
    yield values_line(odds.choices)
    yield best_line(openly, position.hand)
    if len(position.hand) == 1:
        yield bet_line(odds)
        yield swap_line(position)


def chart_rows(chart: Strategy) -> list[list[str]]:
    """The heavy-hand table, with a header. A star marks a call within a hair."""

    def cell(gain: float | None) -> str:
        if gain is None:
            return "–"
        move = _(CHOICES["hit" if gain > 0 else "stand"])
        return f"{move}*" if abs(gain) < NEAR else move

    sizes = range(2, MANY + 1)
    rows = [
        (total, [cell(chart.heavy.get((total, size))) for size in sizes])
        for total in sorted({total for total, _size in chart.heavy})
    ]
    # Totals that are played alike share a row; a hand that cannot exist agrees with anything.
    merged: list[tuple[list[int], list[str]]] = []
    for total, cells in rows:
        if merged and all(old in (new, "–") for old, new in zip(merged[-1][1], cells, strict=True)):
            merged[-1] = [*merged[-1][0], total], cells
        else:
            merged.append(([total], cells))
    header = [_("Total"), *map(words.cards, sizes[:-1]), _("{count} or more").format(count=MANY)]
    spans = [(f"{ts[0]}–{ts[-1]}" if ts[1:] else str(ts[0]), cells) for ts, cells in merged]
    return [header, *([span, *cells] for span, cells in spans)]


def _by_move(choices: list[Choice]) -> str:
    ordered = sorted(choices, key=lambda choice: choice.gain <= 0)
    return "; ".join(
        f"{_(CHOICES[move])}: {words.listed([ranks(choice.hand) for choice in group], 12)}"
        for move, group in groupby(
            ordered, key=lambda choice: "hit" if choice.gain > 0 else "stand"
        )
    )


def chart_notes(chart: Strategy) -> Iterator[str]:
    if any(abs(gain) < NEAR for gain in chart.heavy.values()):
        yield _("* The two are within 1 per 100 bet.")
    if chart.exceptions:
        yield _("Exceptions — {hands}.").format(hands=_by_move(chart.exceptions))
    if chart.aces:
        yield _("An ace and one card — {hands}.").format(hands=_by_move(chart.aces))


def first_card_rows(position: Position) -> list[list[str]]:
    values = first_cards(position)
    return [
        [*map(rank_name, values), _("mean")],
        [*map(per_hundred, values.values()), per_hundred(mean_value(position))],
    ]
