"""Named styles of the glide at several rates, and their likelihood ratios hand by hand."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.detect.evidence import Choice, Method, Singles, smoothed_log
from engine.detect.hands.batch import FAIR_SHARE, OWN, HandBatch, Scope, Steps
from engine.detect.hands.glide_filter import hidden_draws_charge, shared_filter
from engine.detect.hands.rates import fitting_rates, highest_rate_left
from engine.detect.verdict import RateLeft
from engine.game.glide import Role, Style, careful, greedy, marked
from engine.game.hand import Softness
from engine.odds.hands import Floats, Ints
from engine.odds.holds import hold_table
from engine.odds.shrewd import Shrewd
from engine.odds.totals import TOTALS


class Family(NamedTuple):
    """One style, as far as it shows in one scope, with the prior weight of each rate."""

    name: str
    style: Style
    scope: Scope
    weight: float
    rates: Mapping[float, float]


_RATES = {0.08: 0.02, 0.15: 0.05, 0.25: 0.22, 0.35: 0.09, 0.5: 0.27, 0.75: 0.06, 1: 0.29}
_CAREFUL_RATES = {0.15: 0.04, 0.3: 0.08, 0.5: 0.15, 0.75: 0.13, 1: 0.6}
_FEW_RATES = {0.2: 0.25, 0.5: 0.4, 1: 0.35}
_SHREWD_RATES = {0.05: 0.02, 0.1: 0.14, 0.25: 0.24, 0.5: 0.25, 0.75: 0.08, 1: 0.27}
_MARGINS = {0: 0.16, **{step / 20: 0.08 for step in range(1, 10)}, 0.5: 0.12}

KNOWN = (
    Family("greedy", greedy, Scope.BOTH_SIDES, 0.59, _RATES),
    Family("careful", careful, Scope.BANKER, 0.33, _CAREFUL_RATES),
    Family("marked", marked, Scope.BOTH_SIDES, 0.03, _FEW_RATES),
    Family("greedy", greedy, Scope.BANKER, 0.03, _FEW_RATES),
    Family("greedy", greedy, Scope.FROM_THIRD_CARD, 0.012, _FEW_RATES),
    Family("careful", careful, Scope.FROM_THIRD_CARD, 0.008, _FEW_RATES),
)
SHREWD = (
    *(
        Family(name, Shrewd(margin, blind), Scope.BOTH_SIDES, 0.495 * weight, _SHREWD_RATES)
        for name, blind in (("shrewd", False), ("shrewd-blind", True))
        for margin, weight in _MARGINS.items()
    ),
    Family("shrewd", Shrewd(0.2), Scope.BANKER, 0.01, _FEW_RATES),
)


class GlideGrid:
    """A hypothesis for each family and rate. It gives their factors, and the rates that fit."""

    def __init__(self, families: tuple[Family, ...], deck: int) -> None:
        self._families = families
        pairs = [(n, rate) for n, family in enumerate(families) for rate in family.rates]
        self._family = np.array([n for n, _rate in pairs])
        self.rates = np.array([rate for _n, rate in pairs], dtype=float)
        self.scopes = np.array([families[n].scope for n in self._family], dtype=int)
        self.weights = np.array([families[n].weight * families[n].rates[r] for n, r in pairs])
        self._styles, self._deck = tuple((f.style, f.scope) for f in families), deck
        self._players_rates = np.where(self.scopes == Scope.BANKER, 0, self.rates)
        self._fits = np.zeros(len(pairs))
        """The log likelihood ratios so far, with nothing charged for hidden draws."""

    def log_ratios(self, batch: HandBatch, followed: Ints) -> Floats:
        """The log factors by hand and followed hypothesis. Call it once for each batch."""
        glide = shared_filter(batch)
        family, situations = self._family[followed], _situations(glide.steps)
        # Few situations ever arise, so the table is worked out once for each.
        situations, of_step = np.unique(situations, return_inverse=True)
        tables = _every_hold_table if glide.steps.has_variable_aces else _hold_tables
        holds, stays = tables(self._styles, self._deck)
        table = holds[situations].take(family, axis=2)
        table *= self.rates[followed].astype(np.float32)
        table += stays[situations].take(family, axis=1)[:, None]
        ratios = glide.ratios(table, of_step)
        logs = smoothed_log(ratios, FAIR_SHARE)
        self._fits[followed] += logs.sum(axis=0)
        if not (batch.hidden_players_draws.any() or batch.hidden_bankers_draws.any()):
            return logs
        charge = hidden_draws_charge(batch, self._players_rates[followed], self.rates[followed])
        return smoothed_log(ratios * charge, FAIR_SHARE)

    def method(self, best: int, choice: Choice, fits: Floats | None = None) -> Method:
        """Describe hypothesis `best`. `fits`, if given, replaces the whole record's log ratios."""
        family, alike = self._families[self._family[best]], self._family == self._family[best]
        fits = self._fits if fits is None else fits
        rates = fitting_rates(self.rates[alike], fits[alike])
        return Method(family.name, rates, style=family.style, choice=choice)

    def place_of(self, style: Style, rate: float) -> int:
        """The hypothesis of that rate, in the first family of that style."""
        family = next(n for n, family in enumerate(self._families) if family.style is style)
        return int(np.flatnonzero((self._family == family) & (self.rates == rate))[0])

    def rates_left(self, scopes: set[Scope]) -> Iterator[RateLeft]:
        """For each style, from the first of its families that has one of these scopes."""
        styles: set[Style] = set()
        for number, family in enumerate(self._families):
            if family.scope in scopes and family.style not in styles:
                styles.add(family.style)
                alike = self._family == number
                rates, fits = self.rates[alike], self._fits[alike]
                by_rate = dict(zip(rates.tolist(), fits.tolist(), strict=True))
                yield RateLeft(family.name, family.style, highest_rate_left(rates, fits), by_rate)


