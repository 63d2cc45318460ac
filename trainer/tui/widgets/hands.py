"""The deck in the banker's hand, from the side, at any size. Cards leave it to the left."""

from functools import lru_cache
from typing import NamedTuple

from engine.game.cards import Card
from trainer.script.scenes import DeckView, Pose
from trainer.text.i18n import _
from trainer.text.words import card_name
from trainer.tui.widgets import cards
from trainer.tui.widgets.canvas import Canvas
from trainer.tui.widgets.cloth import ALARM, GOLD, GREEN, LABEL, STRONG
from trainer.tui.widgets.pixels import Pixels, Point

FEWEST_ROWS = 6

# The picture is 60 units wide and 20 high.
_WIDTH, _HEIGHT = 60, 20
_FRONT, _LENGTH = 26, 25
"""Where the deck begins, and the length of a card."""
_TOP, _SECOND, _BOTTOM, _UNDER = 5, 9, 11, 13
"""The upper edges of the deck, of its last card but one and of its last; and its lower edge."""
_SLID = 5
_TILT, _PIVOT = 0.13, 50
_PULLED = {Pose.DRAW: 11, Pose.OUT: _LENGTH + 1}
_FINGERTIPS = {Pose.STALL: _FRONT + 3, Pose.DRAW: _FRONT - 5, Pose.OUT: 9, Pose.SQUARE: _FRONT - 2}
_FINGERTIP_AT_REST = 17
_POINTED_AT = {
    Pose.TILT: (_FRONT + 1, _UNDER - 2.5),
    Pose.SLIDE: (_FRONT + 1.5, _BOTTOM + 0.5),
    Pose.STALL: (_FRONT + 2, _UNDER + 3),
    Pose.SQUARE: (_FRONT, _UNDER),
}
_MOST_STRETCH = 1.6

_SKIN, _SHADED_SKIN, _SLEEVE = "#e8b48c", "#c68d66", "#2b3350"
_PAPER, _PAPER_EDGE, _BOTTOM_CARD, _SECOND_CARD = "#fbf7ea", "#c9c3ae", "#ffc933", "#6cc6f0"


class Area(NamedTuple):
    """A part of the canvas, in characters."""

    x: int
    y: int
    width: int
    height: int


def draw_hands(canvas: Canvas, area: Area, view: DeckView) -> None:
    """As large as the area allows. A view with a title keeps a line for it, and one for a sign."""
    inner = area
    if view.title:
        canvas.centre(area.x, area.width, area.y, view.title, STRONG)
        inner = area._replace(y=area.y + 1, height=area.height - 2)
    if min(inner.width, inner.height) < 1:
        return
    across, down = inner.width / _WIDTH, 2 * inner.height / _HEIGHT
    scale = min(across, _MOST_STRETCH * down), min(down, _MOST_STRETCH * across)
    width, rows = round(_WIDTH * scale[0]), round(_HEIGHT * scale[1] / 2)
    left, top = inner.x + (inner.width - width) // 2, inner.y + (inner.height - rows) // 2
    picture = _picture(view.pose, scale, is_open=view.bottom is not None, held=view.held)
    picture.draw(canvas, left, top, range(inner.x - left, width), rows, GREEN)

    def cell(point: Point) -> tuple[int, int]:
        return left + round(point[0] * scale[0]), top + int(point[1] * scale[1] / 2)

    for card, place in _names(view):
        canvas.put(*cell(place), f" {card_name(card)} ", cards.ink(card))
    if view.flash:
        _draw_flash(canvas, left, top, rows, view.flash)
    if view.sign:
        _point(canvas, area, cell(_POINTED_AT[view.pose]), top + rows, view.sign)


def _names(view: DeckView) -> list[tuple[Card, Point]]:
    """The cards that are known, each with the place of its name."""
    pulled = _PULLED.get(view.pose)
    names: list[tuple[Card, Point]] = []
    if view.dealt and pulled:
        names.append(
            (view.dealt, (_FRONT - pulled + (12 if view.pose is Pose.OUT else 4), _TOP + 2))
        )
    if view.bottom and (view.held or not pulled):
        names.append((view.bottom, (_PIVOT - 8, _BOTTOM + 1)))
    return names


