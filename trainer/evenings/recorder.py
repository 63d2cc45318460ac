"""Takes down a real game, a key at a time."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from engine.game.cards import BY_POINTS, OCHKO_DECK, Card, MaybeCard
from engine.game.hand import Hand
from engine.records.card_counter import CardCounter
from engine.records.errors import MAX_HAND
from engine.records.record import Cut, Duel, Entry, Record, Round, Shuffle, Up
from trainer.evenings.log_file import HandLogFile
from trainer.report import odds
from trainer.script.scenes import HandRow, TableScene
from trainer.text import words
from trainer.text.i18n import _
from trainer.text.words import worth

Place = Literal["player", "banker", "cut", "up"]
_SHOWN = 5


class Recorder:
    """Holds the hand that is being typed, and writes each finished one to the file.

    If the file cannot be written, a method raises what HandLogFile does, and changes nothing.
    """

    def __init__(self, log_file: HandLogFile) -> None:
        self.log_file = log_file
        self.duel = Duel(())
        self.place: Place = "player"
        """Where the next card goes."""
        self.queried: Card | None = None
        """A card that the deck cannot hold, waiting for the user's word."""

    def record(self) -> Record:
        return Record(tuple(self.log_file.entries))

    def card(self, card: MaybeCard, *, insist: bool = False) -> None:
        if card and not insist and self._is_impossible(card):
            self.queried = card
            return
        self.queried = None
        if self.place in ("cut", "up"):
            if card:
                self.log_file.add(self._entry_with(card))
            self.place = "player"
        elif len(getattr(self.duel, self.place)) < MAX_HAND:
            self.duel = self._duel_with(card)

    def bankers_turn(self) -> None:
        if self.duel.player:
            self.place = "banker"

    def next_hand(self) -> None:
        if self.duel.player:
            self.log_file.add(self.duel)
        self.duel, self.place = Duel(()), "player"

    def shuffle(self) -> None:
        """It ends the hand being typed. In answer to a query, it came before that hand."""
        if not self.queried:
            self.next_hand()
        if self.log_file.entries[-1:] != [Shuffle()]:
            self.log_file.add(Shuffle())
        if self.queried:
            self.card(self.queried)

    def opening_deal(self) -> None:
        self.next_hand()
        self.log_file.add(Round())

    def expect(self, place: Literal["cut", "up"]) -> None:
        self.next_hand()
        self.place = place

    def go_dark(self) -> None:
        self.duel = replace(self.duel, dark=not self.duel.dark)

    def undo(self) -> bool:
        """False if there is nothing of this sitting to take back."""
        duel = self.duel
        if self.queried:
            self.queried = None
        elif duel.banker:
            self.duel = replace(duel, banker=duel.banker[:-1])
        elif self.place != "player":
            self.place = "player"
        elif duel.player:
            self.duel = replace(duel, player=duel.player[:-1])
        elif not (last := self.log_file.take_back()):
            return False
        elif isinstance(last, Duel):
            self.duel, self.place = last, "banker" if last.banker else "player"
        return True

    def scene(self) -> TableScene:
        since = self._since_shuffle()
        unseen = sum(self._count(self.duel).stock.left.values())
        hands = list(enumerate(self.record().duels(), 1))[-_SHOWN:]
        return TableScene(
            banker=self._row("banker", _("Banker"), self.duel.banker),
            player=self._row(
                "player", _("Player, dark") if self.duel.dark else _("Player"), self.duel.player
            ),
            seats=(),
            stock=unseen,
            marker=next((entry.card for entry in since if isinstance(entry, Cut)), None),
            discards=sum(len(entry.dealt) for entry in since if isinstance(entry, Duel)),
            top_discard=None,
            bank=None,
            notes=tuple(
                f"{n:>3}. {words.card_names(d.player)} | {words.card_names(d.banker)}"
                for n, d in hands
            ),
        )

    def lines(self) -> Iterator[str]:
        """The unseen cards, and the odds of a bust for whoever draws."""
        left = self._count(self.duel).stock.left
        cards = self.duel.banker if self.place == "banker" else self.duel.player
        unseen = tuple(left[rank] for rank in BY_POINTS)
        yield odds.unseen_line(unseen)
        hand = Hand.known(cards)
        if hand and not hand.is_bust and not (self.duel.dark and self.place == "player"):
            yield _("Cards that bust {total}: {busting} of the {unseen} unseen.").format(
                total=hand.total, busting=hand.busting(unseen), unseen=sum(unseen)
            )
        else:
            yield ""

    def _row(self, place: Place, name: str, cards: tuple[MaybeCard, ...]) -> HandRow:
        hand = Hand.known(cards, dark=self.duel.dark and place == "player")
        label = f"▸ {name}" if self.place == place else name
        return HandRow(label, cards, worth(hand) if hand else "")

    def _duel_with(self, card: MaybeCard) -> Duel:
        if self.place == "banker":
            return replace(self.duel, banker=(*self.duel.banker, card))
        return replace(self.duel, player=(*self.duel.player, card))

    def _entry_with(self, card: Card) -> Entry:
        if self.place in ("cut", "up"):
            return (Cut if self.place == "cut" else Up)(card)
        return self._duel_with(card)

    def _since_shuffle(self) -> list[Entry]:
        entries = self.log_file.entries
        starts = (
            place for place in reversed(range(len(entries))) if isinstance(entries[place], Shuffle)
        )
        return entries[next(starts, 0) :]

    def _count(self, last: Entry) -> CardCounter:
        count = CardCounter(OCHKO_DECK, 1)
        for entry in (*self._since_shuffle(), last):
            count.see(entry)
        return count

    def _is_impossible(self, card: Card) -> bool:
        return len(self._count(self._entry_with(card)).impossible) > len(
            self._count(self.duel).impossible
        )
