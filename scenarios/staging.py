"""Sets a scenario's tables, and says where its play stops."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from engine.game import events as ev
from engine.game.actions import GLIDE_CHOICE, Action, Move
from engine.game.cards import Card, new_deck
from engine.game.rules import RuleError, Rules, require
from engine.people.banker import BankerConfig
from engine.people.defences import Defence
from engine.people.player import PlayerConfig
from engine.people.tells import TellRates
from engine.play.game import Game
from engine.play.table_runner import TableConfig
from engine.records.errors import RecordError
from engine.records.importing.notation.notation import read_cards
from engine.table.fixed_generator import FixedGenerator
from engine.table.random_streams import SEEDS
from scenarios.faults import FaultKind, ScenarioError, ScenarioFault
from scenarios.script import Scenario, ScenarioRules, ScenarioTable, Step, Unit

_PRICED = (Move.BET, Move.DARK, Move.SIDE_BET, Move.NAME_BANK)
MOVES = tuple(
    f"{move} N" if move in _PRICED else str(move) for move in Move if move not in GLIDE_CHOICE
)


def settings(scenario: Scenario) -> Iterator[tuple[ScenarioTable, ScenarioRules] | None]:
    """For each step: the table that it sets, if any. A new table changes only the keys it gives."""
    table, rules = scenario.table, scenario.rules
    for place, step in enumerate(scenario.steps):
        if step.table is not None:
            table = table.model_copy(update=step.table.model_dump(exclude_unset=True))
        if step.rules is not None:
            rules = rules.model_copy(update=step.rules.model_dump(exclude_unset=True))
        is_new = place == 0 or step.table is not None or step.rules is not None
        yield (table, rules) if is_new else None


def house_rules(rules: ScenarioRules) -> Rules:
    return replace(Rules(), **rules.model_dump(exclude_none=True))


def begin(table: ScenarioTable, rules: ScenarioRules) -> Game:
    """A new game at that table. Raises RuleError or ScenarioError."""
    require("seed", table.seed, SEEDS)
    for name in table.defences:
        require("defences", name, tuple(map(str, Defence)))
    if table.tells is not None and not 0 <= table.tells <= 1:
        raise RuleError("tells", table.tells, ("0…1",))
    banker_config = BankerConfig(
        rate=table.rate,
        stands=table.banker_stands,
        shuffle=table.shuffle,
        from_hand=table.from_hand,
        victim=None if table.victim is None else table.victim - 1,
        crooked_evenings=tuple(table.cheats_on),
        evening_hands=table.evening_hands,
        reserve=table.reserve,
        counts=table.shuffles_on_count,
    )
    table_config = TableConfig(
        rules=house_rules(rules),
        seats=table.seats,
        user=table.you - 1 if table.you else None,
        banker=table.banker,
        banker_config=banker_config,
        player_config=PlayerConfig(stands=table.player_stands, plain=table.plain_players),
        first_banker=table.seats - 1,
        fixed_banker=True,
        defences=frozenset(map(Defence, table.defences)),
        fixed_streams=True,
    )
    require("you", table.you, range(table.seats + 1))
    if table.deck:
        table_config = replace(table_config, stacked=stacked(table.deck, table.seats, table.seed))
    tell_rates = None if table.tells is None else TellRates(table.tells, table.tells / 5)
    return Game(table_config, table.seed, laid_open=table.open, tell_rates=tell_rates)


def cards_in(text: str, key: str) -> tuple[Card, ...]:
    try:
        return read_cards(text)
    except RecordError as error:
        raise ScenarioError(ScenarioFault(FaultKind.NOT_A_CARD, (key,), error.text)) from None


def stacked(text: str, seats: int, seed: int) -> list[Card]:
    """The deck, bottom first, that an honest banker would deal in the order written."""
    named, deck = cards_in(text, "deck"), new_deck()
    rest = [deck[place] for place in FixedGenerator(np.random.PCG64(seed)).permutation(len(deck))]
    found = {}
    # Cards with a suit go first, so that one without cannot take theirs.
    for place, card in sorted(enumerate(named), key=lambda item: item[1].suit is None):
        if not (match := next(filter(card.could_be, rest), None)):
            raise ScenarioError(ScenarioFault(FaultKind.CARD_TWICE, ("deck",), str(card)))
        found[place] = match
        rest.remove(match)
    order = [found[place] for place in range(len(named))] + rest
    return order[seats:] + order[:seats][::-1]


def action(text: str) -> Action:
    """Raises RuleError unless the text is in one of the forms of MOVES."""
    name, _, amount = " ".join(text.lower().split()).partition(" ")
    is_number = amount.isascii() and amount.isdecimal() and len(amount) < 16
    if (f"{name} N" if is_number else text.lower().strip()) not in MOVES:
        raise RuleError("moves", text, MOVES)
    return Action(Move(name), int(amount or 0))


def _ends(unit: Unit, event: ev.Event, game: Game) -> bool:
    view = game.view
    match unit:
        case "deal":
            return view.player is None and isinstance(game.peek(), ev.DuelBegan)
        case "bet":
            return isinstance(event, ev.BetPlaced) and event.seat == view.player
        case "card":
            return isinstance(event, ev.Dealt) and event.purpose is not ev.Purpose.FIRST
        case "stand":
            return isinstance(event, ev.Stood) and event.seat == view.player
        case "duel":
            is_settling = isinstance(event, ev.DuelEnded | ev.Paid) and view.outcome is not None
            return is_settling and not isinstance(game.peek(), ev.Paid)
    ends = {"round": ev.RoundEnded, "bank": ev.BankClosed, "game": ev.GameEnded}
    return isinstance(event, ends[unit])


def stop_for(step: Step, game: Game) -> Callable[[ev.Event], bool]:
    """A function to call once with each event, which says when the step's play is done."""
    left = step.times

    def is_done(event: ev.Event) -> bool:
        nonlocal left
        if step.play is not None and _ends(step.play, event, game):
            left -= 1
        return not left

    return is_done
