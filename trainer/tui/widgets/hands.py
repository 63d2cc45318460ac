"""The deck in the banker's hand, from the side. Cards leave it to the left."""

from rich.style import Style

from engine.game.cards import Card
from trainer.script.scenes import Pose
from trainer.text.words import card_name
from trainer.tui.widgets.canvas import Canvas
from trainer.tui.widgets.cards import ink

HEIGHT = 4
_DECK, _CARD, _HAND = Style.parse("#fbf7ea"), Style.parse("bold #ffd766"), Style.parse("#e8b48c")
_POSES = {
    Pose.REST: (
        "            ▄▄▄▄▄▄▄▄▄▄▄▄▄▄ ",
        "            ██████████████ ",
        "            ━━━━━━━━━━━━━━ ",
        "               ╰┴┴┴┴╯      ",
    ),
    Pose.TILT: (
        "            ████▄▄▄▄▄      ",
        "            ━━━━▀▀▀▀▀█████ ",
        "                ━━━━━━━━━━ ",
        "               ╰┴┴┴┴╯      ",
    ),
    Pose.SLIDE: (
        "            ▄▄▄▄▄▄▄▄▄▄▄▄▄▄   ",
        "            ██████████████   ",
        "              ━━━━━━━━━━━━━━ ",
        "                 ╰┴┴┴┴╯      ",
    ),
    Pose.STALL: (
        "            ▄▄▄▄▄▄▄▄▄▄▄▄▄▄ ",
        "            ██████████████ ",
        "          ⊃ ━━━━━━━━━━━━━━ ",
        "               ╰┴┴┴┴╯      ",
    ),
    Pose.DRAW: (
        "            ▄▄▄▄▄▄▄▄▄▄▄▄▄▄ ",
        "            ██████████████ ",
        "      ⊃━━━━━━━━━━━━━━━━━━━ ",
        "               ╰┴┴┴┴╯      ",
    ),
    Pose.OUT: (
        "            ▄▄▄▄▄▄▄▄▄▄▄▄▄▄ ",
        "            ██████████████ ",
        "⊃━━━━━━━━━  ━━━━━━━━━━━━━━ ",
        "               ╰┴┴┴┴╯      ",
    ),
    Pose.SQUARE: (
        "           ╭▄▄▄▄▄▄▄▄▄▄▄▄▄▄╮",
        "           ┤██████████████├",
        "           ╰━━━━━━━━━━━━━━╯",
        "               ╰┴┴┴┴╯      ",
    ),
}


def draw_hands(canvas: Canvas, x: int, y: int, pose: Pose, flash: Card | None) -> None:
    for row, line in enumerate(_POSES[pose]):
        for place, character in enumerate(line):
            style = _DECK if character in "▄█▀" else _CARD if character == "━" else _HAND
            canvas.put(x + place, y + row, character, style)
    if flash:
        canvas.put(x + 7, y + HEIGHT - 1, f" {card_name(flash)} ", ink(flash))
