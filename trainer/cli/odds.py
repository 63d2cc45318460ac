"""`sdvig odds`."""

from json import dumps
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from engine.game.cards import OCHKO_DECK, Card
from engine.game.hand import MOST_CARDS, Hand
from engine.game.rules import Rules
from engine.odds.position import FULL_DECK, Position, without
from engine.records.errors import RecordError
from engine.records.importing.notation.notation import read_cards
from engine.records.stock import Stock
from trainer.cli import flags
from trainer.cli.outcome import RefusalError
from trainer.text.errors import describe
from trainer.text.i18n import _
from trainer.text.words import card_name, card_names

if TYPE_CHECKING:
    from engine.odds.strategy import DrawGain


def odds(
    *hand: Annotated[str, Parameter(help=_("Your cards. With none, prints the strategy chart."))],
    gone: Annotated[str, Parameter(help=_("Other cards seen since the shuffle."))] = "",
    up: Annotated[str, Parameter(help=_("The banker's first card, where it lies open."))] = "",
    stock: Annotated[int | None, Parameter(help=_("Cards left before the marker."))] = None,
    bet: Annotated[int | None, Parameter(help=_("Your bet, to weigh the marker's fine."))] = None,
    banker_stands: flags.BankerStands = None,
    json: flags.Json = False,
    house: flags.HouseRules = flags.NO_RULES,
) -> None:
    held, out, shown = _read(" ".join(hand), ""), _read(gone, "--gone"), _read(up, "--up")
    rules = house.over(Rules().with_variants(flags.usual_rules().variants))
    _check(held, out, shown, rules)
    position = Position(
        hand=tuple(card.rank for card in held),
        unseen=without(FULL_DECK, (card.rank for card in (*held, *out, *shown))),
        up=shown[0].rank if shown else None,
        stock=stock,
        bet=bet,
        rules=rules,
        **flags.given(banker_stands=banker_stands),
    )
    if json:
        print(dumps(_hand_json(position) if held else _chart_json(position)))
    else:
        _print(position)


def _read(text: str, flag: str) -> tuple[Card, ...]:
    try:
        return read_cards(text)
    except RecordError as error:
        raise RefusalError(describe(error, flag)) from None


def _check(
    held: tuple[Card, ...], out: tuple[Card, ...], shown: tuple[Card, ...], rules: Rules
) -> None:
    stock = Stock(OCHKO_DECK, 1)
    for card in (*held, *out, *shown):
        if not stock.take(card):
            raise RefusalError(
                _("The deck does not hold one more {card}.").format(card=card_name(card))
            )
    if len(shown) > 1:
        raise RefusalError(_("The banker has only one open card."))
    if rules.five_cards and len(held) > MOST_CARDS:
        raise RefusalError(_("At this table a hand has at most five cards."))
    if Hand(held, variants=rules.variants).is_bust:
        raise RefusalError(_("{hand} is a bust already.").format(hand=card_names(held)))
    still_to_deal = [held, shown].count(())
    if sum(stock.left.values()) < still_to_deal:
        raise RefusalError(_("Too many cards are gone: none is left to deal."))


def _hand_json(position: Position) -> dict[str, object]:
    from engine.odds.advice import swap_values
    from engine.odds.solver import solve
    from trainer.report.odds import how_to_bet

    found = solve(position)
    best = found.openly.best
    result: dict[str, object] = {
        "stand": found.stand,
        "hit": found.hit,
        "bust": found.bust,
        "best": best,
    }
    if len(position.hand) == 1:
        result |= {"dark": found.dark, "bet": how_to_bet(found), **swap_values(position)._asdict()}
    return result


def _chart_json(position: Position) -> dict[str, object]:
    from engine.odds.open_card import awaits_the_open_card, by_open_card, first_card_values
    from engine.odds.strategy import strategy

    def move(gain: float) -> dict[str, object]:
        return {"best": "hit" if gain > 0 else "stand", "gain": gain}

    def hands(choices: "list[DrawGain]") -> list[object]:
        return [{"hand": [rank.label for rank in c.hand], **move(c.gain)} for c in choices]

    def chart_for(position: Position) -> dict[str, object]:
        chart = strategy(position)
        values, mean = first_card_values(position)
        return {
            "first_cards": {rank.label: value for rank, value in values.items()},
            "mean": mean,
            "chart": [
                {"total": t, "cards": n, **move(gain)} for (t, n), gain in chart.heavy.items()
            ],
            "exceptions": hands(chart.exceptions),
            "aces": hands(chart.aces),
            "longer_aces": [{"total": t, **move(gain)} for t, gain in chart.longer_aces.items()],
            "soft": [{"total": total, **move(gain)} for total, gain in chart.soft.items()],
        }

    whole = chart_for(position)
    if awaits_the_open_card(position):
        shown = by_open_card(position)
        whole["by_open_card"] = {up.label: chart_for(shown[up]) for up in shown}
    return whole


def _print(position: Position) -> None:
    from trainer.report.odds import hand_page
    from trainer.report.strategy_chart import strategy_page
    from trainer.tui.terminal import print_document

    print_document(hand_page(position) if position.hand else strategy_page(position))
