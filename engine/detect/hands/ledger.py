"""Follows a hand log entry by entry, and decides from the past alone which hands are weighed."""

from dataclasses import dataclass

from engine.detect.hands.batch import HandBatch, HandFacts
from engine.detect.hands.copies import CopyCheck
from engine.detect.hands.step_builder import StepBuilder
from engine.detect.hands.turns import TurnCheck
from engine.detect.hands.writing.suits import SuitOrder
from engine.detect.verdict import Contents, Stretch
from engine.game.cards import ranks_of
from engine.records.card_counter import Impossible
from engine.records.legality import Illegal, Play, RuleCheck, ends_the_turn
from engine.records.notes import Note, Remark
from engine.records.record import Duel, Entry, NewFile, Shuffle
from engine.records.soundness import RunningSoundness

_RARE = 25
"""Hidden hands are rare while there is at most one for so many that are written in order."""
_GRACE = 20
"""The first hidden hand is judged as if so many more had been written in order."""
_USUAL_DRAWS = 2
"""A hidden hand is charged for at least so many draws, however few cards are written."""
_LONG_COPY = 5
_LONGEST_STRETCH, _A_BANK = 64, 32
"""The most hands in a stretch, where the evening is known and where it is not."""
_MANY_BRACES = 10


@dataclass(slots=True)
class _OrderCount:
    """How often one kind of hand has been written in full and in order."""

    in_order: int = 0
    hidden: int = 0

    @property
    def is_seldom_hidden(self) -> bool:
        return self.hidden * _RARE <= self.in_order + _GRACE

    def count(self, *, in_order: bool) -> None:
        if in_order:
            self.in_order += 1
        else:
            self.hidden += 1


