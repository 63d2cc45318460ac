"""The green cloth, and whatever lies on it."""

import math

from textual.strip import Strip
from textual.widget import Widget

from trainer.script.scenes import (
    CardsScene,
    ClothScene,
    DecksScene,
    DeckView,
    HandRow,
    SeatLine,
    TableScene,
)
from trainer.text.i18n import _
from trainer.text.words import card_name, number
from trainer.tui.widgets import cards, hands
from trainer.tui.widgets.canvas import Canvas
from trainer.tui.widgets.cards import CardSize
from trainer.tui.widgets.cloth import ALARM, CLOTH, GOLD, LABEL, STRONG
from trainer.tui.widgets.hands import Area

_GAP = 2
_CLOSEST = 4
"""The least pitch at which a corner such as 10♠ shows."""


class Felt(Widget):
    """Draws a scene of the table or of cards, as large as its room allows."""

    DEFAULT_CSS = """
    Felt {
        background: #12573a;
        border: round #c89b5a;
    }
    """

    def __init__(self, scene: ClothScene | None = None) -> None:
        super().__init__()
        self.scene = scene or CardsScene()
        self._drawn: tuple[object, list[Strip]] = (None, [])

    def show(self, scene: ClothScene) -> None:
        self.scene = scene
        self.refresh()

    def render_line(self, y: int) -> Strip:
        if self._drawn[0] != (key := (self.scene, self.size)):
            canvas = Canvas(*self.size, CLOTH)
            _draw(canvas, self.scene)
            self._drawn = key, canvas.strips()
        strips = self._drawn[1]
        return strips[y] if y < len(strips) else Strip.blank(self.size.width, CLOTH)


def _draw(canvas: Canvas, scene: ClothScene) -> None:
    match scene:
        case TableScene(close_up=True, deck_view=DeckView() as view):
            _draw_close_up(canvas, scene, view)
        case TableScene():
            _draw_table(canvas, scene)
        case CardsScene():
            _draw_spread(canvas, scene)
        case DecksScene():
            width = (canvas.width + _GAP) // len(scene.views)
            for place, view in enumerate(scene.views):
                hands.draw_hands(canvas, Area(place * width, 0, width - _GAP, canvas.height), view)


def _draw_close_up(canvas: Canvas, scene: TableScene, view: DeckView) -> None:
    """The two hands of cards take a third of the cloth, and the banker's hands the rest."""
    room = canvas.width // 3
    fitting = (
        size
        for size in cards.SIZES
        if 3 * (size.width + 1) <= room and 2 * (size.height + 1) <= canvas.height
    )
    size = next(fitting, cards.SIZES[-1])
    top, lower = _rows_of_hands(canvas, size)
    _draw_row(canvas, 1, top, room, size, scene.banker)
    _draw_row(canvas, 1, lower, room, size, scene.player)
    hands.draw_hands(canvas, Area(room + 2, 0, canvas.width - room - 2, canvas.height), view)


def _rows_of_hands(canvas: Canvas, size: CardSize) -> tuple[int, int]:
    """Where the banker's cards begin, and where the player's."""
    spare = max(0, canvas.height - 2 * (size.height + 1))
    top = (spare + 1) // 3
    return top, top + size.height + 1 + (spare + 2) // 3


def _draw_row(canvas: Canvas, x: int, y: int, room: int, size: CardSize, row: HandRow) -> None:
    canvas.put(x, y, row.label, STRONG)
    canvas.put(x + len(row.label) + 2, y, row.worth, GOLD)
    if not row.cards:
        cards.draw_frame(canvas, x, y + 1, size, cards.OUTLINE)
    cards.draw_hand(canvas, x, y + 1, room, size, row.cards)


def _table_width(size: CardSize) -> int:
    """Five cards of a hand, and four piles."""
    return 5 * (size.width + 1) + 4 * (size.width + 2)