# The rows of a hold table: the player's two roles by total, the banker's second card and his later
# ones by total and rival, and one row for his first card.
_OWN_ROWS = 2 * TOTALS
_FIRST_CARD_ROW = _OWN_ROWS + 2 * TOTALS**2


def _situations(steps: Steps) -> Ints:
    """Each step's row of the hold tables, which lie one after another by softness."""
    draw = np.where(steps.place == 1, 0, 1)
    own = _OWN_ROWS + (draw * TOTALS + steps.total) * TOTALS + steps.rival
    players = steps.role * TOTALS + steps.total
    rows = np.where(steps.role < OWN, players, np.where(steps.role == OWN, own, _FIRST_CARD_ROW))
    return rows + steps.softness * (_FIRST_CARD_ROW + 1)


_Styles = tuple[tuple[Style, Scope], ...]


@cache
def _every_hold_table(styles: _Styles, deck: int) -> tuple[Singles, Singles]:
    holds, stays = zip(
        *(_hold_tables(styles, deck, softness) for softness in Softness), strict=True
    )
    return np.concatenate(holds), np.concatenate(stays)


@cache
def _hold_tables(
    styles: _Styles, deck: int, softness: Softness = Softness.FIXED
) -> tuple[Singles, Singles]:
    """By situation, rank and style: 1 where the banker wants to hold the card.

    And by situation and style: 1 where the card is not taken for a draw from the bottom.
    """
    ranks = hold_table(greedy, Role.OWN, deck).shape[2]
    holds = np.zeros((_FIRST_CARD_ROW + 1, ranks, len(styles)), dtype=np.float32)
    stays = np.zeros((_FIRST_CARD_ROW + 1, len(styles)), dtype=np.float32)
    stays[_FIRST_CARD_ROW] = 1
    for column, (style, scope) in enumerate(styles):
        second, later, own = (hold_table(style, role, deck, softness) for role in Role)
        own = own.reshape(-1, ranks)
        holds[:_FIRST_CARD_ROW, :, column] = np.concatenate([second[:, 0], later[:, 0], own, own])
        if scope is Scope.BANKER:
            holds[:_OWN_ROWS, :, column] = 0
        if scope is Scope.FROM_THIRD_CARD:
            for rows in (slice(TOTALS), slice(_OWN_ROWS, _OWN_ROWS + TOTALS**2)):
                holds[rows, :, column], stays[rows, column] = 0, 1
    return holds, stays
