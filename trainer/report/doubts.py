"""Hands that break the rules, and why a record cannot be judged."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.records.legality import Fault, Illegal
from engine.records.soundness import Doubt, Reason
from trainer.report.notes import note_text
from trainer.text import words
from trainer.text.errors import placed
from trainer.text.i18n import N_, _

if TYPE_CHECKING:
    from engine.detect.verdict import Verdict

_LISTED = 5
_FAULTS = {
    Fault.PLAYER_DRAWS_ON_21: N_("the player draws on 21 or more"),
    Fault.BANKER_DRAWS_ON_21: N_("the banker draws on 21 or more"),
    Fault.BANKER_DRAWS_AGAINST_BUST: N_("the banker draws against a bust"),
    Fault.BANKER_DOES_NOT_ANSWER: N_("the player stands, and the banker has no cards"),
    Fault.SIXTH_CARD: N_("a hand has more than five cards"),
}
_REASONS = {
    Reason.SIDES_SWAPPED: (
        N_("Some or all of the hands make sense only if the player and the banker change places."),
        N_(
            "Check the hands as they were read. Write the player's cards first in every hand, or "
            "say which field is which with --fields."
        ),
    ),
    Reason.BANKER_LEFT_OUT: (
        N_("Too many hands break the rules. Most likely the banker's cards were left out."),
        N_("Add the banker's cards, with ? for each one that you did not see."),
    ),
    Reason.EXTRA_CARDS: (
        N_(
            "Too many hands break the rules. Most likely some numbers were read as cards, or the "
            "cards are not in the order they came."
        ),
        N_(
            "Compare the file with what --show-read prints, and name the fields with --fields. "
            "Put braces round cards of unknown order, like this: {6 8 K}"
        ),
    ),
    Reason.LOW_ACE: (
        N_("Several hands go on after an ace has bust them. Does an ace count 1 at this table?"),
        N_("If it does, write this line before the hands: rules ace=one-or-eleven"),
    ),
    Reason.OTHER_GAME: (
        N_(
            "Too many hands break the rules of Ochko, and the deck has 52 cards. Most likely this "
            "is another game, such as blackjack."
        ),
        N_("Only hands of Ochko can be judged. The shuffle of any game can be, from a deck log."),
    ),
    Reason.OTHER_DECK: (
        N_("Too many cards are of ranks that the deck does not have."),
        N_("Give the size of the deck with --deck, and check what --show-read prints."),
    ),
    Reason.SHOE: (
        N_("The same cards come too often for the deck. Most likely several decks were in play."),
        N_("Give the number of decks with --decks."),
    ),
    Reason.SHUFFLED_EVERY_HAND: (
        N_("The same cards come too often for the deck. Most likely it was shuffled every hand."),
        N_("Write shuffle wherever it was shuffled, or give --shuffle-every hand."),
    ),
    Reason.SHUFFLES_LEFT_OUT: (
        N_(
            "The same cards come too often for the deck. Most likely some shuffles are not written."
        ),
        N_("Write shuffle wherever it was shuffled. The lines above show where to look."),
    ),
    Reason.HANDS_REORDERED: (
        N_("Even the banker's cards do not seem to be in the order they came."),
        N_("Write each card as it falls. Put braces round cards of unknown order: {6 8 K}"),
    ),
    Reason.CARDS_LEFT_OUT: (
        N_("Some of the banker's cards seem to be missing."),
        N_("Write every card that he draws, with ? for one that you did not see."),
    ),
    Reason.HANDS_PICKED: (
        N_("The hands seem to have been picked by their result."),
        N_("Write down every hand, won or lost, and the dull ones too."),
    ),
}


def reason_text(doubt: Doubt) -> str:
    return placed(_(_REASONS[doubt.reason][0]), doubt.source)


def remedy_text(doubt: Doubt) -> str:
    return _(_REASONS[doubt.reason][1])


def warnings(verdict: "Verdict") -> list[str]:
    """What the writer seems to have done, and a doubt beside an alarm."""
    texts = [note_text(note) for note in verdict.troubles]
    if verdict.doubt and verdict.biased:
        later = _("The alarm stands, but the record as a whole is in doubt.")
        return [f"{later} {reason_text(verdict.doubt)}", *texts]
    return texts


def fault_text(fault: Fault, *, with_advice: bool = True) -> str:
    if with_advice and fault is Fault.BANKER_DRAWS_AGAINST_BUST:
        return f"{_(_FAULTS[fault])} ({_('if the player hid it, add the word hidden')})"
    return _(_FAULTS[fault])


def illegal_text(hands: Sequence[Illegal]) -> str:
    lines = [
        _("Hands that break the rules, and were not weighed: {count}.").format(
            count=words.number(len(hands))
        )
    ]
    for hand in hands[:_LISTED]:
        number = "" if hand.duel.line else _("Hand {number}").format(number=hand.hand) + ": "
        text = f"{number}{words.duel(hand.duel)} — {fault_text(hand.fault)}"
        lines.append("  " + placed(text, hand.source, hand.duel.line))
    if rest := [hand.duel.line for hand in hands[_LISTED:] if hand.duel.line and not hand.source]:
        lines.append("  " + _("Also {lines}.").format(lines=words.lines(rest)))
    return "\n".join(lines)
