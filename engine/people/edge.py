"""What a banker takes from the players, found by playing."""

from engine.game import events as ev
from engine.people.simulation import endless
from engine.people.sitting import Seating, Sitting


def takings(seating: Seating, hands: int, seed: int) -> tuple[int, int]:
    """What the players won in so many hands, and what they bet."""
    sitting = Sitting.begin(endless(seating), seed, keep_transcript=False)
    won = bet = 0
    while hands > 0 and sitting.step():
        for event in sitting.table.news(None):
            if isinstance(event, ev.BetPlaced):
                bet += event.amount
            elif isinstance(event, ev.Paid) and event.reason in (ev.Reason.BET, ev.Reason.SIDE_BET):
                won += event.amount if event.payer is None else -event.amount
            hands -= isinstance(event, ev.DuelEnded)
    return won, bet
