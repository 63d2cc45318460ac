"""The table's talk: a line for each event worth one, and how long to dwell on it."""

from engine.game import events as ev
from engine.game.hand import Hand, Outcome
from engine.game.view import View
from trainer.presenter.table_scene import seat_name
from trainer.script.beats import Say
from trainer.text.document import Tone
from trainer.text.i18n import N_, _
from trainer.text.words import card_name, card_names, number, worth

OUTCOMES = {
    Outcome.GOLDEN: N_("Two aces win at once."),
    Outcome.FIVE_PICTURES: N_("Five pictures win at once."),
    Outcome.TWENTY_ONE: N_("Ochko! 21 wins at once."),
    Outcome.BANKER_BUST: N_("The banker busts."),
    Outcome.HIGHER: N_("The player has more."),
    Outcome.THREE_SEVENS: N_("Three sevens win the tie."),
    Outcome.MARKER: N_("The marker comes out: the banker loses."),
    Outcome.PUSH: N_("A tie: nobody pays."),
    Outcome.BUST: N_("Bust."),
    Outcome.HIDDEN_BUST: N_("A hidden bust costs twice the bet."),
    Outcome.LOWER: N_("The banker has more."),
    Outcome.TIE: N_("A tie goes to the banker."),
}
_PAYMENTS = {
    ev.PaymentReason.STAKE: N_("{payer} → bank: a stake of {amount}."),
    ev.PaymentReason.TAKINGS: N_("Bank → {payee}: takings of {amount}."),
    ev.PaymentReason.MARKER_FINE: N_("{payer} → {payee}: a fine of {amount} for the marker."),
    ev.PaymentReason.SILENT_21_FINE: N_(
        "{payer} → {payee}: a fine of {amount} for an undeclared 21."
    ),
    ev.PaymentReason.CHALLENGE_FINE: N_("{payer} → {payee}: a fine of {amount}."),
}
_SECONDS: dict[type[ev.Event], float] = {
    ev.Shuffled: 0.9, ev.DeckCut: 0.8, ev.BetPlaced: 0.5, ev.Stood: 0.5, ev.Shown: 0.8,
    ev.DuelEnded: 0.9, ev.Paid: 0.6, ev.Discarded: 0.45, ev.Knocked: 1.5, ev.Swapped: 0.6,
    ev.BankOpened: 0.8, ev.Challenged: 1.0, ev.Glided: 1.8, ev.Left: 1.0,
}  # fmt: skip


def dwell(event: ev.Event) -> float:
    if isinstance(event, ev.Dealt):
        return 0.2 if event.purpose is ev.Purpose.FIRST and not event.card else 0.7
    if isinstance(event, ev.BankNamed):
        return 0.3
    if isinstance(event, ev.Looked):
        return 0.6 if event.card else 0
    return _SECONDS.get(type(event), 0)


def brisk_dwell(event: ev.Event) -> float:
    """Shuffles, bets and payments take no time where the cards are the subject."""
    is_worth_a_look = isinstance(event, ev.Dealt | ev.Looked | ev.Shown | ev.DuelEnded)
    return dwell(event) if is_worth_a_look else 0


def narrate(event: ev.Event, view: View, *, totals: bool = True) -> Say | None:
    """The view has seen the event already."""
    match event:
        case ev.DuelEnded():
            return Say(_(OUTCOMES[event.outcome]), Tone.STRONG)
        case ev.Paid():
            return _payment(event, view)
        case ev.Knocked():
            return Say(_("Knock! One last round, with the banker's card face up."), Tone.STRONG)
        case ev.Glided() if event.by is not None:
            held = _("You hold back {card}, and deal the card behind it.")
            return Say(held.format(card=card_name(event.held)), Tone.STRONG)
        case ev.Glided():
            held = _("Сдвиг! He holds back {card}, and deals the card behind it.")
            return Say(held.format(card=card_name(event.held)), Tone.BAD)
    if text := _of_the_deck(event, view):
        return Say(text, Tone.QUIET)
    if (seat := getattr(event, "seat", None)) is not None and (
        text := _of_a_seat(event, view, totals)
    ):
        return Say(f"{seat_name(view, seat)}: {text}")
    return None


def _of_the_deck(event: ev.Event, view: View) -> str:
    match event:
        case ev.BankOpened() if event.banker == view.seat:
            return _("The bank is yours.")
        case ev.BankOpened():
            return _("Seat {number} takes the bank.").format(number=event.banker + 1)
        case ev.Shuffled():
            return _("The deck is shuffled.")
        case ev.DeckCut():
            return _("The cut: {card} is the marker.").format(card=card_name(event.marker))
        case ev.RoundBegan():
            return _("Round {number}.").format(number=event.number)
        case ev.BankNamed() if view.seat in (view.player, None):
            return _("“The bank holds {amount}.”").format(amount=number(event.amount))
    return ""


def _of_a_seat(event: ev.Event, view: View, totals: bool) -> str:
    def total(hand: Hand) -> str:
        return f" → {worth(hand)}" if totals else ""

    match event:
        case ev.Dealt(purpose=ev.Purpose.DRAW, card=None):
            return _("“Hit!”")
        case ev.Dealt(purpose=ev.Purpose.DRAW) if hand := view.hand(event.seat):
            return card_name(event.card) + total(hand)
        case ev.Dealt(purpose=ev.Purpose.DARK):
            return _("one card, in the dark")
        case ev.BetPlaced():
            form = (
                _("a bet of {amount}") if event.seat == view.player else _("a side bet of {amount}")
            )
            form = _("the dark six, for {amount}") if event.dark else form
            return form.format(amount=number(event.amount))
        case ev.Stood():
            return _("“Enough.”") if event.seat == view.banker else _("“Stand!”")
        case ev.Shown() if event.seat != view.seat:
            hand = Hand(event.cards, view.dark and event.seat == view.player, view.rules.variants)
            return card_names(event.cards) + total(hand)
        case ev.Swapped():
            return _("a card goes into the shuffle")
        case ev.Challenged():
            return (
                _("“That is wrong!” And so it is.")
                if event.rightly
                else _("“That is wrong!” It is not.")
            )
        case ev.Left():
            return _("out of money, and out of the game")
    return ""


def _payment(event: ev.Paid, view: View) -> Say:
    def name(seat: int | None) -> str:
        return "" if seat is None else seat_name(view, seat)

    form = _PAYMENTS.get(event.reason) or (
        N_("Bank → {payee}: {amount}.") if event.payer is None else N_("{payer} → bank: {amount}.")
    )
    text = _(form).format(
        payer=name(event.payer), payee=name(event.payee), amount=number(event.amount)
    )
    if view.seat is None or event.reason is ev.PaymentReason.STAKE:
        return Say(text)
    tones = {event.payer: Tone.BAD, event.payee: Tone.GOOD}
    return Say(text, tones.get(view.seat, Tone.PLAIN))
