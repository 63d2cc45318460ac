"""Keeps the unseen cards of a hand log, and turns the cards that are weighed into Steps."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from engine.detect.hands.batch import (
    BANKERS_FIRST,
    LATER,
    NOT_KNOWN,
    OWN,
    PLAYERS_FIRST,
    SECOND,
    Steps,
    columns,
)
from engine.detect.hands.hidden_hands import HiddenHands
from engine.game.cards import Card, MaybeCard, Rank, Suit, new_deck, ranks_of
from engine.game.hand import DARK_SIX_POINTS, TWENTY_ONE, Softness
from engine.odds.hands import Bools, Floats, Ints, count_all_points
from engine.odds.values import UNKNOWN_RIVAL
from engine.records.card_counter import CardCounter
from engine.records.record import Duel, Entry, Round, Shuffle

_LONGEST_DISCARD = 104
_CARDS: tuple[MaybeCard, ...] = (None, *(Card(r, s) for r in Rank for s in (None, *Suit)))
_CODES = {card: code for code, card in enumerate(_CARDS)}
_POINTS = np.array([card.rank.points if card else 0 for card in _CARDS])
_IS_ACE = np.array([card is not None and card.rank is Rank.ACE for card in _CARDS])


class _Side(NamedTuple):
    """The player's cards in one duel, or the banker's, and how things stood before them."""

    cards: int
    is_weighed: bool
    claimed: int
    """The place of a card that had been taken out as held or up, or NOT_KNOWN."""
    is_dark: bool
    ace_may_be_one: bool
    is_first_open: bool
    """The first card lay face up while the player chose, so it may have swayed him."""
    is_fresh_deal: bool
    by_card: bool
    gone: int
    discard: int
    duels_dealt: int


class StepBuilder:
    """Lists the cards of a hand log as they come, and works out a whole batch's Steps at once.

    The banker's first card is weighed after the player's draws, since it shows only if the player
    stands.
    """

    def __init__(self, deck: int, decks: int) -> None:
        self._deck = deck
        self.count = CardCounter(deck, decks)
        ranks = {rank: place for place, rank in enumerate(ranks_of(deck))}
        numbers = {card: place for place, card in enumerate(new_deck(deck)) if decks == 1}
        self._ranks = np.array([ranks.get(c.rank, NOT_KNOWN) if c else NOT_KNOWN for c in _CARDS])
        self._numbers = np.array([numbers.get(c, NOT_KNOWN) if c else NOT_KNOWN for c in _CARDS])

        self._hidden = HiddenHands(deck)
        self._is_fresh_deal = False
        """Since an opening deal there has been no shuffle, at which a first card may be swapped."""
        self._duels_dealt = 0
        self._discard: list[int] = []
        self._discards: list[list[int]] = [[]]
        self._last_draw = _CODES[None]
        """The last draw before this batch, if it was weighed and no shuffle has followed."""
        self._sides: list[_Side] = []
        self._codes: list[int] = []
        self._left: list[int] = []
        self._weights: list[Floats] = []

    def see_mark(self, entry: Entry) -> None:
        if isinstance(entry, Shuffle):
            if self._discard:
                self._discards.append(self._discard[-_LONGEST_DISCARD:])
            self._discard, self._is_fresh_deal, self._duels_dealt = [], False, 0
            self._hidden.clear()
        elif isinstance(entry, Round):
            self._is_fresh_deal = True
        self.count.see(entry)

    def see_duel(self, duel: Duel, *, weighs_player: bool, weighs_banker: bool) -> None:
        self._see_side(duel, bankers=False, is_weighed=weighs_player)
        if duel.player and not (any(duel.player) or duel.dark or duel.marker):
            left = list(self.count.stock.left.values())
            self._hidden.add(
                len(duel.player),
                left,
                Softness.at_first(duel.variants),
                is_bust=not any(duel.banker),
            )
        self._see_side(duel, bankers=True, is_weighed=weighs_banker)
        self._duels_dealt += 1

    def forget_duel(self) -> None:
        """Withdraw the last duel from the weighing."""
        self._sides[-2:] = [side._replace(is_weighed=False) for side in self._sides[-2:]]

    def take(self) -> tuple[Steps, Ints]:
        """The steps since the last call, and the discards that they point to."""
        steps, discards = self._steps(), self._discard_table()
        self._sides, self._codes, self._left, self._weights = [], [], [], []
        self._discards = self._discards[-1:]
        return steps, discards

    def _see_side(self, duel: Duel, *, bankers: bool, is_weighed: bool) -> None:
        count = self.count
        cards = duel.banker if bankers else duel.player
        stock, codes = count.stock, [_CODES[card] for card in cards]
        by_card, gone = stock.has_only_suits, stock.gone
        self._left.extend(stock.left.values())
        claimed = count.take_hand(duel, bankers=bankers)
        self._sides.append(
            _Side(
                len(cards),
                is_weighed,
                NOT_KNOWN if claimed is None else claimed,
                duel.dark and not bankers,
                duel.variants.ace_may_be_one,
                duel.variants.open_card and bankers,
                self._is_fresh_deal,
                by_card,
                gone,
                len(self._discards) - 1,
                self._duels_dealt,
            )
        )
        self._codes += codes
        is_unordered = duel.banker_unordered if bankers else duel.player_unordered
        self._discard += [_CODES[None]] * len(codes) if is_unordered else codes
        self._weights.append(self._hidden.weights)

    def _steps(self) -> Steps:
        sides = columns(self._sides, _Side._fields)
        codes = np.array(self._codes, dtype=int)
        side = np.repeat(np.arange(len(self._sides)), sides["cards"])
        starts = np.cumsum(sides["cards"]) - sides["cards"]
        place, is_bankers = np.arange(len(codes)) - starts[side], side % 2 == 1

        def sum_before(values: Ints | Bools) -> Ints:
            """For each card: the sum over the cards before it on its side."""
            sums = np.cumsum(values, axis=0, dtype=np.int64) - values
            before: Ints = sums - sums[starts[side]]
            return before

        rank, card, is_unseen = self._ranks[codes], self._numbers[codes], codes == _CODES[None]
        is_taken = (rank != NOT_KNOWN) & (place != sides["claimed"][side])
        left = np.fromiter(self._left, int, len(self._left)).reshape(len(self._sides), -1)[side]
        left -= sum_before(is_taken[:, None] & (rank[:, None] == np.arange(left.shape[1])))
        bits = np.where(is_taken & (card != NOT_KNOWN), 1 << np.maximum(card, 0), 0)
        by_card = (sides["by_card"][side] > 0) & (sum_before(is_taken & (bits == 0)) == 0)
        points = np.where(
            (sides["is_dark"][side] > 0) & (place == 0), DARK_SIX_POINTS, _POINTS[codes]
        )

        may_be_one, is_ace = sides["ace_may_be_one"] > 0, _IS_ACE[codes]
        total, softness = count_all_points(sum_before(points), sum_before(is_ace), may_be_one[side])
        scores = _scores(side, points, is_ace, sides)

        first_role = np.where(is_bankers, BANKERS_FIRST, PLAYERS_FIRST)
        draw_role = np.where(is_bankers, OWN, np.where(place == 1, SECOND, LATER))
        is_known = (sides["is_weighed"][side] > 0) & (sum_before(is_unseen) == 0)
        may_be_first = is_taken & (is_bankers | (sides["is_fresh_deal"][side] > 0))
        may_be_first &= sides["is_first_open"][side] == 0
        is_step = is_known & np.where(place == 0, may_be_first, is_taken | is_unseen)
        # The last card of a deck is no surprise to anyone.
        is_step &= left.sum(axis=1) > 1
        last = self._draws_before(np.where(is_known, codes, _CODES[None]), place, side, sides)
        return Steps(
            hand=side // 2,
            role=np.where(place == 0, first_role, draw_role),
            place=place,
            total=total,
            softness=softness,
            rival=np.where(is_bankers, scores[side - 1], 0),
            rank=rank,
            card=np.where(by_card, card, NOT_KNOWN),
            gone=sides["gone"][side] | sum_before(bits),
            last_rank=self._ranks[last],
            last_card=self._numbers[last],
            discard=sides["discard"][side],
            duels_dealt=sides["duels_dealt"][side],
            left=left.astype(float),
            weights=np.concatenate(self._weights).reshape(len(self._sides), -1)[side],
        ).where(is_step)

    def _draws_before(self, codes: Ints, place: Ints, side: Ints, sides: dict[str, Ints]) -> Ints:
        """For each draw: the code of the draw before it since the shuffle."""
        draws = np.flatnonzero(place > 0)
        draw_codes = np.append(self._last_draw, codes[draws])
        piles = np.concatenate([[0], sides["discard"][side[draws]], [len(self._discards) - 1]])
        draw_codes[np.diff(piles) > 0] = _CODES[None]
        before = np.full(len(codes), _CODES[None])
        before[draws] = draw_codes[:-1]
        self._last_draw = int(draw_codes[-1])
        return before

    def _discard_table(self) -> Ints:
        lengths = np.array([len(pile) for pile in self._discards])
        codes = np.full((len(lengths), lengths.max()), _CODES[None])
        codes[np.arange(lengths.max()) < lengths[:, None]] = list(chain(*self._discards))
        return np.stack([self._ranks[codes], self._numbers[codes]], axis=2)


def _scores(side: Ints, points: Ints, is_ace: Bools, sides: dict[str, Ints]) -> Ints:
    """By side: its score, as `Steps.rival` gives it."""
    cards = sides["cards"]
    sums = np.bincount(side, points, len(cards)).astype(int)
    aces = np.bincount(side, is_ace, len(cards)).astype(int)
    totals, _softness = count_all_points(sums, aces, sides["ace_may_be_one"] > 0)
    is_golden = (cards == 2) & (sums > TWENTY_ONE) & (sides["is_dark"] == 0)
    has_unseen = np.bincount(side, points == 0, len(cards)) > 0
    scores = np.where(is_golden, TWENTY_ONE, totals)
    return np.where(has_unseen | (cards == 0), UNKNOWN_RIVAL, scores)
