"""The moments at a table that told for or against its banker, and what each weighed."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from engine.game import events as ev
from engine.game.view import View
from engine.observer.observer import Weight
from trainer.presenter import tells
from trainer.presenter.tells import OpenDraw
from trainer.text import words
from trainer.text.document import Block, Grid, Paragraph, Tone
from trainer.text.i18n import _

MOST_LISTED = 9
_SLIGHT = math.log(1.15)
_STRONG = math.log(2)


class Moment(NamedTuple):
    hand: int
    what: str
    weight: Weight
    draw: OpenDraw | None = None
    remark: str = ""
    """On the user's call of this draw."""
    table: int = 0
    """From 1, where there are two."""

    @property
    def size(self) -> float:
        """How much it tells, either way."""
        return abs(math.log(self.weight.both)) if self.weight.both else math.inf


def describe(event: ev.Event, view: View) -> str:
    """What happened, where it may bear on the banker. The view has not seen the event yet."""
    match event:
        case ev.Dealt(purpose=ev.Purpose.DRAW, card=card) if card and (
            hand := view.hand(event.seat)
        ):
            form = _("He: {total} + {card} = {made}")
            if event.seat != view.banker:
                form = _("You: {total} + {card} = {made}")
            made = hand.with_card(card).total
            return form.format(total=hand.total, card=words.card_name(card), made=made)
        case ev.Stood() if event.seat == view.banker and (hand := view.hand(event.seat)):
            return _("He stands on {total}").format(total=hand.total)
        case ev.Looked() | ev.Shown() | ev.Discarded():
            return _("A first card")
    return ""


def listed(moments: Sequence[Moment]) -> list[Moment]:
    """Those that are worth a line, in the order of play."""
    worth_it = [place for place, one in enumerate(moments) if one.draw or one.size > _SLIGHT]
    heaviest = sorted(worth_it, key=lambda place: (not moments[place].remark, -moments[place].size))
    return [moments[place] for place in sorted(heaviest[:MOST_LISTED])]


def _what_it_says(weight: Weight) -> str:
    if weight.both == math.inf:
        return _("proof")
    if weight.both == 0:
        return _("fair")
    size = math.log(weight.both)
    if abs(size) < _SLIGHT:
        return "–"
    if size > 0:
        return _("crooked") if size >= _STRONG else _("a bit crooked")
    return _("fair") if -size >= _STRONG else _("rather fair")


def moments_page(moments: Sequence[Moment]) -> list[Block]:
    """Its rows are numbered as `listed` gives them."""
    shown = listed(moments)
    if not shown:
        return []
    where = _("Table") if shown[0].table else _("Hand")
    rows = [["", where, _("The draw"), _("Signs"), _("It looks"), _("It was")]]
    for key, moment in enumerate(shown, 1):
        draw = moment.draw
        is_held = draw is not None and draw.is_glide
        rows.append(
            [
                f"[{key}]" if draw else "",
                str(moment.table or moment.hand),
                moment.what,
                (", ".join(tells.sign_names(draw.handled)) or _("none")) if draw else "",
                _what_it_says(moment.weight),
                moment.remark or (_("glide") if is_held else ""),
            ]
        )
    tones = [Tone.PLAIN, *map(_tone, shown)]
    legend = _(
        "A draw looks crooked if it has signs, or suits the banker. One alone proves little."
    )
    return [Grid(rows, has_header=True, tones=tones), Paragraph(legend, Tone.ASIDE)]


def _tone(moment: Moment) -> Tone:
    if moment.size < _STRONG:
        return Tone.PLAIN
    return Tone.SUSPICIOUS if moment.weight.both > 1 else Tone.GOOD
