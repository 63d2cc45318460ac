"""Deal it yourself: see the bottom card, and choose whether to hold it back."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from engine.game import events as ev
from engine.game.actions import Action, Move, Turn
from engine.game.glide import Role, Spot, greedy
from engine.play.game import Game
from engine.play.own_glides import worth_of_holding
from trainer.drills.detection.table_drill import TABLE
from trainer.drills.drill import Drill
from trainer.drills.grade import Grade
from trainer.presenter.narration import brisk_dwell
from trainer.presenter.own_glides import OwnGlides
from trainer.presenter.table_presenter import TablePresenter
from trainer.progress.entries import Run
from trainer.script.beats import Panel, Script, Show, Status, feedback
from trainer.text import words
from trainer.text.document import Block, Gap
from trainer.text.i18n import N_, _

OWN_BANK = replace(TABLE, first_banker=TABLE.user, user_glides=True)
_CLOSE = 0.1
"""Where a hold changes less than this share of the bet, either choice is right."""
_RIGHT, _TAKEN = 0.8, 0.5


@dataclass(frozen=True)
class GlideLevel:
    title: str
    hands: int
    players_draws: bool = True
    """Whether the user chooses at the player's draws too."""
    must_hide: bool = False
    """Whether the task is to stay below suspicion, and not to take every chance."""


class _OwnBank(TablePresenter):
    """Bets, draws and stands are made for the user. He only holds or deals."""

    def __init__(self, game: Game, drill: "DealItYourself") -> None:
        super().__init__(game, haste=1.3)
        self.glides, self._drill = OwnGlides(game), drill

    def dwell(self, event: ev.Event) -> float:
        is_his_turn = self.view.hand(self.view.banker or 0) is not None
        if self._drill.level.players_draws or is_his_turn:
            return brisk_dwell(event)
        return brisk_dwell(event) / 3

    def saw(self, event: ev.Event) -> None:
        self.glides.see(event)

    def move(self, game: Game, turn: Turn) -> Script[Action]:
        glimpse = self.glides.glimpse
        if Move.HOLD not in turn.offers or not glimpse:
            return game.usual_action(turn)
        if glimpse.seat != self.view.banker and not self._drill.level.players_draws:
            return Action(Move.DEAL_STRAIGHT)
        return (yield from self._drill.choose(self.glides, glimpse))


class DealItYourself(Drill[GlideLevel]):
    command = "drill"
    name = "glide"
    heading = N_("Deal it yourself")
    summary = N_("Learn what a cheat wants, and so where to look")
    instructions = N_(
        "You are the banker for {hands}, and you see the bottom card. Deal it, or hold it back and "
        "deal the unknown card behind it. The players note every card, and their evidence against "
        "you climbs.\n\nOn your own draw, hold what busts you or leaves you on 12 to 16. From a "
        "player's second card hold a ten or an ace, and from his later ones a six or a seven.\n\n"
        "This is about a cheat's choices, so that you know which draws to watch. It teaches no "
        "finger work."
    )
    advice = N_("Work on one question: what would this card make?")
    rounds = 1
    has_test = False
    levels = (
        GlideLevel(N_("your own draws"), 12, players_draws=False),
        GlideLevel(N_("every draw"), 12),
        GlideLevel(N_("without being suspected"), 20, must_hide=True),
    )

    table: _OwnBank
    _on_offer = _taken = 0.0
    """In bets: what holding could have gained, and what the user's holds did gain, on average."""

    def briefing(self) -> str:
        return _(self.instructions).format(hands=words.hands(self.level.hands))

    def pass_mark(self) -> str:
        if self.level.must_hide:
            return _(
                "To pass: take half of the gain on offer, and keep the evidence under 10 to 1."
            )
        return _("To pass: 4 choices in 5 that serve the banker.")

    def grade(self) -> Grade:
        if self.level.must_hide:
            return self._grade_hiding()
        return self.grade_by_share(_RIGHT)

    def _grade_hiding(self) -> Grade:
        if (verdict := self.table.glides.verdict) and verdict.was_suspicious:
            score = _("the evidence reached {odds}, and must stay under 10 to 1")
            advice = _("Work on holding less: keep the move for the draws where it gains most.")
            return Grade(False, score.format(odds=words.odds(verdict.log10_peak)), advice)
        taken = int(100 * self._taken / self._on_offer) / 100 if self._on_offer else 0
        score = _("you took {taken} of the gain on offer, and you need {needed}").format(
            taken=words.percent(max(taken, 0)), needed=words.percent(_TAKEN)
        )
        advice = _("Work on the draws where a hold gains most: those that would bust you.")
        return Grade(taken >= _TAKEN, score, advice)

    def results(self, run: Run) -> Iterator[Block]:
        yield Gap()
        yield from self.table.glides.accounts()

    def ask(self, rng: np.random.Generator) -> Script[None]:
        game = Game(OWN_BANK, int(rng.integers(2**63)))
        self.games.append(game)
        self.table, self._on_offer, self._taken = _OwnBank(game, self), 0.0, 0.0
        for hand in range(1, self.level.hands + 1):
            yield Status(_("Hand {number} of {hands}").format(number=hand, hands=self.level.hands))
            yield from self.table.until(lambda event: isinstance(event, ev.DuelEnded))
            yield Panel(self.table.glides.evidence_line())

    def choose(self, glides: OwnGlides, glimpse: ev.Glimpsed) -> Script[Action]:
        worth = worth_of_holding(self.table.view, glimpse.seat, glimpse.card)
        action, seconds = yield from glides.ask()
        is_held = action.move is Move.HOLD
        self._on_offer += max(worth, 0)
        self._taken += worth if is_held else 0
        is_best = abs(worth) < _CLOSE or is_held == (worth > 0)
        correct = is_best or is_held == self._rule_holds(glimpse)
        # A cheat who hides lets some chances go, and that is no mistake.
        correct = correct or (self.level.must_hide and not is_held)
        yield self.keep(correct, seconds)
        reason = self._reason(glimpse, worth)
        if not correct:
            yield from (feedback(False, reason), Show(seconds=3))
            return action
        if not is_best and is_held == self._rule_holds(glimpse):
            reason += " " + _("So the rule of thumb is off here.")
        yield feedback(True, reason, fresh=False)
        return action

    def _rule_holds(self, glimpse: ev.Glimpsed) -> bool:
        """Whether the rule in the instructions holds this card back."""
        view = self.table.view
        points = glimpse.card.rank.points
        if glimpse.seat == view.banker and (hand := view.hand(glimpse.seat)):
            return greedy(Spot(Role.OWN, hand.total), points)
        return points >= 10 if len(view.hands[glimpse.seat]) == 1 else points in (6, 7)

    def _reason(self, glimpse: ev.Glimpsed, worth: float) -> str:
        view = self.table.view
        if abs(worth) < _CLOSE:
            value = _("Holding it changes little.")
        elif worth > 0:
            value = _("Holding it gains {amount} per 100 bet.")
        else:
            value = _("Holding it loses {amount} per 100 bet.")
        value = value.format(amount=words.number(100 * abs(worth)))
        if glimpse.seat != view.banker or not (hand := view.hand(glimpse.seat)):
            return value
        made = words.worth(hand.with_card(glimpse.card))
        return f"{_('This card makes {total}.').format(total=made)} {value}"
