"""What the recorder asks about a hand that cannot be right. Each script gives the hand to keep."""

import re
from dataclasses import replace
from decimal import Decimal

from engine.game.cards import Card
from engine.records.legality import Fault
from engine.records.record import Shuffle
from trainer.evenings.cursor import Cursor
from trainer.evenings.typed_hand import TypedHand
from trainer.report.doubts import fault_text
from trainer.script.beats import Option, Say, Script, Write, ask
from trainer.text import words
from trainer.text.i18n import _


def about_a_fifth_card(card: Card, cursor: Cursor, hand: TypedHand) -> Script[str]:
    """Gives `keep`, or `shuffled` once the missing shuffle is written, or else it was a slip."""
    options = [Option("slip", _("A slip"), "u"), Option("keep", _("It really came"), "y")]
    text = _("{card} again? With the later hands, that makes five before the next shuffle.")
    if not cursor.count(hand.duel).stock.holds(card):
        text = _("{card} again? All four have shown since the shuffle.")
        if cursor.since_shuffle():
            options.insert(1, Option("shuffled", _("I missed a shuffle"), "s"))
    answer = yield from ask(text.format(card=words.card_name(card)), *options)
    if answer == "shuffled":
        cursor.write_before(Shuffle())
    return answer


def about_a_card(
    before: TypedHand, hand: TypedHand, *, may_begin_the_next: bool
) -> Script[TypedHand | None]:
    """`hand` has one more card than `before`. Gives None if that card begins the next hand."""
    fault = None if hand.fault in (Fault.BANKER_DOES_NOT_ANSWER, before.fault) else hand.fault
    if not (fault or before.is_a_high_draw):
        return hand
    options = [Option("slip", _("A slip"), "u")]
    if fault is Fault.BANKER_DRAWS_AGAINST_BUST:
        options.append(Option("hidden", _("He hid his bust"), "h"))
    if may_begin_the_next:
        options.append(Option("next", _("It begins the next hand"), "enter"))
    options.append(Option("keep", _("It really happened"), "y"))
    text = _("{hand} — the banker draws on 18 or more?").format(hand=words.duel(hand.duel))
    match (yield from ask(_against_the_rules(hand, fault) if fault else text, *options)):
        case "hidden":
            return hand.marked(hidden_bust=True)
        case "next":
            return None
        case "keep":
            return replace(hand, accepted=fault or hand.accepted)
    return before


def about_the_ending(hand: TypedHand, fault: Fault) -> Script[TypedHand]:
    """The hand still has that fault if the user wants to go on typing."""
    options = [Option("on", _("Go on typing"), "u")]
    if fault is Fault.BANKER_DOES_NOT_ANSWER:
        options = [
            Option("banker", _("Type his cards"), "space"),
            Option("unseen", _("I missed them"), "x"),
            Option("marker", _("The marker came"), "c"),
        ]
    options.append(Option("keep", _("Keep it so"), "y"))
    mended = {
        "banker": replace(hand, side="banker"),
        "unseen": hand.marked(banker=(None,)),
        "marker": hand.marked(marker=True),
        "keep": replace(hand, accepted=fault),
    }
    return mended.get((yield from ask(_against_the_rules(hand, fault), *options)), hand)


def for_the_bet(hand: TypedHand) -> Script[TypedHand]:
    while (typed := (yield Write(_("The bet:"), characters="0123456789.,")).text) is not None:
        if not (typed := typed.replace(",", ".").rstrip(".")):
            return hand.marked(bet=None)
        if re.fullmatch(r"[0-9]{1,12}(\.[0-9]{1,2})?", typed):
            return hand.marked(bet=Decimal(typed) if "." in typed else int(typed))
        yield Say(_("A bet is a number such as 50 or 2.50."))
    return hand


def _against_the_rules(hand: TypedHand, fault: Fault) -> str:
    return f"{words.duel(hand.duel)} — {fault_text(fault, with_advice=False)}?"
