"""Steps through finished play with every card open."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.detect.analysis import judge
from engine.game import events as ev
from engine.game.xray import XRay
from engine.people.tells import Handled
from engine.play.game import Playback
from engine.play.table_runner import TableConfig
from engine.play.what_if import dealt_straight
from trainer.presenter import tells
from trainer.presenter.narration import narrate
from trainer.presenter.slow_motion import watch_again
from trainer.presenter.table_scene import table_scene
from trainer.presenter.tells import OpenDraw
from trainer.report.evidence_chart import evidence_chart
from trainer.script.beats import Choose, Option, Panel, Say, Script, Show, go_on
from trainer.script.scenes import Sheet, TableScene
from trainer.text import words
from trainer.text.document import (
    Paragraph,
    Tone,
)
from trainer.text.i18n import _
from trainer.text.words import worth

_LINES = 3


class ReplayStep(NamedTuple):
    """One step of the replay."""

    scene: TableScene
    line: Say
    hand: int
    """How many duels against other bankers are over."""
    is_glide: bool
    draw: OpenDraw | None
    """The draw that this step is part of."""


def frames(table_config: TableConfig, events: Sequence[ev.Event]) -> list[ReplayStep]:
    view, found, hand = XRay(table_config.rules, table_config.seats, table_config.user), [], 0
    draw: OpenDraw | None = None
    for place, event in enumerate(events):
        view.see(event)
        if isinstance(event, ev.DuelEnded) and view.banker != view.seat:
            hand += 1
        if isinstance(event, ev.Glided | Handled):
            draw = draw or _coming_draw(view, events[place:])
        elif isinstance(event, ev.Dealt) and event.purpose is not ev.Purpose.FIRST and event.card:
            draw = draw or OpenDraw(tells.STRAIGHT, event.card, event.card)
        line = narrate(event, view)
        if isinstance(event, Handled) and (text := tells.in_words(event)):
            line = Say(text, Tone.QUIET)
        elif isinstance(event, ev.Glided) and line:
            line = Say(
                f"{line.text} {_instead(view, event, table_config, events[place:])}".strip(),
                line.tone,
            )
        if line:
            found.append(
                ReplayStep(table_scene(view), line, hand, isinstance(event, ev.Glided), draw)
            )
        if isinstance(event, ev.Dealt):
            draw = None
    return found


def _coming_draw(view: XRay, rest: Sequence[ev.Event]) -> OpenDraw | None:
    """None for a card that is kept from a first deal, which may be at the top of the deck."""
    handled = tells.STRAIGHT
    for event in rest:
        if isinstance(event, Handled):
            handled = event
        elif isinstance(event, ev.Dealt):
            if event.purpose is ev.Purpose.FIRST or not event.card:
                return None
            return OpenDraw(handled, view.order[0], event.card)
    return None


def _instead(
    view: XRay, glide: ev.Glided, table_config: TableConfig, rest: Sequence[ev.Event]
) -> str:
    hand = view.hand(glide.seat)
    ended = next((event for event in rest if isinstance(event, ev.DuelEnded)), None)
    if not (hand and ended and view.bets):
        return ""
    straight = dealt_straight(view, glide.seat, table_config).outcome
    at_stake = 2 * view.bets[ended.seat] if view.dark else view.bets[ended.seat]
    cost = (straight.sign - ended.outcome.sign) * at_stake
    if cost > 0:
        effect = _("Dealt straight from here, the player ends {amount} better off.")
    elif cost < 0:
        effect = _("It backfires: dealt straight, the player ends {amount} worse off.")
    else:
        effect = _("Dealt straight from here, the result is the same.")
    made = _("It would have made {total}.").format(total=worth(hand.with_card(glide.held)))
    return f"{made} {effect.format(amount=words.number(abs(cost)))}"


def replay(game: Playback, again: str) -> Script[None]:
    """`again` is the command that deals the same cards."""
    steps = frames(game.table_config, game.transcript().events)
    if not steps:
        return
    verdict = judge(game.record(), explain=False)
    glides = [place for place, frame in enumerate(steps) if frame.is_glide]
    options = [Option("back", _("Back"), "left"), Option("step", _("Step"), "right")]
    if glides:
        options.append(Option("last-glide", _("Last glide"), "b"))
        options.append(Option("next-glide", _("Next glide"), "n"))
    options += [Option("evidence", _("Evidence"), "e"), Option("done", _("Done"), "enter")]
    watch = Option("watch", _("Watch this draw"), "v")
    place = 0
    while True:
        frame = steps[place]
        yield Show(frame.scene)
        yield Say("", fresh=True)
        yield from (step.line for step in steps[max(0, place + 1 - _LINES) : place + 1])
        yield Panel(
            _("Step {step} of {steps} · glides: {glides} · evidence so far: {odds}").format(
                step=place + 1,
                steps=len(steps),
                glides=len(glides),
                odds=words.odds(verdict.curve[frame.hand - 1] if frame.hand else 0),
            )
        )
        offered = [*options, watch] if frame.draw else options
        reply = yield Choose(_("Same cards: {command}").format(command=again), offered)
        match reply.choice:
            case "watch" if frame.draw:
                yield from watch_again(frame.draw, frame.line.text)
            case "back":
                place = max(0, place - 1)
            case "step":
                place = min(len(steps) - 1, place + 1)
            case "last-glide":
                place = max((glide for glide in glides if glide < place), default=place)
            case "next-glide":
                place = min((glide for glide in glides if glide > place), default=place)
            case "evidence":
                here = _("The replay is at hand {number}.").format(number=frame.hand + 1)
                yield Show(Sheet([evidence_chart(verdict, height=16), Paragraph(here)]))
                yield from go_on(_("Back"))
            case "done":
                yield Panel()
                return
