"""Flags that several commands share."""

from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from engine.game.rules import Ace, Discard, Rules, Tie, Variants
from trainer.text.bankers import BANKERS
from trainer.text.i18n import _

Json = Annotated[bool, Parameter(help=_("Print JSON."))]
Seed = Annotated[int | None, Parameter(help=_("The same seed deals the same cards."))]
Seats = Annotated[int | None, Parameter(help=_("People at the table, 2 to 6."))]
Rate = Annotated[
    float | None, Parameter(help=_("How often a cheat makes his move when he wants to, 0 to 1."))
]
ShuffleEvery = Annotated[
    Literal["hand"] | None, Parameter(help=_("hand: shuffle after every hand."))
]
BankerStands = Annotated[int | None, Parameter(help=_("The total that the banker stands on (17)."))]
Level = Annotated[int | None, Parameter(help=_("The level. Your next one, if not given."))]
Test = Annotated[bool, Parameter(help=_("A test, which explains nothing."))]
BANKER_NAMES = ", ".join(BANKERS)


@Parameter(name="*", group=_("House rules"))
@dataclass(frozen=True, kw_only=True)
class VariantFlags:
    ace: Annotated[
        Ace | None, Parameter(help=_("What an ace counts: eleven or one-or-eleven."))
    ] = None
    five_cards: Annotated[
        bool | None, Parameter(negative="--no-five-cards", help=_("At most five cards to a hand."))
    ] = None
    open_card: Annotated[
        bool | None,
        Parameter(negative="--no-open-card", help=_("The banker's first card is always open.")),
    ] = None

    def over(self, rules: Rules) -> Rules:
        return replace(rules, **given(**asdict(self)))

    def told(self) -> tuple[tuple[str, Any], ...]:
        """The variants that were given, as `Options.variants` takes them."""
        values = given(**{name: getattr(self, name) for name in Variants._fields})
        return tuple(values.items())


@Parameter(name="*", group=_("House rules"))
@dataclass(frozen=True, kw_only=True)
class HouseRules(VariantFlags):
    discard: Annotated[
        Discard | None, Parameter(help=_("How much of the discard shows: closed, top or open."))
    ] = None
    tie: Annotated[Tie | None, Parameter(help=_("A tie: banker or push."))] = None
    twenty_one_wins_at_once: Annotated[
        bool | None,
        Parameter(
            name="--wins-at-once", negative="--no-wins-at-once", help=_("Whether 21 ends the duel.")
        ),
    ] = None
    declare_by_hand: Annotated[
        bool | None,
        Parameter(negative="--no-declare-by-hand", help=_("You announce a bust or 21 yourself.")),
    ] = None
    purse: Annotated[int | None, Parameter(help=_("What everyone starts with (1,000)."))] = None
    stake: Annotated[int | None, Parameter(help=_("What the banker puts up (100)."))] = None
    min_bet: Annotated[int | None, Parameter(help=_("The least bet (5)."))] = None
    fine: Annotated[int | None, Parameter(help=_("The agreed fine (10)."))] = None
    max_rounds: Annotated[int | None, Parameter(help=_("Rounds before he must knock (20)."))] = None


NO_VARIANTS, NO_RULES = VariantFlags(), HouseRules()


def usual_rules() -> Rules:
    """Those of the user's own table, as he has set them."""
    from trainer.progress.store import Store

    return Store(mend=False).settings().rules


def given(**values: object) -> dict[str, Any]:
    """The flags that the user gave."""
    return {name: value for name, value in values.items() if value is not None}
