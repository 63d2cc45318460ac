"""Checks what a scenario says against itself, and then against its cards."""

import re
from collections import deque
from collections.abc import Callable, Collection, Iterator
from difflib import get_close_matches
from functools import partial

from engine.game.rules import RuleError, require
from engine.play.game import Game
from scenarios import staging
from scenarios.facts import FACTS, Facts, holds
from scenarios.faults import MAX_DUELS, FaultKind, Place, ScenarioError, ScenarioFault
from scenarios.script import ANSWERS, Scenario, ScenarioRules, ScenarioTable, Step

_NEEDS = {
    **dict.fromkeys(("times", "fast", "moves", "free"), "play"),
    **dict.fromkeys(("choices", "answer", "unseen", "explain"), "ask"),
}
"""Keys of a step that mean nothing without another key."""
_ACTING_KEYS = ("say", "study", "play", "ask", "analyse", "expect", "table", "rules")
"""A step does nothing unless it has one of these."""
_MOST_CHOICES = 9
BRACES = re.compile(r"\{[^{}\n]+\}")


def _attempt(work: Callable[[], object], *place: str | int) -> list[ScenarioFault]:
    try:
        work()
    except RuleError as error:
        return [
            ScenarioFault(FaultKind.NOT_ALLOWED, (*place, error.option), error.value, error.allowed)
        ]
    except ScenarioError as error:
        return [fault._replace(place=(*place, *fault.place)) for fault in error.faults]
    return []


def unknown_key(place: Place, known: Collection[str]) -> ScenarioFault:
    hint = _nearest(str(place[-1]), known)
    return ScenarioFault(FaultKind.UNKNOWN_KEY, place, allowed=tuple(known), hint=hint)


def _nearest(name: str, known: Collection[str], likeness: float = 0.6) -> str:
    return next(iter(get_close_matches(name.lower(), known, 1, likeness)), "")


def table_faults(table: ScenarioTable, *place: str | int) -> Iterator[ScenarioFault]:
    """Each key is tried by itself, so that one fault does not hide the next."""
    for key in sorted(table.model_fields_set):
        keys = {key: getattr(table, key)}
        if key == "you":
            keys["seats"] = min(max(table.seats if "seats" in table.model_fields_set else 6, 2), 6)
        alone = ScenarioTable.model_construct(None, **keys)
        yield from _attempt(partial(staging.begin, alone, ScenarioRules()), *place, "table")


def rule_faults(rules: ScenarioRules, *place: str | int) -> list[ScenarioFault]:
    return _attempt(partial(staging.house_rules, rules), *place, "rules")


def step_faults(step: Step, *place: str | int) -> Iterator[ScenarioFault]:
    given = step.model_fields_set
    if given.isdisjoint(_ACTING_KEYS):
        yield ScenarioFault(FaultKind.NEEDS, place, allowed=_ACTING_KEYS)
    for key in sorted(given & _NEEDS.keys()):
        if _NEEDS[key] not in given:
            yield ScenarioFault(FaultKind.NEEDS, (*place, key), allowed=(_NEEDS[key],))
    yield from _attempt(partial(require, "times", step.times, range(1, MAX_DUELS + 1)), *place)
    for move in step.moves:
        yield from _attempt(partial(staging.action, move), *place)
    for name in step.expect.keys() - FACTS.keys():
        yield unknown_key((*place, "expect", name), FACTS)
    if step.table is not None:
        yield from table_faults(step.table, *place)
    if step.ask:
        yield from _question_faults(step, place)


def _question_faults(step: Step, place: Place) -> Iterator[ScenarioFault]:
    if step.unseen.strip():
        yield from _attempt(partial(staging.cards_in, step.unseen, "unseen"), *place)
        for key in sorted(step.model_fields_set & {"choices", "answer"}):
            yield ScenarioFault(FaultKind.EXCLUDES, (*place, key), allowed=("unseen",))
    elif step.answer is None:
        yield ScenarioFault(FaultKind.NEEDS, (*place, "ask"), allowed=("answer", "unseen"))
    elif step.choices:
        count = len(step.choices)
        yield from _attempt(partial(require, "choices", count, range(2, _MOST_CHOICES + 1)), *place)
        yield from _attempt(partial(require, "answer", step.answer, range(1, count + 1)), *place)
    else:
        yield from _attempt(partial(require, "answer", step.answer, ANSWERS), *place)


