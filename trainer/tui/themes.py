"""The colours around the cloth."""

from rich.color import Color
from rich.terminal_theme import TerminalTheme
from textual.theme import Theme

THEMES = (
    Theme(
        "sdvig-dark",
        primary="#e0b65c",
        accent="#e0b65c",
        foreground="#e8e6dc",
        background="#0f1713",
        surface="#1a2620",
        panel="#22322a",
        success="#58c48a",
        error="#f0706a",
        variables={"block-cursor-background": "#1d6b49", "block-cursor-foreground": "#ffffff"},
    ),
    Theme(
        "sdvig-light",
        primary="#8a5a12",
        accent="#8a5a12",
        foreground="#1d2420",
        background="#f7f3e6",
        surface="#ece6d2",
        panel="#e0d8bf",
        success="#17714a",
        error="#b3261e",
        dark=False,
        variables={"block-cursor-background": "#1d6b49", "block-cursor-foreground": "#ffffff"},
    ),
)


def named_colours(theme: Theme) -> TerminalTheme:
    """What the reports' red, green, yellow and cyan look like on a screen."""
    ground, ink = theme.background, theme.foreground
    cool = "#6fb7c9" if theme.dark else "#1d6a80"
    names = (ground, theme.error, theme.success, theme.primary, cool, cool, cool, ink)
    colours = [Color.parse(name or "default").get_truecolor() for name in names]
    return TerminalTheme(colours[0], colours[-1], list(colours))
