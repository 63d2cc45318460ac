"""Makes keys mean the same on a Russian layout, on the keypad, and in every terminal."""

import re

from textual.binding import Binding
from textual.events import Key

_RUSSIAN = dict(zip("qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить", strict=True))
_LATIN = {russian: latin for latin, russian in _RUSSIAN.items()}
_KEYPAD = {"add": ("plus", "+"), "subtract": ("minus", "-"), "equal": ("equals_sign", "=")}
_SAME_WITH_SHIFT = {"space": " ", "enter": "\r", "backspace": None}
_MODIFIER_KEY = re.compile(
    r"(left|right)_(shift|control|alt|super|hyper|meta)|iso_level\d_shift|(caps|num)_lock"
)


def bind(
    keys: str,
    action: str,
    description: str = "",
    *,
    shown_as: str | None = None,
    priority: bool = False,
) -> Binding:
    """A binding for keys such as `q,escape`. Without a description it stays out of the footer."""
    names = keys.split(",")
    twins = [twin for key in names if key in _RUSSIAN for twin in (key, _RUSSIAN[key])]
    every = dict.fromkeys([*names, *twins, *(twin.upper() for twin in twins)])
    return Binding(
        ",".join(every), action, description, bool(description), shown_as, priority=priority
    )


def usual_form(event: Key) -> Key | None:
    """The key as a plain terminal reports it, where the kitty keyboard protocol tells more apart.

    None for a modifier that is pressed by itself, which a plain terminal does not report.
    """
    modifier, _plus, key = event.key.rpartition("+")
    if _MODIFIER_KEY.fullmatch(key):
        return None
    if modifier in ("", "shift") and key in _KEYPAD:
        return Key(*_KEYPAD[key])
    if modifier == "shift" and key in _SAME_WITH_SHIFT:
        return Key(key, _SAME_WITH_SHIFT[key])
    if modifier == "shift" and len(key) == 1 and key.isalpha():
        return Key(key.upper(), key.upper())
    if modifier == "ctrl" and key.lower() in _LATIN:
        return Key(f"ctrl+{_LATIN[key.lower()]}", None)
    return event


def pressed(event: Key) -> str:
    """The key's name, a letter being the lower-case Latin one in the same place."""
    if event.character in ("-", "+"):
        return event.character
    key = event.key.lower()
    return _LATIN.get(key, key)
