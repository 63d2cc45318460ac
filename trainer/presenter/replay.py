"""Steps through finished play with every card open."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from engine.detect.analysis import judge
from engine.game import events as ev
from engine.game.hand import Hand
from engine.game.xray import XRay
from engine.people.tells import Handled
from engine.play.game import Playback
from engine.play.table_runner import TableConfig
from engine.play.what_if import dealt_straight
from trainer.presenter import tells
from trainer.presenter.narration import narrate
from trainer.presenter.table_scene import table_scene, worth
from trainer.report.chart import evidence_chart
from trainer.script.beats import Choose, Option, Panel, Say, Script, Show, Tone
from trainer.script.scenes import Sheet, TableScene
from trainer.text import words
from trainer.text.i18n import _

_LINES = 3


class Frame(NamedTuple):
    scene: TableScene
    line: Say
    hand: int
    """The duels that are over, of those that the evidence is about."""
    is_move: bool


def frames(table_config: TableConfig, events: Sequence[ev.Event]) -> list[Frame]:
    view, found, hand = XRay(table_config.rules, table_config.seats, table_config.user), [], 0
    for place, event in enumerate(events):
        view.see(event)
        hand += isinstance(event, ev.DuelEnded) and view.banker != view.seat
        line = narrate(event, view)
        if isinstance(event, Handled) and (text := tells.in_words(event)):
            line = Say(text, Tone.QUIET)
        elif isinstance(event, ev.Glided) and line:
            line = Say(
                f"{line.text} {_instead(view, event, table_config, events[place:])}".strip(),
                line.tone,
            )
        if line:
            found.append(Frame(table_scene(view), line, hand, isinstance(event, ev.Glided)))
    return found


def _instead(
    view: XRay, glide: ev.Glided, table_config: TableConfig, rest: Sequence[ev.Event]
) -> str:
    hand = view.hand(glide.seat)
    ended = next((event for event in rest if isinstance(event, ev.DuelEnded)), None)
    if not (hand and ended and view.bets):
        return ""
    straight = dealt_straight(
        view, glide.seat, table_config.player_config.stands, table_config.banker_config.stands
    )
    cost = (straight.sign - ended.outcome.sign) * view.bets[ended.seat] * (1 + view.dark)
    if cost > 0:
        effect = _("Dealt straight from here, the player ends {amount} better off.")
    elif cost < 0:
        effect = _("It backfires: dealt straight, the player ends {amount} worse off.")
    else:
        effect = _("Dealt straight from here, the result is the same.")
    made = _("It would have made {total}.").format(
        total=worth(Hand((*hand.cards, glide.held), hand.dark))
    )
    return f"{made} {effect.format(amount=words.number(abs(cost)))}"


def replay(game: Playback, again: str) -> Script[None]:
    """`again` is the command that deals the same cards."""
    steps = frames(game.table_config, game.transcript().events)
    if not steps:
        return
    verdict = judge(game.record(), explain=False)
    moves = [place for place, frame in enumerate(steps) if frame.is_move]
    options = [Option("left", _("Back")), Option("right", _("Step"))]
    options += [Option("b", _("Last glide")), Option("n", _("Next glide"))] * bool(moves)
    options += [Option("e", _("Evidence")), Option("enter", _("Done"))]
    place, key = 0, ""
    while key != "enter":
        frame = steps[place]
        yield Show(frame.scene)
        yield Say("", fresh=True)
        yield from (step.line for step in steps[max(0, place + 1 - _LINES) : place + 1])
        yield Panel(
            _("Step {step} of {steps} · glides: {glides} · evidence so far: {odds}").format(
                step=place + 1,
                steps=len(steps),
                glides=len(moves),
                odds=words.odds(verdict.curve[frame.hand - 1] if frame.hand else 0),
            )
        )
        key = (yield Choose(_("Same cards: {command}").format(command=again), options)).key
        if key == "e":
            here = _("The replay is at hand {number}.").format(number=frame.hand + 1)
            yield Show(Sheet([evidence_chart(verdict, height=16), Text(here)]))
            yield Choose("", [Option("enter", _("Back"))])
        place = {
            "left": max(0, place - 1),
            "right": min(len(steps) - 1, place + 1),
            "b": max((move for move in moves if move < place), default=place),
            "n": min((move for move in moves if move > place), default=place),
        }.get(key, place)
    yield Panel()
