"""Parts from which a style of glide can be made: for each kind of draw, when a card is held back.

Each part has a share of the money. Those that would hurt the banker have little.
"""

from collections.abc import Iterable

from engine.game.glide import Role, Spot, Style
from engine.game.hand import TWENTY_ONE

_PLAYED_WEAK = 12


def never(spot: Spot, bottom: int) -> bool:
    return False


def _cards(low: int, high: int) -> Style:
    return lambda spot, bottom: low <= bottom <= high


def _making(low: int, high: int) -> Style:
    return lambda spot, bottom: low <= spot.total + bottom <= high


def _unless(part: Style) -> Style:
    return lambda spot, bottom: not part(spot, bottom)


def _at_risk(part: Style) -> Style:
    return lambda spot, bottom: spot.total >= _PLAYED_WEAK and part(spot, bottom)


def _bust_or(part: Style) -> Style:
    return lambda spot, bottom: spot.total + bottom > TWENTY_ONE or part(spot, bottom)


def _beaten(spot: Spot, bottom: int) -> bool:
    return spot.total + bottom < spot.rival


def _share(share: float, parts: Iterable[Style]) -> dict[Style, float]:
    parts = list(parts)
    return dict.fromkeys(parts, share / len(parts))


_GOOD_TOTALS = [_making(low, TWENTY_ONE) for low in (17, 19, 20, 21)]
_HIGH = [_cards(low, 11) for low in (7, 8, 9, 10, 11)]
_LOW = [_cards(2, high) for high in (3, 4, 6, 7, 8)]
_MIDDLE = [_cards(6, 8), _cards(7, 9), _cards(10, 10)]
_STIFF = _making(12, 16)

PARTS: dict[Role, dict[Style, float]] = {
    Role.SECOND: {never: 0.42}
    | _share(0.28, _HIGH)
    | _share(0.14, _GOOD_TOTALS)
    | _share(0.04, [_unless(_STIFF)])
    | _share(0.08, _LOW[1:4])
    | _share(0.04, _MIDDLE),
    Role.LATER: {never: 0.42}
    | _share(0.22, _LOW)
    | _share(0.11, _GOOD_TOTALS)
    | _share(0.12, [_making(0, TWENTY_ONE), _at_risk(_making(0, TWENTY_ONE))])
    | _share(0.09, _HIGH[1:])
    | _share(0.03, _MIDDLE)
    | _share(0.01, [_bust_or(never)]),
    Role.OWN: {never: 0.3}
    | _share(0.17, [_bust_or(never)])
    | _share(0.1, [_bust_or(_making(12, high)) for high in (16, 17, 18)])
    | _share(0.04, [_STIFF, _making(13, 17)])
    | _share(0.12, map(_unless, _GOOD_TOTALS))
    | _share(0.03, [_at_risk(_unless(good)) for good in _GOOD_TOTALS[1:3]])
    | _share(0.03, [_bust_or(_making(17, high)) for high in (17, 18)])
    | _share(0.04, [_bust_or(_beaten), _bust_or(lambda s, b: s.total + b >= 17 and _beaten(s, b))])
    | _share(0.04, [_at_risk(high) for high in _HIGH[:4]])
    | _share(0.06, _LOW[1:])
    | _share(0.04, _HIGH[1:])
    | _share(0.02, _MIDDLE)
    | _share(0.01, _GOOD_TOTALS[:1]),
}
