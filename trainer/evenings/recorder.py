"""Takes down a real game, a key at a time."""

from collections.abc import Callable
from dataclasses import replace

from engine.game.cards import Card, MaybeCard
from engine.game.rules import Variants
from engine.records.names import distinct_names, name_key
from engine.records.record import Amount, Cut, Duel, Entry, NewBanker, Round, Shuffle, Up
from trainer.evenings import hand_questions
from trainer.evenings.cursor import Cursor
from trainer.evenings.log_file import HandLogFile
from trainer.evenings.names import Renames, ask_for_a_name, start_of_play
from trainer.evenings.pasting import ReadPasted, checked, pasted_notice
from trainer.evenings.turns import TurnKeeper
from trainer.evenings.typed_hand import Side, TypedHand
from trainer.script.beats import Option, Say, Script, ask
from trainer.text import words
from trainer.text.i18n import _

_NAMES_OFFERED = 9


class Recorder:
    """Holds the hand that is being typed, and writes each finished one to the file.

    A method that may have to ask or say something is a script. If the file cannot be written, it
    raises what HandLogFile does, and the hand stays.
    """

    def __init__(self, log_file: HandLogFile, variants: Variants, renames: Renames) -> None:
        self.cursor, self._renames = Cursor(log_file, variants), renames
        last = next((e for e in reversed(log_file.entries) if type(e) is Duel and e.dealt), None)
        self.is_bankers_only = isinstance(last, Duel) and not last.player
        self.hand = self._new_hand()
        self.waiting_hand = self.hand
        """While an earlier line is picked: the hand that was being typed at the end."""
        self.wanted: type[Cut | Up] | None = None
        """The line that the next card makes, if it is no card of the hand."""
        self.turns = TurnKeeper(self.cursor)
        self.known_names: list[str] = []
        """The bankers of earlier evenings."""
        self._own_bet: Amount | None = None

    @property
    def log_file(self) -> HandLogFile:
        return self.cursor.log_file

    # The hand

    def card(self, card: MaybeCard) -> Script[None]:
        if card and self._begins_my_turn():
            self._mark_as_mine()
        hand, cursor = self.hand.with_card(card), self.cursor
        if card and not (yield from self._fits_the_deck(card, hand.duel, self.hand.duel)):
            return
        kept = yield from hand_questions.about_a_card(
            self.hand, hand, may_begin_the_next=cursor.mode == "add"
        )
        if kept:
            self.hand = kept
        elif (yield from self.finish()):
            yield from self.card(card)

    def snapshot(self) -> Callable[[], None]:
        """A function that restores the present state, after one key that enters a card."""
        hand, wanted, mode, entries = self.hand, self.wanted, self.cursor.mode, self.cursor.entries

        def restore() -> None:
            if self.cursor.entries != entries:
                self.log_file.undo()
            self.hand, self.wanted, self.cursor.mode = hand, wanted, mode

        return restore

    def other_side(self) -> None:
        self.hand = self.hand.other_side()

    def toggle_mine(self) -> Script[None]:
        if self.hand.duel.mine:
            self.hand = self.hand.marked(mine=False, bet=None)
        elif (yield from self.turns.before_an_own_hand()):
            self._mark_as_mine()

    def toggle_dark(self) -> None:
        self.hand = self.hand.marked(dark=not self.hand.duel.dark)

    def toggle_bankers_only(self) -> None:
        self.is_bankers_only = not self.is_bankers_only
        if not self.hand.has_cards:
            self.hand = self._new_hand()

    def ask_for_bet(self) -> Script[None]:
        self.hand = yield from hand_questions.for_the_bet(self.hand)

    def throw_in(self) -> Script[None]:
        if self.hand.duel.banker:
            yield Say(_("The banker has played, so the player did not throw in."))
        elif not self.is_bankers_only or self.hand.has_cards or self.turns.turn():
            self.hand = self.hand.thrown_in()
            yield from self.finish()

    def finish(self) -> Script[bool]:
        """Write the hand. False if the user, when asked about it, wants to go on typing."""
        while fault := self.hand.fault:
            self.hand = yield from hand_questions.about_the_ending(self.hand, fault)
            if self.hand.fault is fault:
                return False
        if not self.hand.has_cards:
            return True
        if not self.hand.duel.mine:
            is_mine = yield from self.turns.is_it_mine()
            if is_mine is None:
                return False
            if is_mine:
                self._mark_as_mine()
        self.cursor.write(self.hand.finished())
        if self.hand.duel.mine:
            self._own_bet = self.hand.duel.bet
        self.drop_hand()
        return True

    def undo(self) -> Script[None]:
        """Take back the last card, or if the hand has none, the last change to the file."""
        is_picking = self.cursor.mode == "pick"
        if self.hand != self._new_hand() and not is_picking:
            self.hand = self.hand.without_last_card() if self.hand.has_cards else self._new_hand()
        elif self.cursor.mode in ("correct", "insert"):
            return
        elif not (undone := self.log_file.undo()):
            yield Say(_("Nothing more can be undone. Press ↑ to mend an earlier hand."))
        elif is_picking:
            self.move(0)
        elif isinstance(undone.entry, Duel) and undone.entry.dealt:
            self.hand = TypedHand.reopened(undone.entry)

    # The lines between hands

    def shuffle(self) -> Script[None]:
        if (yield from self._is_between_hands()):
            place = self.cursor.place
            if self.cursor.entries[place - 1 : place] != (Shuffle(),):
                self.cursor.write(Shuffle())

    def new_round(self) -> Script[None]:
        if (yield from self._is_between_hands()) and (yield from self.turns.before_a_new_round()):
            self.cursor.write(Round())

    def want_card(self, kind: type[Cut | Up]) -> Script[None]:
        if (yield from self._is_between_hands()):
            self.wanted = kind

    def wanted_card(self, card: Card | None) -> Script[None]:
        """None gives up."""
        kind, self.wanted = self.wanted, None
        if kind and card and (yield from self._fits_the_deck(card, kind(card), Duel(()))):
            self.cursor.write(kind(card))
        elif self.cursor.mode == "correct":
            self.move(0)

    def new_banker(self) -> Script[None]:
        if (yield from self._is_between_hands()):
            yield from self._name_the_banker()

    def paste(self, text: str, read: ReadPasted) -> Script[None]:
        pasted = read(text, self.cursor.blank_duel().variants, self.cursor.banker())
        if kept := (yield from checked(pasted, self.cursor)):
            self.cursor.write_before(*self._renames.applied_to(kept).entries)
            yield from map(Say, [pasted_notice(kept), *self._renames.notices(kept.entries)])

    # Earlier lines

    def move(self, steps: int) -> None:
        if self.cursor.mode == "add":
            self.waiting_hand = self.hand
        self.cursor.move(steps)
        self.hand = self.waiting_hand if self.cursor.mode == "add" else self._new_hand()

    def correct(self) -> Script[None]:
        entry = self.cursor.picked
        if not isinstance(entry, Duel | NewBanker | Cut | Up):
            yield Say(_("This line can only be removed."))
            return
        self.cursor.mode = "correct"
        if isinstance(entry, Duel):
            self.hand = TypedHand.reopened(entry)
        elif isinstance(entry, NewBanker):
            yield from self._name_the_banker(entry.name or "")
        else:
            self.wanted = type(entry)

    def insert(self) -> None:
        self.cursor.mode = "insert"

    def remove(self) -> Script[None]:
        self.cursor.remove()
        self.move(0)
        yield Say(_("Removed. u brings it back."))

    def stop_editing(self) -> None:
        """From a correction go back to picking, and from picking to the end of the log."""
        self.move(len(self.cursor.entries) if self.cursor.mode == "pick" else 0)

    def has_unsaved_cards(self) -> bool:
        if self.cursor.mode == "correct" and self.hand.finished() == self.cursor.picked:
            return False
        return self.hand.has_cards

    def drop_hand(self) -> None:
        self.hand = self._new_hand()

    def _new_hand(self) -> TypedHand:
        side: Side = "banker" if self.is_bankers_only else "player"
        return TypedHand(self.cursor.blank_duel(), side)

    def _is_between_hands(self) -> Script[bool]:
        if self.cursor.mode == "add":
            return (yield from self.finish())
        if self.cursor.mode == "insert" and not self.hand.has_cards:
            return True
        yield Say(_("Finish this hand first."))
        return False

    def _fits_the_deck(self, card: Card, entry: Entry, without_it: Entry) -> Script[bool]:
        """Whether the deck still holds the card, or the user says that it came all the same."""
        while self.cursor.impossible_cards(entry) > self.cursor.impossible_cards(without_it):
            answer = yield from hand_questions.about_a_fifth_card(card, self.cursor, self.hand)
            if answer != "shuffled":
                return answer == "keep"
        return True

    def _name_the_banker(self, typed: str = "") -> Script[None]:
        cursor = self.cursor
        tonight = [entry.name for entry in cursor.entries if type(entry) is NewBanker]
        known = distinct_names([*tonight, *self.known_names])[:_NAMES_OFFERED]
        if not (name := (yield from ask_for_a_name(_("Who banks?"), typed, known))):
            if cursor.mode == "correct":
                self.move(0)
            return
        yield from map(Say, self._renames.notices([NewBanker(name)]))
        banker = NewBanker(self._renames.name_for(name))
        if cursor.mode != "add":
            cursor.write(banker)
            return
        if not tonight and (hands := cursor.hands_before(cursor.place)):
            text = _("Did {name} deal the {hands} so far?")
            answer = yield from ask(
                text.format(name=words.plain(banker.name), hands=words.hands(hands)),
                Option("all", _("Yes"), "y"),
                Option("now", _("No, he begins now"), "n"),
            )
            if answer == "all":
                self.log_file.insert(start_of_play(cursor.entries), banker)
            if answer != "now":
                return
        is_another = name_key(cursor.banker()) != name_key(banker.name)
        if is_another and (yield from self.turns.before_a_new_round()):
            cursor.write(banker, Shuffle())

    def _begins_my_turn(self) -> bool:
        """Only a player's own hand begins with his cards face up."""
        if self.cursor.mode != "add" or self.hand.has_cards or self.hand.side != "player":
            return False
        turn = self.turns.turn()
        return bool(turn and turn.is_mine) and not self.hand.duel.player_unordered

    def _mark_as_mine(self) -> None:
        """Your own hand begins with your last bet, and with your own cards."""
        bet = self.hand.duel.bet
        self.hand = self.hand.marked(mine=True, bet=self._own_bet if bet is None else bet)
        if not self.hand.has_cards:
            self.hand = replace(self.hand, side="player")