def _draw_table(canvas: Canvas, scene: TableScene) -> None:
    fitting = (
        size
        for size in cards.SIZES
        if _table_width(size) <= canvas.width and 2 * (size.height + 1) <= canvas.height
    )
    size = next(fitting, cards.SIZES[-1])
    width = min(canvas.width - 1, _table_width(size))
    left, piles = (canvas.width - width + 1) // 2, 4 * (size.width + 2)
    right = left + width - piles
    top, lower = _rows_of_hands(canvas, size)

    _draw_row(canvas, left, top, right - left, size, scene.banker)
    _draw_row(canvas, left, lower, right - left, size, scene.player)
    _draw_piles(canvas, right + 1, top, size, scene)
    # The banker's hands take the place of the seats where there is no room for both.
    room = canvas.height - lower - (hands.FEWEST_ROWS if scene.deck_view else 0)
    free = lower
    seats_fit = len(scene.seats) <= room
    if seats_fit:
        first_row = lower + 1 if len(scene.seats) < room else lower
        for y, seat in enumerate(scene.seats, first_row):
            _draw_seat(canvas, right + 1, y, seat)
        free = first_row + len(scene.seats)
    for y, note in enumerate(scene.notes, lower):
        canvas.put(right + 1, y, note, LABEL if note.startswith(" ") else GOLD)
    if scene.deck_view:
        area = Area(right + 1, free, piles - 1, canvas.height - free)
        hands.draw_hands(canvas, area, scene.deck_view)
        # A card that flashes is named in the same corner.
        if not seats_fit and scene.purse is not None and not scene.deck_view.flash:
            canvas.put(right + 1, lower, f"{_('Purse')} {_money(scene.purse)}", LABEL)


def _draw_piles(canvas: Canvas, x: int, y: int, size: CardSize, scene: TableScene) -> None:
    deck = _("Deck {count}").format(count=scene.stock)
    if scene.bottom:
        deck = _("Held") if scene.held else _("Bottom")
    piles = (
        (deck, scene.bottom, True),
        (_("Marker"), scene.marker, False),
        (_("Out {count}").format(count=scene.discards), scene.top_discard, scene.discards > 0),
        (_("Knock!") if scene.knocked else _("Bank"), None, False),
    )
    for place, (label, card, has_back) in enumerate(piles[: 3 if scene.bank is None else 4]):
        at = x + place * (size.width + 2)
        is_urgent = (scene.held, False, False, scene.knocked)[place]
        canvas.centre(at, size.width, y, label, ALARM if is_urgent else LABEL)
        if card or has_back:
            cards.draw_card(canvas, at, y + 1, size, card)
        else:
            cards.draw_frame(canvas, at, y + 1, size, cards.OUTLINE)
    if scene.bank is None:
        return
    middle = y + 1 + size.height // 2
    chips = min(size.width - 2, math.ceil(math.log2(1 + scene.bank / 20)))
    canvas.centre(at, size.width, middle, _money(scene.bank), GOLD)
    canvas.centre(at, size.width, middle + 1, "●" * chips, GOLD)


def _draw_seat(canvas: Canvas, x: int, y: int, seat: SeatLine) -> None:
    style = STRONG if seat.active else LABEL
    canvas.put(x, y, f"{'▸' if seat.active else ' '}{seat.name:<9}{_money(seat.purse):>6}", style)
    for card in seat.cards[:1]:
        canvas.put(x + 17, y, card_name(card).center(3) if card else "╳╳╳", cards.ink(card))
    canvas.put(x + (21 if seat.cards else 17), y, seat.note, GOLD)


def _money(amount: int) -> str:
    return (
        number(amount) if amount < 100_000 else f"{amount:.1e}".replace("e+0", "e").replace("+", "")
    )


def _draw_spread(canvas: Canvas, scene: CardsScene) -> None:
    count, room = len(scene.cards), canvas.width - 2
    extra = 1 if scene.under else 0
    caption_rows = 2 if scene.caption else 0
    fitting = (
        size
        for size in cards.SIZES
        if count * (size.width + 1) <= room and size.height + extra + caption_rows <= canvas.height
    )
    size = next(fitting, cards.SIZES[-1])

    def rows_at(pitch: int) -> int:
        return math.ceil(count / max(1, 1 + (room - size.width) // pitch))

    rows = max(
        rows_at(_CLOSEST), min(rows_at(size.width - 1), canvas.height // (size.height + extra))
    )
    across = math.ceil(count / rows) if rows else 1
    height = rows * (size.height + extra)
    captioned = min(caption_rows, max(0, canvas.height - height))
    top = max(0, (canvas.height - height - captioned) // 2)
    if captioned:
        canvas.centre(0, canvas.width, top, scene.caption, STRONG)
    step = cards.pitch(across, room, size)
    left = (canvas.width - (across - 1) * step - size.width) // 2
    for place, card in enumerate(scene.cards):
        row, column = divmod(place, across)
        x, y = left + column * step, top + captioned + row * (size.height + extra)
        is_last = column == across - 1 or place == count - 1
        cards.draw_card(canvas, x, y, size, card, size.width if is_last else step)
        if scene.under:
            canvas.centre(x, min(step + 1, size.width), y + size.height, scene.under[place], GOLD)