def quote_faults(step: Step, *place: str | int) -> Iterator[ScenarioFault]:
    """Braces that seem meant to quote a fact, and name none. Play shows them as text."""
    texts: dict[Place, str] = {("say",): step.say, ("ask",): step.ask, ("explain",): step.explain}
    texts |= {("choices", number): choice for number, choice in enumerate(step.choices)}
    for key, text in texts.items():
        for quote in dict.fromkeys(BRACES.findall(text)):
            if _is_misspelt_fact(name := quote[1:-1]):
                nearest = _nearest(name, FACTS)
                hint = f"{{{nearest}}}" if nearest else ""
                yield ScenarioFault(
                    FaultKind.UNKNOWN_FACT, (*place, *key), quote, tuple(FACTS), hint=hint
                )


def _is_misspelt_fact(name: str) -> bool:
    """Text that is nearly a fact's name, or any one word that is neither a fact nor cards."""
    if name in FACTS:
        return False
    is_near = bool(_nearest(name, FACTS, likeness=0.75))
    try:
        cards = staging.cards_in(name, "")
    except ScenarioError:
        return is_near or name.isidentifier()
    # "seven" is one card, though near "seen". But "bak" is not meant as three cards.
    return is_near and len(cards) != 1


def rehearse(scenario: Scenario, *, with_claims: bool = True) -> Iterator[ScenarioFault]:
    """Play it through, with a computer making any move that is left to the user."""
    duels = 0
    for number, (step, setting) in enumerate(
        zip(scenario.steps, staging.settings(scenario), strict=True)
    ):
        place: Place = ("steps", number)
        if setting:
            at = () if step.table is None and step.rules is None else place
            if faults := rule_faults(setting[1], *at) or _attempt(
                partial(staging.begin, *setting), *at, "table"
            ):
                yield from faults
                return
            game = staging.begin(*setting)
        before = game.view.duels
        if step.play and (
            faults := _attempt(partial(_play, step, game, MAX_DUELS - duels), *place)
        ):
            yield from faults
            return
        duels += game.view.duels - before
        if with_claims:
            yield from _false_claims(step, Facts(game), place)


def _false_claims(step: Step, facts: Facts, place: Place) -> Iterator[ScenarioFault]:
    for name, claim in step.expect.items():
        if not holds(fact := facts[name], claim):
            shown = " ".join(c.rank.label for c in fact) if isinstance(fact, tuple) else fact
            yield ScenarioFault(FaultKind.NOT_SO, (*place, "expect", name), claim, (shown,))


def _play(step: Step, game: Game, duels: int) -> None:
    is_done, moves, last = staging.stop_for(step, game), deque(step.moves), game.view.duels + duels
    while not ((event := game.advance()) and is_done(event)):
        if game.view.duels > last:
            raise ScenarioError(ScenarioFault(FaultKind.TOO_LONG, ("play",)))
        if event:
            continue
        if (turn := game.turn) is None:
            raise ScenarioError(ScenarioFault(FaultKind.GAME_OVER, ("play",)))
        if moves and not turn.allows(staging.action(moves[0])):
            offers = tuple(
                f"{move} {amounts[0]}…{amounts[-1]}" if amounts[-1] else str(move)
                for move, amounts in turn.offers.items()
            )
            raise ScenarioError(ScenarioFault(FaultKind.MOVE_REFUSED, ("moves",), moves[0], offers))
        game.act(staging.action(moves.popleft()) if moves else game.usual_action(turn))
    if moves:
        raise ScenarioError(ScenarioFault(FaultKind.MOVE_UNUSED, ("moves",), moves[0]))
