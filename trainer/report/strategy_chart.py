"""The strategy chart, in words."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from engine.game.cards import BY_POINTS, Rank
from engine.game.hand import TWENTY_ONE
from engine.odds.open_card import (
    awaits_the_open_card,
    by_open_card,
    first_card_value,
    first_card_values,
)
from engine.odds.position import Position
from engine.odds.strategy import MANY, DrawGain, Strategy, strategy
from trainer.report.odds import CHOICES, NEAR, per_hundred, ranks
from trainer.text import document as doc
from trainer.text import words
from trainer.text.document import Document, Tone
from trainer.text.house_rules import variants_line
from trainer.text.i18n import _
from trainer.text.words import rank_name

_SIZES = range(2, MANY + 1)
_NARROW = 5
"""The columns of first cards that fit across a phone."""


def strategy_page(position: Position) -> Document:
    rules = variants_line(position.rules.variants)
    blocks = [doc.Paragraph(rules)] if rules else []
    page = [*blocks, *_when_to_draw(position), doc.Gap(), _first_cards_heading()]
    page.append(doc.Grid(_first_card_rows(position), has_header=True))
    if position.unseen[BY_POINTS.index(Rank.SIX)]:
        dark = per_hundred(first_card_value(position, Rank.SIX, "dark"))
        page.append(doc.Paragraph(_("A six played dark is worth {value}.").format(value=dark)))
    return page


def narrow_strategy_page(position: Position) -> Document:
    """For paper and for a phone. The position must have a full deck."""
    names, values = _first_card_rows(position)
    return [
        *_when_to_draw(position),
        _first_cards_heading(),
        doc.Grid([names[:_NARROW], values[:_NARROW]], has_header=True),
        doc.Grid([names[_NARROW:], values[_NARROW:]], has_header=True),
        doc.Paragraph(_betting_advice(position)),
    ]


def _first_cards_heading() -> doc.Heading:
    return doc.Heading(_("What each first card is worth, per 100 bet, played openly"))


def _betting_advice(position: Position) -> str:
    values, _mean = first_card_values(position)
    favourites = ", ".join(rank_name(rank) for rank, value in values.items() if value > 0)
    advice = _("Bet more than the least only on: {cards}.").format(cards=favourites)
    if not favourites:
        advice = _("Always bet the least.")
    if first_card_value(position, Rank.SIX, "dark") > values[Rank.SIX]:
        advice += " " + _("Play a six dark.")
    return advice


def _when_to_draw(position: Position) -> Document:
    if awaits_the_open_card(position):
        return [
            doc.Heading(_("The totals to draw on, by the banker's open card")),
            doc.Grid(_open_card_rows(position), has_header=True),
            doc.Paragraph(
                _("The last column is for a hand with an ace that counts 11."), Tone.QUIET
            ),
        ]
    chart, ace_may_be_one = strategy(position), position.rules.variants.ace_may_be_one
    heading = _("A heavy hand: two or more cards, and no ace")
    if ace_may_be_one:
        heading = _("A heavy hand: two or more cards, and no ace that counts 11")
    notes = _chart_notes(chart, ace_may_be_one=ace_may_be_one)
    return [
        doc.Heading(heading),
        doc.Grid(_chart_rows(chart), has_header=True),
        *(doc.Paragraph(note, Tone.QUIET) for note in notes),
    ]


def _size_names() -> list[str]:
    return [*map(words.cards, _SIZES[:-1]), _("{count} or more").format(count=MANY)]


def _totals_to_draw_on(gains: Mapping[int, float]) -> str:
    """Such as “≤14, 17”: since a tie loses, 17 wins no more often than 16, and it draws better."""
    totals = sorted(gains)
    first_stand = next((total for total in totals if gains[total] <= 0), TWENTY_ONE)
    parts = [f"≤{first_stand - 1}"] if totals and totals[0] < first_stand else []
    parts += [str(total) for total in totals if total > first_stand and gains[total] > 0]
    return ", ".join(parts) or "–"


def _open_card_rows(position: Position) -> list[list[str]]:
    rows = [[_("His card"), *_size_names(), _("With an ace")]]
    for up, shown in by_open_card(position).items():
        chart = strategy(shown)
        by_size = (
            {total: gain for (total, cards), gain in chart.heavy.items() if cards == size}
            for size in _SIZES
        )
        rows.append(
            [rank_name(up), *map(_totals_to_draw_on, by_size), _totals_to_draw_on(chart.soft)]
        )
    return rows


def _chart_rows(chart: Strategy) -> list[list[str]]:
    """The heavy-hand table, with a header. A star marks a call within a hair."""

    def cell(gain: float | None) -> str:
        if gain is None:
            return "–"
        move = _(CHOICES["hit" if gain > 0 else "stand"])
        return f"{move}*" if abs(gain) < NEAR else move

    rows = [
        (total, [cell(chart.heavy.get((total, size))) for size in _SIZES])
        for total in sorted({total for total, _size in chart.heavy})
    ]
    # Totals that are played alike share a row; a hand that cannot exist agrees with anything.
    merged: list[tuple[list[int], list[str]]] = []
    for total, cells in rows:
        if merged and all(old in (new, "–") for old, new in zip(merged[-1][1], cells, strict=True)):
            merged[-1] = [*merged[-1][0], total], cells
        else:
            merged.append(([total], cells))
    header = [_("Total"), *_size_names()]
    spans = [(f"{ts[0]}–{ts[-1]}" if ts[1:] else str(ts[0]), cells) for ts, cells in merged]
    return [header, *([span, *cells] for span, cells in spans)]


def _by_move(choices: list[DrawGain]) -> str:
    ordered = sorted(choices, key=lambda choice: choice.gain <= 0)
    return "; ".join(
        f"{_(CHOICES[move])}: {words.listed([ranks(choice.hand) for choice in group], 12)}"
        for move, group in groupby(
            ordered, key=lambda choice: "hit" if choice.gain > 0 else "stand"
        )
    )


def _chart_notes(chart: Strategy, *, ace_may_be_one: bool) -> Iterator[str]:
    if any(abs(gain) < NEAR for gain in chart.heavy.values()):
        yield _("* The two are within 1 per 100 bet.")
    if ace_may_be_one:
        # Aces of 1 allow dozens of long hands that hardly ever come.
        if short := [choice for choice in chart.exceptions if len(choice.hand) <= MANY]:
            yield _("Exceptions of up to four cards — {hands}.").format(hands=_by_move(short))
    elif chart.exceptions:
        yield _("Exceptions — {hands}.").format(hands=_by_move(chart.exceptions))
    if ace_may_be_one and chart.soft:
        soft = _("With an ace that counts 11, draw on {totals}.")
        yield soft.format(totals=_totals_to_draw_on(chart.soft))
    elif chart.aces:
        yield _("An ace and one card — {hands}.").format(hands=_by_move(chart.aces))
        if any(gain > 0 for gain in chart.longer_aces.values()):
            longer = _("An ace and two or more cards — draw on {totals}.")
            yield longer.format(totals=_totals_to_draw_on(chart.longer_aces))
        elif chart.longer_aces:
            yield _("An ace and two or more cards — stand.")


def _first_card_rows(position: Position) -> list[list[str]]:
    values, mean = first_card_values(position)
    return [
        [*map(rank_name, values), _("mean")],
        [*map(per_hundred, values.values()), per_hundred(mean)],
    ]