class HandLedger:
    """Turns the entries of a hand log into batches, and keeps the log's contents and faults.

    `take_batch` gives the hands that `see` has taken since the last batch.
    """

    def __init__(self, deck: int, decks: int) -> None:
        self._deck, self._decks = deck, decks
        self._steps, self._rules = StepBuilder(deck, decks), RuleCheck(deck)
        self.impossible: list[Impossible] = self._steps.count.impossible
        self.illegal: list[Illegal] = self._rules.illegal
        self.soundness = RunningSoundness()
        self._copies, self.suit_order = CopyCheck(), SuitOrder()
        self._own, self._others, self._bankers = _OrderCount(), _OrderCount(), _OrderCount()
        self._facts: list[HandFacts] = []
        self._plays: list[Play] = []

        self.turns = TurnCheck()
        self.stretches: list[Stretch] = []
        self._evening: object = None
        self.duels: list[Duel] = []
        self.sources: list[str] = []
        """The file of each duel, where several are judged as one."""
        self.files = [""]
        """The names of those files, after one for hands that come before any."""
        self._shuffles = self._unseen = self._with_unseen = self._with_braces = self._mine = 0
        self._weighed_in_full = 0
        self._is_miscounted = False
        """An impossible card has come since the shuffle, so the unseen cards are not known."""
        self._copy_run: list[Duel] = []
        self._copied: dict[str, list[Duel]] = {}

    def see(self, entry: Entry) -> None:
        if self._rules.may_be_marker and not _excuses_the_marker(entry):
            self.soundness.count_fault()
        if isinstance(entry, Duel):
            self._see_duel(entry)
            return
        if isinstance(entry, NewFile):
            self.files.append(entry.source)
            self.soundness.begin_file()
            self._own, self._others, self._bankers = _OrderCount(), _OrderCount(), _OrderCount()
        if isinstance(entry, Shuffle):
            self._shuffles += 1
            self._is_miscounted = False
        impossible = len(self.impossible)
        self.turns.see_mark(entry)
        self._rules.see_mark(entry)
        self._steps.see_mark(entry)
        self._count_cards(len(entry.dealt), impossible)

    def take_batch(self) -> HandBatch:
        steps, discards = self._steps.take()
        batch = HandBatch.from_rows(self._facts, steps, self._plays, discards)
        self._facts, self._plays = [], []
        return batch

    def may_be_in_doubt(self) -> bool:
        return self._rules.may_be_marker or self.soundness.may_be_in_doubt()

    def contents(self) -> Contents:
        count = self._steps.count
        return Contents(
            kind="hands",
            deck=self._deck,
            decks=self._decks,
            shuffles=self._shuffles,
            hands=len(self.duels),
            ranks=dict.fromkeys(ranks_of(self._deck), 0) | count.ranks,
            unseen=self._unseen,
            has_suits=bool(count.ranks) and count.has_only_suits,
            judged=self._weighed_in_full,
            mine=self._mine,
            missed=self.turns.missed,
        )

    def notes(self) -> list[Note]:
        notes = [
            Note(Remark.HANDS_COPIED, _lines(duels), len(duels), source=source)
            for source, duels in self._copied.items()
        ]
        if not self.turns.adds_up:
            notes.append(Note(Remark.TURNS_DO_NOT_ADD_UP))
        if self._with_unseen:
            notes.append(Note(Remark.CARDS_UNSEEN, number=self._with_unseen))
        if self._with_braces >= _MANY_BRACES and self._others.in_order and not self._mine:
            notes.append(Note(Remark.OWN_HANDS_UNMARKED))
        return notes

    def _see_duel(self, duel: Duel) -> None:
        play = Play.of(duel)
        players = self._own if duel.mine else self._others
        may_weigh = not (self._is_miscounted or self._copies.is_copying or duel.is_missed)
        # Other players' hands are weighed once one of them has been written in order.
        is_order_expected = duel.mine or players.in_order > 0 or self._opens_in_order(duel)
        weighs_player = may_weigh and is_order_expected and players.is_seldom_hidden
        weighs_banker = may_weigh and self._bankers.is_seldom_hidden

        unseen_players, unseen_bankers = play.player.count(None), play.banker.count(None)
        is_player_in_order = bool(duel.player) and not (unseen_players or duel.player_unordered)
        is_banker_hidden = _is_bankers_hand_hidden(duel, play)
        if not duel.is_missed:
            players.count(in_order=is_player_in_order)
        if duel.banker:
            self._bankers.count(in_order=not is_banker_hidden)

        hidden_players = hidden_bankers = 0
        if weighs_banker and is_banker_hidden:
            hidden_bankers = max(len(duel.banker) - 1, _USUAL_DRAWS)
        if weighs_player and (hidden_bankers or not is_player_in_order):
            hidden_players = max(len(duel.player) - 1, _USUAL_DRAWS)

        fault = self._rules.see_duel(duel, play)
        impossible = len(self.impossible)
        self._steps.see_duel(
            duel,
            weighs_player=weighs_player and not (fault or hidden_players),
            weighs_banker=weighs_banker and not (fault or hidden_bankers),
        )
        seen = len(duel.player) + len(duel.banker) - unseen_players - unseen_bankers
        self._count_cards(seen, impossible)
        if self._is_miscounted:
            self._steps.forget_duel()
        if fault or self._is_miscounted:
            hidden_players = hidden_bankers = 0
        elif weighs_player and weighs_banker and not hidden_players:
            self._weighed_in_full += 1

        self.soundness.count_hand(play)
        if fault and not self._rules.may_be_marker:
            self.soundness.count_fault()
        turn = self.turns.see_duel(duel)
        self._facts.append(
            HandFacts(
                hidden_players_draws=hidden_players,
                hidden_bankers_draws=hidden_bankers,
                weighs_player=weighs_player and is_player_in_order,
                weighs_banker=weighs_banker and not is_banker_hidden,
                repeats=self._see_copy(duel, play, seen),
                is_sound=self.soundness.is_sound(),
                file=len(self.files) - 1,
                stretch=self._stretch(),
                mine=duel.mine,
                cents=int(100 * (duel.bet or 0)),
                seat=duel.seat or 0,
                is_missed=duel.is_missed,
                keeps_turns=turn.keeps_turns,
                thousandths_held_back=round(1000 * turn.held_back),
                is_victims=turn.is_victims,
                may_be_victims=turn.may_be_victims,
            )
        )
        self._plays.append(play)
        self._count_duel(duel, unseen_players + unseen_bankers)

    def _stretch(self) -> int:
        """The number of the next hand's stretch, which that hand may begin."""
        setting, last, hand = self.turns.setting, self.stretches[-1:], len(self.duels) + 1
        marks = setting.file, setting.evening, setting.day
        is_new, is_known = marks != self._evening, any(marks)
        if is_new or hand - last[0].first_hand == (_LONGEST_STRETCH if is_known else _A_BANK):
            name = str(setting.day or self.files[-1])
            self.stretches.append(Stretch(hand, name, goes_on=is_known and not is_new))
            self._evening = marks
        return len(self.stretches) - 1

    def _opens_in_order(self, duel: Duel) -> bool:
        """Whether this is the record's first hand, and its player's cards are written in order.

        Braces or a blank in the first hand show how the record is kept, whatever cards came.
        """
        return not self.duels and bool(duel.player) and not duel.player_unordered

    def _count_cards(self, seen: int, impossible_before: int) -> None:
        impossible = len(self.impossible) - impossible_before
        self.soundness.count_cards(seen, impossible)
        if impossible > 0:
            self._is_miscounted = True

    def _see_copy(self, duel: Duel, play: Play, seen: int) -> bool:
        """Note any long copied passage. Returns whether the hand repeats the one before it."""
        was_copying = self._copies.is_copying
        repeats = self._copies.see((play.player, play.banker), seen)
        if not (was_copying and self._copies.is_copying):
            self._copy_run = []
            return repeats
        self._copy_run.append(duel)
        if len(self._copy_run) == _LONG_COPY:
            self._copied.setdefault(self.files[-1], []).extend(self._copy_run)
        elif len(self._copy_run) > _LONG_COPY:
            self._copied.setdefault(self.files[-1], []).append(duel)
        return repeats

    def _count_duel(self, duel: Duel, unseen: int) -> None:
        self.duels.append(duel)
        if len(self.duels) <= SuitOrder.SAMPLE:
            self.suit_order.see(duel)
        self.sources.append(self.files[-1])
        self._shuffles = self._shuffles or 1
        self._unseen += unseen
        if unseen:
            self._with_unseen += 1
        if duel.player_unordered:
            self._with_braces += 1
        if duel.mine:
            self._mine += 1


def _excuses_the_marker(entry: Entry) -> bool:
    """Whether the entry is the shuffle that must follow a duel cut short by the marker."""
    return isinstance(entry, Shuffle) and not isinstance(entry, NewFile)


def _is_bankers_hand_hidden(duel: Duel, play: Play) -> bool:
    """One `?` among the banker's cards is a card that the writer missed, and hides no hand."""
    if play.banker == (None,):
        # If the duel ended before his turn, the card stayed face down.
        is_known = bool(play.player) and None not in play.player
        return is_known and not ends_the_turn(play.player, play.variants)
    return duel.banker_unordered or play.banker.count(None) > 1


def _lines(duels: list[Duel]) -> tuple[int, ...]:
    return tuple(duel.line for duel in duels if duel.line)
