"""Where the money went, as a document and as JSON."""

from collections.abc import Iterator
from itertools import accumulate

from engine.records.review import PARTS, Mistake, Review
from trainer.report import doubts, odds
from trainer.report.as_json import FORMAT
from trainer.text import document as doc
from trainer.text import words
from trainer.text.document import Block, Document, Tone
from trainer.text.errors import placed
from trainer.text.i18n import N_, _
from trainer.text.ticks import counting_ticks, round_ticks

_PARTS = {
    "game": (N_("The game"), N_("What your first cards were worth with best play")),
    "decisions": (N_("Your decisions"), N_("What they gave up against best play")),
    "banker": (N_("His decisions"), N_("What the banker changed by not standing on 17")),
    "cards": (N_("The cards"), N_("How all the other cards fell: luck, or the deal")),
}
_LISTED = 5
_MOST_POINTS = 400
_ORDINARY, _RARE = 0.1, 0.001
"""Chances of cards as bad, or as good."""


def review_json(review: Review) -> dict[str, object]:
    parts = {name: review.total(name) for name in PARTS}
    return {
        "format": FORMAT,
        "hands": len(review.hands),
        "result": review.result,
        **parts,
        "left_out": review.left_out,
    }


def review_page(review: Review, chart_height: int = 13) -> Document:
    if not review.hands:
        nothing = _(
            "There is no hand to review. Write your own hands with all their cards in order, and "
            "mark them with the word “me”."
        )
        return [doc.Heading(nothing, Tone.DOUBTFUL, is_title=True), *_cautions(review)]
    places = 0 if review.usual_swing >= 50 else 1
    return [
        _headline(review),
        doc.Grid(list(_part_rows(review, places))),
        doc.Paragraph(_luck(review)),
        *_cautions(review),
        doc.Gap(),
        _chart(review, chart_height),
        doc.Gap(),
        *_mistakes(review),
        doc.Gap(),
        doc.Paragraph(_scope(review), Tone.ASIDE),
    ]


def as_html(review: Review, source: str) -> str:
    from trainer.report.html import html_page

    source = words.plain(source, 1000)
    page = [doc.Paragraph(f"sdvig · {source}", Tone.QUIET), *review_page(review)]
    return html_page(source, [page], "report")


def _headline(review: Review) -> Block:
    result = review.result
    if result == 0:
        form = _("You broke even over {hands}")
    else:
        form = (
            _("You won {amount} over {hands}")
            if result > 0
            else _("You lost {amount} over {hands}")
        )
    amount = words.number(abs(result), 0 if result.is_integer() else 2)
    text = form.format(amount=amount, hands=words.hands(len(review.hands)))
    return doc.Heading(text, Tone.BAD if result < 0 else Tone.GOOD, is_title=True)


def _part_rows(review: Review, places: int) -> Iterator[list[str]]:
    """The cards take up the rounding, so that the figures shown add up to the result."""
    if not review.result.is_integer():
        places = 2
    sums = {name: round(review.total(name), places) for name in PARTS if name != "cards"}
    sums["cards"] = review.result - sum(sums.values())
    for name, (label, meaning) in _PARTS.items():
        yield [_(label), words.number(sums[name], places, signed=bool(sums[name])), _(meaning)]


def _luck(review: Review) -> str:
    chance, is_bad = review.chance_of_such_cards, review.total("cards") < 0
    if chance >= _ORDINARY:
        ordinary = _(
            "That is ordinary luck: fair cards move such a result by about {swing} either way."
        )
        return ordinary.format(swing=words.roughly(review.usual_swing))
    if chance < _RARE:
        often = _("less than 1 time in {times}").format(times=words.number(1 / _RARE))
    else:
        often = _("about 1 time in {times}").format(times=words.roughly(round(1 / chance)))
    if not is_bad:
        return _("Fair cards are this good {often}.").format(often=often)
    return _(
        "Fair cards are this bad {often}. That alone is no verdict: analyse the record."
    ).format(often=often)


def _cautions(review: Review) -> Iterator[Block]:
    if review.doubt:
        unsure = _("These sums may be wrong.")
        yield doc.Caution(f"{unsure} {doubts.reason_text(review.doubt)}")
    if review.copies:
        copies = _("Some hands stand in more than one file, and are counted once.")
        yield doc.Caution(copies)
    if review.left_out:
        left_out = _(
            "Hands left out of these sums, for a card unseen or out of order, or a move against "
            "the rules: {count}."
        )
        yield doc.Caution(left_out.format(count=words.number(review.left_out)))
    without_bet = sum(hand.duel.bet is None for hand in review.hands)
    if 0 < without_bet < len(review.hands):
        mixed = _("Hands with no bet written, which count as a bet of 1: {count}.")
        yield doc.Caution(mixed.format(count=words.number(without_bet)))


def _chart(review: Review, height: int) -> doc.Chart:
    count = len(review.hands)
    kept = sorted({*range(0, count, 1 + count // _MOST_POINTS), count})
    lines = []
    for name, (label, _meaning) in _PARTS.items():
        sums = [0.0, *accumulate(hand.part(name) for hand in review.hands)]
        lines.append(doc.ChartLine(_(label), [(hands, sums[hands]) for hands in kept]))
    heights = [height for line in lines for _hands, height in line.points]
    ticks = round_ticks(min(heights), max(heights), most=5, least_step=0.01)
    places = 0 if ticks[1] - ticks[0] >= 1 else 2
    y_ticks = {tick: words.number(tick, places) for tick in ticks}
    title = _("The parts, added up hand by hand")
    return doc.Chart(title, (), counting_ticks(count), y_ticks, lines=lines, height=height)


def _mistakes(review: Review) -> Iterator[Block]:
    mistakes = review.mistakes(odds.NEAR)
    if not mistakes:
        yield doc.Heading(_("No decision of yours cost anything to speak of."), Tone.GOOD)
        return
    yield doc.Heading(_("Your costliest decisions"))
    yield doc.Bullets([_mistake(mistake) for mistake in mistakes[:_LISTED]])


def _mistake(mistake: Mistake) -> str:
    hand, decision = mistake.hand, mistake.decision
    text = _("Hand {number}, holding {cards} ({total}): “{taken}” cost {cost}; better “{best}”.")
    text = text.format(
        number=hand.number,
        cards=odds.ranks(decision.position.hand),
        total=decision.position.cards.total,
        taken=_(odds.CHOICES[decision.taken]),
        best=_(odds.CHOICES[decision.best]),
        cost=words.roughly(mistake.cost),
    )
    return placed(text, hand.source)


def _scope(review: Review) -> str:
    if review.are_marked:
        whose = _("These are the hands marked as yours.")
    else:
        whose = _("No hand is marked as yours, so these are all that were seen in order.")
    sentences = [whose, _("Side bets, fines and your own banks are not counted.")]
    if all(hand.duel.bet is None for hand in review.hands):
        sentences.append(_("No bets are written, so each counts as 1."))
    return " ".join(sentences)
