"""The user as a gliding banker: his choice, the evidence against him, and the accounts."""

import math
from collections.abc import Iterator

from engine.detect.analysis import ALPHA
from engine.detect.verdict import Verdict
from engine.game import events as ev
from engine.game.actions import Action, Move
from engine.play.game import Game
from engine.play.own_glides import Hold, PlayersEvidence, holds
from trainer.script.beats import Choose, Option, Script
from trainer.text import words
from trainer.text.document import Block, Grid, Heading, Paragraph, Tone
from trainer.text.i18n import _

_METER = 20


class OwnGlides:
    """Follows a game in which the table leaves the glide to the user. Give each event to `see`."""

    def __init__(self, game: Game) -> None:
        self._game, self._evidence = game, PlayersEvidence(game.table_config)
        self.glimpse: ev.Glimpsed | None = None
        self.verdict: Verdict | None = None
        """What the players make of the user's dealing so far."""

    def see(self, event: ev.Event) -> None:
        view = self._game.view
        if isinstance(event, ev.Glimpsed):
            self.glimpse = event
        elif isinstance(event, ev.DuelEnded) and view.banker == view.seat:
            self.verdict = self._evidence.verdict(self._game.transcript().events)

    def ask(self) -> Script[tuple[Action, float]]:
        """The user's choice about the card that he has just glimpsed, and the seconds it took."""
        assert self.glimpse is not None
        view, seat = self._game.view, self.glimpse.seat
        hand = view.hand(seat)
        if seat == view.banker and hand:
            question = _("You draw on {total}. At the bottom is {card}.")
        elif len(view.hands[seat]) == 1:
            question = _("The player takes his second card. At the bottom is {card}.")
        else:
            question = _("The player takes another card. At the bottom is {card}.")
        options = [
            Option(Move.HOLD, _("Hold it back"), "g"),
            Option(Move.DEAL_STRAIGHT, _("Deal it"), "d"),
        ]
        card = words.card_name(self.glimpse.card)
        reply = yield Choose(question.format(total=hand.total if hand else 0, card=card), options)
        return Action(Move(reply.choice)), reply.seconds

    def evidence_line(self) -> str:
        evidence = self.verdict.log10_evidence if self.verdict else 0
        filled = round(_METER * min(max(evidence / -math.log10(ALPHA), 0), 1))
        meter = "█" * filled + "░" * (_METER - filled)
        is_caught = self.verdict and self.verdict.biased
        state = _("caught") if is_caught else _("alarm at 100")
        return _("Evidence against you: {meter} {odds}; {state}").format(
            meter=meter, odds=words.odds(evidence), state=state
        )

    def accounts(self) -> Iterator[Block]:
        """What each hold won, and what it gave away."""
        found = list(holds(self._game.table_config, self._game.transcript().events))
        if not found:
            yield Paragraph(_("You held no card back."))
            return
        total = _("Cards held back: {count}. Together they won you {amount}.").format(
            count=len(found), amount=words.number(sum(hold.won for hold in found), signed=True)
        )
        yield from (Heading(total), Paragraph(self.evidence_line()))
        header = [_("Hand"), _("Whose draw"), _("Held back"), _("Came"), _("Won"), _("Gave away")]
        yield Grid([header, *map(_row, found)], has_header=True)
        legend = _(
            "Each hold is set against dealing that card. “Much” at least doubled the players' "
            "evidence. The draws that a cheat cares about are the ones to watch."
        )
        yield Paragraph(legend, Tone.ASIDE)


def _given_away(log10_evidence: float) -> str:
    if log10_evidence >= math.log10(2):
        return _("much")
    return _("a little") if log10_evidence > 0 else "–"


def _row(hold: Hold) -> list[str]:
    whose = _("yours, on {total}") if hold.is_own_draw else _("the player's, on {total}")
    return [
        str(hold.hand),
        whose.format(total=hold.total),
        words.card_name(hold.held),
        words.card_name(hold.came),
        words.number(hold.won, signed=True) if hold.won else "–",
        _given_away(hold.log10_evidence),
    ]
