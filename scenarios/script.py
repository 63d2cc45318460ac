"""The form of a scenario file. It is a stored format: keys may be added, and never changed."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from engine.game.rules import Ace, Discard, Tie

ANSWERS = range(-(10**9), 10**9)
"""What a question without choices may have for its answer."""
Unit = Literal["deal", "bet", "card", "stand", "duel", "round", "bank", "game"]


def _reflow(text: str) -> str:
    """Join the lines of each paragraph. A blank line divides paragraphs."""
    return "\n".join(" ".join(part.split()) for part in re.split(r"\n\s*\n", text.strip()))


Prose = Annotated[str, AfterValidator(_reflow)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class ScenarioRules(_Part):
    """A `[rules]` section. None leaves a house rule as it was."""

    discard: Discard | None = None
    tie: Tie | None = None
    twenty_one_wins_at_once: bool | None = None
    shuffle_every_duel: bool | None = None
    declare_by_hand: bool | None = None
    purse: int | None = None
    stake: int | None = None
    min_bet: int | None = None
    fine: int | None = None
    max_rounds: int | None = None
    ace: Ace | None = None
    five_cards: bool | None = None
    open_card: bool | None = None


class ScenarioTable(_Part):
    """A `[table]` section: the people and the deck. The banker has the last seat."""

    seats: int = 2
    you: int = 1
    """The user's seat, or 0 to watch."""
    banker: str = "honest"
    rate: float = 1
    from_hand: int | None = None
    victim: int | None = None
    cheats_on: list[int] = []
    evening_hands: int = 40
    banker_stands: int = 17
    player_stands: int = 16
    shuffle: str = "perfect"
    reserve: int = 7
    shuffles_on_count: bool = False
    plain_players: bool = True
    defences: list[str] = []
    seed: int = 0
    deck: str = ""
    open: bool = False
    tells: float | None = None


class Step(_Part):
    """One of the `[[steps]]`. Its parts are performed in the order of these fields."""

    table: ScenarioTable | None = None
    rules: ScenarioRules | None = None
    say: Prose = ""
    study: bool = False
    play: Unit | None = None
    times: int = 1
    fast: bool = False
    moves: list[str] = []
    free: bool = False
    expect: dict[str, object] = {}
    ask: Prose = ""
    choices: list[Prose] = []
    answer: int | None = None
    unseen: str = ""
    explain: Prose = ""
    analyse: bool = False


class Scenario(_Part):
    """A whole file, with its keys and types checked. `loading.load` checks the rest."""

    format: Literal[1] = 1
    title: Annotated[Prose, Field(min_length=1)]
    summary: Prose = ""
    table: ScenarioTable = ScenarioTable()
    rules: ScenarioRules = ScenarioRules()
    steps: Annotated[list[Step], Field(min_length=1)]
