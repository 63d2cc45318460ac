"""What a banker takes from the players, found by playing."""

from engine.game import events as ev
from engine.play.simulation import endless
from engine.play.table_runner import TableConfig, TableRunner


def takings(table_config: TableConfig, hands: int, seed: int) -> tuple[int, int]:
    """What the players won in so many hands, and what they bet."""
    runner = TableRunner.begin(endless(table_config), seed, keep_transcript=False)
    won = bet = 0
    while hands > 0 and runner.step():
        for event in runner.table.news(None):
            if isinstance(event, ev.BetPlaced):
                bet += event.amount
            elif isinstance(event, ev.Paid) and event.reason in (
                ev.PaymentReason.BET,
                ev.PaymentReason.SIDE_BET,
            ):
                won += event.amount if event.payer is None else -event.amount
            elif isinstance(event, ev.DuelEnded):
                hands -= 1
    return won, bet
