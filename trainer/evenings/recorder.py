"""Takes down a real game, a key at a time."""

import re
from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from functools import partial

from engine.game.cards import Card, MaybeCard
from engine.game.rules import Variants
from engine.records.legality import Fault
from engine.records.record import Amount, Cut, Duel, Entry, NewBanker, Record, Round, Shuffle, Up
from trainer.evenings.banker_question import BankerQuestion
from trainer.evenings.cursor import Cursor
from trainer.evenings.log_file import HandLogFile
from trainer.evenings.names import Renames
from trainer.evenings.pasting import ReadPasted, as_talk, doubt_about_pasted, pasted_notice
from trainer.evenings.queries import (
    AnyQuery,
    Callback,
    CardQuery,
    KeyedAnswer,
    Query,
    TextQuery,
    nothing,
)
from trainer.evenings.turns import TurnKeeper
from trainer.evenings.typed_hand import Side, TypedHand
from trainer.report.doubts import fault_text
from trainer.text import reading, words
from trainer.text.i18n import _

_AMOUNT = re.compile(r"[0-9]{1,12}(\.[0-9]{1,2})?")


class Recorder:
    """Holds the hand that is being typed, and writes each finished one to the file.

    If the file cannot be written, a method raises what HandLogFile does, and the hand stays.
    """

    def __init__(self, log_file: HandLogFile, variants: Variants, renames: Renames) -> None:
        self.cursor, self._renames = Cursor(log_file, variants), renames
        last = next((e for e in reversed(log_file.entries) if type(e) is Duel and e.dealt), None)
        self.is_bankers_only = isinstance(last, Duel) and not last.player
        self.hand = self._new_hand()
        self.waiting_hand = self.hand
        """While an earlier line is picked: the hand that was being typed at the end."""
        self.query: AnyQuery | None = None
        self.notices: list[str] = []
        """For the screen to show, and clear."""
        self.turns = TurnKeeper(self.cursor, self._ask)
        self.banker_question = BankerQuestion(self.cursor, renames, self._ask, self.notices)
        self._own_bet: Amount | None = None
        self.take_back_the_ace: Callback | None = None
        """Set for one key after a 1, which is an ace unless a 0 follows."""

    @property
    def log_file(self) -> HandLogFile:
        return self.cursor.log_file

    # The hand

    def card(self, card: MaybeCard) -> None:
        if card and self._begins_my_turn():
            self._mark_as_mine()
        hand, cursor = self.hand.with_card(card), self.cursor
        if card and cursor.impossible_cards(hand.duel) > cursor.impossible_cards(self.hand.duel):
            self._query_the_card(card, partial(self._take, hand, card), partial(self.card, card))
        else:
            self._take(hand, card)

    def snapshot(self) -> Callback:
        """A function that restores the present state, after one key that enters a card."""
        hand, query, mode, entries = self.hand, self.query, self.cursor.mode, self.cursor.entries

        def restore() -> None:
            if self.cursor.entries != entries:
                self.log_file.undo()
            self.hand, self.query, self.cursor.mode = hand, query, mode

        return restore

    def other_side(self) -> None:
        self.hand = self.hand.other_side()

    def toggle_mine(self) -> None:
        if self.hand.duel.mine:
            self.hand = self.hand.marked(mine=False, bet=None)
        else:
            self.turns.before_an_own_hand(self._mark_as_mine)

    def toggle_dark(self) -> None:
        self.hand = self.hand.marked(dark=not self.hand.duel.dark)

    def toggle_bankers_only(self) -> None:
        self.is_bankers_only = not self.is_bankers_only
        if not self.hand.has_cards:
            self.hand = self._new_hand()

    def ask_for_bet(self) -> None:
        self.query = TextQuery(_("The bet:"), self._set_bet, is_amount=True)

    def throw_in(self) -> None:
        if self.hand.duel.banker:
            self.notices.append(_("The banker has played, so the player did not throw in."))
        elif not self.is_bankers_only or self.hand.has_cards or self.turns.turn():
            self.hand = self.hand.thrown_in()
            self.finish()

    def finish(self, then: Callback = nothing) -> None:
        """Write the hand, unless it breaks the rules and the user has to be asked first."""
        hand = self.hand
        if hand.fault:
            self._query_the_ending(hand.fault, then)
        elif not hand.has_cards:
            then()
        elif hand.duel.mine:
            self._write_the_hand(then)
        else:
            as_mine = partial(self._mark_as_mine, partial(self._write_the_hand, then))
            self.turns.before_anothers_hand(partial(self._write_the_hand, then), as_mine)

    def undo(self) -> None:
        """Take back the last card, or if the hand has none, the last change to the file."""
        is_picking = self.cursor.mode == "pick"
        if self.hand != self._new_hand() and not is_picking:
            self.hand = self.hand.without_last_card() if self.hand.has_cards else self._new_hand()
        elif self.cursor.mode in ("correct", "insert"):
            return
        elif not (undone := self.log_file.undo()):
            self.notices.append(_("Nothing more can be undone. Press ↑ to mend an earlier hand."))
        elif is_picking:
            self.move(0)
        elif isinstance(undone.entry, Duel) and undone.entry.dealt:
            self.hand = TypedHand.reopened(undone.entry)

    # The lines between hands

    def shuffle(self) -> None:
        self._after_the_hand(self._write_a_shuffle)

    def new_round(self) -> None:
        write = partial(self.cursor.write, Round())
        self._after_the_hand(partial(self.turns.before_a_new_round, write))

    def ask_for_card(self, kind: type[Cut | Up]) -> None:
        self._after_the_hand(partial(self._ask_for_card, kind))

    def ask_for_banker(self) -> None:
        self._after_the_hand(self._ask_for_name)

    def paste(self, text: str, read: ReadPasted) -> None:
        pasted = read(text, self.cursor.blank_duel().variants, self.cursor.banker())
        if not pasted.unread:
            self._paste(pasted)
            return
        answers = [
            KeyedAnswer("y", _("It did"), partial(self._paste, pasted)),
            KeyedAnswer("n", _("It is only talk"), partial(self._paste, as_talk(pasted))),
            KeyedAnswer("u", _("Leave them out")),
        ]
        self.query = Query(reading.unread_line(pasted.unread[0]), answers)

    def _paste(self, pasted: Record) -> None:
        def write() -> None:
            self.cursor.write_before(*self._renames.applied_to(pasted).entries)
            self.notices += [pasted_notice(pasted), *self._renames.notices(pasted.entries)]

        if doubt := doubt_about_pasted(pasted, self.cursor):
            answers = [
                KeyedAnswer("u", _("Leave them out")),
                KeyedAnswer("y", _("Keep it so"), write),
            ]
            self.query = Query(doubt, answers)
        else:
            write()

    # Earlier lines

    def move(self, steps: int) -> None:
        if self.cursor.mode == "add":
            self.waiting_hand = self.hand
        self.cursor.move(steps)
        self.hand = self.waiting_hand if self.cursor.mode == "add" else self._new_hand()

    def correct(self) -> None:
        entry = self.cursor.picked
        if not isinstance(entry, Duel | NewBanker | Cut | Up):
            self.notices.append(_("This line can only be removed."))
            return
        self.cursor.mode = "correct"
        if isinstance(entry, Duel):
            self.hand = TypedHand.reopened(entry)
        elif isinstance(entry, NewBanker):
            self._ask_for_name(entry.name or "")
        else:
            self._ask_for_card(type(entry))

    def insert(self) -> None:
        self.cursor.mode = "insert"

    def remove(self) -> None:
        self.cursor.remove()
        self.move(0)
        self.notices.append(_("Removed. u brings it back."))

    def stop_editing(self) -> None:
        """From a correction go back to picking, and from picking to the end of the log."""
        self.move(len(self.cursor.entries) if self.cursor.mode == "pick" else 0)

    def close_query(self) -> None:
        self.query = None
        if self.cursor.mode == "correct" and not isinstance(self.cursor.picked, Duel):
            self.move(0)

    def has_unsaved_cards(self) -> bool:
        if self.cursor.mode == "correct" and self.hand.finished() == self.cursor.picked:
            return False
        return self.hand.has_cards

    def drop_hand(self) -> None:
        self.hand = self._new_hand()

    def _new_hand(self) -> TypedHand:
        side: Side = "banker" if self.is_bankers_only else "player"
        return TypedHand(self.cursor.blank_duel(), side)

    def _after_the_hand(self, action: Callback) -> None:
        if self.cursor.mode == "add":
            self.finish(action)
        elif self.cursor.mode == "insert" and not self.hand.has_cards:
            action()
        else:
            self.notices.append(_("Finish this hand first."))

    def _write_a_shuffle(self) -> None:
        place = self.cursor.place
        if self.cursor.entries[place - 1 : place] != (Shuffle(),):
            self.cursor.write(Shuffle())

    def _write_the_hand(self, then: Callback) -> None:
        self.cursor.write(self.hand.finished())
        if self.hand.duel.mine:
            self._own_bet = self.hand.duel.bet
        self.hand = self._new_hand()
        then()

    def _begins_my_turn(self) -> bool:
        """Only a player's own hand begins with his cards face up."""
        if self.cursor.mode != "add" or self.hand.has_cards or self.hand.side != "player":
            return False
        turn = self.turns.turn()
        return bool(turn and turn.is_mine) and not self.hand.duel.player_unordered

    def _mark_as_mine(self, then: Callback = nothing) -> None:
        """Your own hand begins with your last bet, and with your own cards."""
        bet = self.hand.duel.bet
        self.hand = self.hand.marked(mine=True, bet=self._own_bet if bet is None else bet)
        if not self.hand.has_cards:
            self.hand = replace(self.hand, side="player")
        then()

    def _ask(self, query: AnyQuery) -> None:
        self.query = query

    def _take(self, hand: TypedHand, card: MaybeCard) -> None:
        fault = hand.fault
        if fault in (Fault.BANKER_DOES_NOT_ANSWER, self.hand.fault):
            fault = None
        if not (fault or self.hand.is_a_high_draw):
            self.hand = hand
            return
        answers = [KeyedAnswer("u", _("A slip"))]
        if fault is Fault.BANKER_DRAWS_AGAINST_BUST:
            hidden = hand.marked(hidden_bust=True)
            answers.append(KeyedAnswer("h", _("He hid his bust"), partial(self._set_hand, hidden)))
        if self.cursor.mode == "add":
            begin_next = partial(self.finish, partial(self.card, card))
            answers.append(KeyedAnswer("enter", _("It begins the next hand"), begin_next))
        accept = partial(self._set_hand, replace(hand, accepted=fault or hand.accepted))
        answers.append(KeyedAnswer("y", _("It really happened"), accept))
        if fault:
            text = _against_the_rules(hand.duel, fault)
        else:
            text = _("{hand} — the banker draws on 18 or more?").format(hand=words.duel(hand.duel))
        self.query = Query(text, answers)

    def _set_hand(self, hand: TypedHand) -> None:
        self.hand = hand

    def _query_the_card(self, card: Card, insist: Callback, again: Callback) -> None:
        def after_a_shuffle() -> None:
            self.cursor.write_before(Shuffle())
            again()

        answers = [KeyedAnswer("u", _("A slip")), KeyedAnswer("y", _("It really came"), insist)]
        text = _("{card} again? With the later hands, that makes five before the next shuffle.")
        if not self.cursor.count(self.hand.duel).stock.holds(card):
            text = _("{card} again? All four have shown since the shuffle.")
            if self.cursor.since_shuffle():
                answers.insert(1, KeyedAnswer("s", _("I missed a shuffle"), after_a_shuffle))
        self.query = Query(text.format(card=words.card_name(card)), answers)

    def _query_the_ending(self, fault: Fault, then: Callback) -> None:
        def finish_as(hand: TypedHand) -> Callback:
            def finish() -> None:
                self.hand = hand
                self.finish(then)

            return finish

        hand = self.hand
        answers = [KeyedAnswer("u", _("Go on typing"))]
        if fault is Fault.BANKER_DOES_NOT_ANSWER:
            to_the_banker = partial(self._set_hand, replace(hand, side="banker"))
            answers = [
                KeyedAnswer("space", _("Type his cards"), to_the_banker),
                KeyedAnswer("x", _("I missed them"), finish_as(hand.marked(banker=(None,)))),
                KeyedAnswer("c", _("The marker came"), finish_as(hand.marked(marker=True))),
            ]
        answers.append(KeyedAnswer("y", _("Keep it so"), finish_as(replace(hand, accepted=fault))))
        self.query = Query(_against_the_rules(hand.duel, fault), answers)

    def _ask_for_card(self, kind: Callable[[Card], Entry]) -> None:
        def accept(card: Card) -> None:
            write = partial(self.cursor.write, kind(card))
            before = self.cursor.impossible_cards(Duel(()))
            if self.cursor.impossible_cards(kind(card)) > before:
                self._query_the_card(card, write, partial(accept, card))
            else:
                write()

        is_cut = kind is Cut
        text = _("Which card is the marker?") if is_cut else _("Which is the banker's open card?")
        self.query = CardQuery(text, accept)

    def _set_bet(self, typed: str) -> None:
        typed = typed.replace(",", ".").rstrip(".")
        if typed and not _AMOUNT.fullmatch(typed):
            self.notices.append(_("A bet is a number such as 50 or 2.50."))
            self.ask_for_bet()
        elif typed:
            self.hand = self.hand.marked(bet=Decimal(typed) if "." in typed else int(typed))
        else:
            self.hand = self.hand.marked(bet=None)

    def _ask_for_name(self, typed: str = "") -> None:
        self.banker_question.ask(self.turns.before_a_new_round, typed)


def _against_the_rules(duel: Duel, fault: Fault) -> str:
    return f"{words.duel(duel)} — {fault_text(fault, with_advice=False)}?"
