"""One table makes every letter key work on a Russian layout too."""

from textual.binding import Binding
from textual.events import Key

_RUSSIAN = dict(zip("qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить", strict=True))
_LATIN = {russian: latin for latin, russian in _RUSSIAN.items()}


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


def pressed(event: Key) -> str:
    """The key's name, a letter being the lower-case Latin one in the same place."""
    if event.character in ("-", "+"):
        return event.character
    key = event.key.lower()
    return _LATIN.get(key, key)
