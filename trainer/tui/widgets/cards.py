"""Draws playing cards."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.style import Style

from engine.game.cards import MaybeCard, Suit
from trainer.text.words import card_name, rank_name
from trainer.tui.widgets.canvas import Canvas

_PAPER = "#fbf7ea"
_BLACK, _RED = Style.parse(f"#16181d on {_PAPER}"), Style.parse(f"#c41e2f on {_PAPER}")
_EDGE = Style.parse(f"#b9b3a0 on {_PAPER}")
_BACK = Style.parse("#e3b7b0 on #7d1f2b")
OUTLINE = Style.parse("#4f9673")
_BOLD = Style(bold=True)

_GLYPHS = {
    "2": ("╺━┓", "┏━┛", "┗━╸"),
    "3": ("╺━┓", " ━┫", "╺━┛"),
    "4": ("╻ ╻", "┗━┫", "  ╹"),
    "5": ("┏━╸", "┗━┓", "╺━┛"),
    "6": ("┏━╸", "┣━┓", "┗━┛"),
    "7": ("╺━┓", "  ┃", "  ╹"),
    "8": ("┏━┓", "┣━┫", "┗━┛"),
    "9": ("┏━┓", "┗━┫", "╺━┛"),
    "10": ("┓ ┏━┓", "┃ ┃ ┃", "┻ ┗━┛"),
    "J": (" ╺┓", "  ┃", "┗━┛"),
    "Q": ("┏━┓", "┃┓┃", "┗┻┛"),
    "K": ("╻┏ ", "┣┻┓", "╹ ╹"),
    "A": ("┏━┓", "┣━┫", "╹ ╹"),
    "В": ("┏┓ ", "┣┻┓", "┗━┛"),
    "Д": (" ┏━┓ ", " ┃ ┃ ", "┏┻━┻┓"),
    "К": ("╻┏ ", "┣┻┓", "╹ ╹"),
    "Т": ("━┳━", " ┃ ", " ╹ "),
}


class CardSize(NamedTuple):
    width: int
    height: int


SIZES = (CardSize(13, 9), CardSize(11, 7), CardSize(7, 5))


def _enlarged(glyph: Sequence[str]) -> list[str]:
    """Twice the size, by continuing every stroke that leads right or down."""
    gap = 2 if len(glyph[0]) == 3 else 1
    rows = []
    for row in glyph:
        rows.append("".join(c + ("━" if c in "━┏┗┣┳┻╺" else " ") * gap for c in row)[:-gap])
        rows.append((" " * gap).join("┃" if c in "┃┏┓┣┫┳╻" else " " for c in row))
    return rows[:-1]


def ink(card: MaybeCard) -> Style:
    if card is None:
        return _BACK
    return _RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else _BLACK


def draw_frame(
    canvas: Canvas, x: int, y: int, size: CardSize, style: Style, fill: str = " "
) -> None:
    inner = size.width - 2
    canvas.put(x, y, f"╭{'─' * inner}╮", style)
    for row in range(1, size.height - 1):
        canvas.put(x, y + row, f"│{fill * inner}│", style)
    canvas.put(x, y + size.height - 1, f"╰{'─' * inner}╯", style)


def draw_card(
    canvas: Canvas, x: int, y: int, size: CardSize, card: MaybeCard, in_view: int = 99
) -> None:
    """`in_view` is how many of its columns the next card will leave in view."""
    if card is None:
        draw_frame(canvas, x, y, size, _BACK, "╳")
        return
    style, name = ink(card) + _BOLD, card_name(card)
    draw_frame(canvas, x, y, size, _EDGE)
    if in_view >= size.width - 1:
        glyph = _GLYPHS[rank_name(card.rank)]
        rows = _enlarged(glyph) if size == SIZES[0] else glyph
        top = y + (size.height - len(rows)) // 2
        for row, strokes in enumerate(rows):
            canvas.centre(x, size.width, top + row, strokes, ink(card))
    else:
        canvas.centre(x + 1, in_view - 1, y + size.height // 2, card.suit or "", style)
    # The smallest card has room for its corner marks only in the edge.
    inset = 1 if size.height > 5 else 0
    canvas.put(x + 1, y + inset, name, style)
    corner = name if inset else card.suit or ""
    canvas.put(x + size.width - 1 - len(corner), y + size.height - 1 - inset, corner, style)


def pitch(count: int, room: int, size: CardSize) -> int:
    """How far apart cards lie. They overlap when they must, with their corners showing."""
    return max(1, min(size.width + 1, (room - size.width) // max(1, count - 1)))


def draw_hand(
    canvas: Canvas, x: int, y: int, room: int, size: CardSize, cards: Sequence[MaybeCard]
) -> None:
    step = pitch(len(cards), room, size)
    for place, card in enumerate(cards):
        draw_card(
            canvas, x + place * step, y, size, card, step if place < len(cards) - 1 else size.width
        )