def _draw_flash(canvas: Canvas, x: int, y: int, rows: int, card: Card) -> None:
    size = cards.SIZES[-1]
    if rows >= 3 * size.height:
        cards.draw_card(canvas, x + 1, y, size, card)
        canvas.put(x + size.width + 2, y, _("It flashes"), GOLD)
    else:
        canvas.put(x, y, _("It flashes"), LABEL)
        canvas.put(x + 1, y + 1, f" {card_name(card)} ", cards.ink(card))


def _point(canvas: Canvas, area: Area, at: tuple[int, int], row: int, text: str) -> None:
    """Write the text on the given row, with an arrow up to the cell."""
    column, tip = at
    for y in range(tip + 1, row):
        canvas.put(column, y, "▲" if y == tip + 1 else "│", ALARM)
    label = f" {text} "
    start = min(max(column - len(label) // 2, area.x), area.x + area.width - len(label))
    canvas.put(start, row, label, ALARM)


@lru_cache(maxsize=128)
def _picture(pose: Pose, scale: Point, *, is_open: bool, held: bool) -> Pixels:
    """Unless it `is_open`, nobody can tell which card is leaving, and the picture does not."""
    picture = Pixels(scale)
    is_slid = pose is Pose.SLIDE or (held and pose in (Pose.STALL, Pose.DRAW, Pose.OUT))
    slid, pulled = _SLID if is_slid else 0, _PULLED.get(pose, 0)
    _holding_hand(picture, slid)
    for layer in range(_TOP, _SECOND):
        colour = _PAPER_EDGE if layer % 2 == 0 else _PAPER
        picture.box((_FRONT, layer), (_FRONT + _LENGTH, layer + 1), colour)
    _card(picture, _SECOND, 0, _PAPER)
    if held:
        _card(picture, _SECOND, -pulled, _SECOND_CARD)
        _card(picture, _BOTTOM, slid, _BOTTOM_CARD)
    else:
        _card(picture, _BOTTOM, slid, _PAPER_EDGE if is_open else _BOTTOM_CARD)
        _card(picture, _BOTTOM, slid - pulled, _BOTTOM_CARD)
    picture.stroke((55, 4.4), (41, 3.3), 1.7, _SKIN)
    if pose is Pose.TILT:
        picture.lift(_TILT, _PIVOT)
    _drawing_hand(picture, pose)
    return picture


def _card(picture: Pixels, top: float, shift: float, colour: str) -> None:
    picture.box((_FRONT + shift, top), (_FRONT + _LENGTH + shift, top + _BOTTOM - _SECOND), colour)


def _holding_hand(picture: Pixels, slid: float) -> None:
    """Its palm is behind the deck, and its fingertips are under it."""
    picture.stroke((36, 18), (54, 17), 1.8, _SHADED_SKIN)
    picture.stroke((55, 6.5), (54.5, 15), 3.6, _SHADED_SKIN)
    for place in (34.5, 39.5, 44.5, 49.5):
        picture.stroke((place + 1, 17.3), (place + slid / 2, _UNDER + 1.6), 1.7, _SKIN)
    picture.box((58.2, 4), (_WIDTH, 17), _SLEEVE)


def _drawing_hand(picture: Pixels, pose: Pose) -> None:
    tip = _FINGERTIPS.get(pose, _FINGERTIP_AT_REST)
    palm = tip - 13
    picture.stroke((-20, 17), (palm, 15), 2.8, _SHADED_SKIN)
    picture.box((-20, 12), (palm - 4, _HEIGHT), _SLEEVE)
    picture.stroke((palm - 1, 14), (palm + 2, 15.5), 3.6, _SHADED_SKIN)
    if pose is Pose.SQUARE:
        picture.stroke((palm + 3, 15), (tip, 12), 1.7, _SKIN)
        picture.stroke((tip, 12), (tip, _TOP + 0.5), 1.7, _SKIN)
        return
    picture.stroke((palm + 3, 16.5), (tip - 1, _UNDER + 1.6), 1.7, _SKIN)
    thumb = (tip - 4, _SECOND - 0.5) if pose in _PULLED else (tip - 6, _SECOND + 1)
    picture.stroke((palm, 12.3), thumb, 1.7, _SKIN)
