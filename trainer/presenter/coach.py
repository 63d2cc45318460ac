"""What the coach says when it is the user's turn."""

from engine.game.actions import Move, Turn
from engine.game.view import View
from engine.odds.position import Position
from engine.odds.solver import solve
from engine.people.player import seat_in_question
from trainer.report import odds as report
from trainer.text.i18n import _


def advice(view: View, turn: Turn) -> str:
    """At most three lines."""
    offers = turn.offers
    seat = seat_in_question(view, turn)
    if Move.HOLD in offers or sum(view.unseen().values()) <= 1:
        return ""
    position = Position.at(view, seat)
    lines = [report.unseen_line(position.unseen)]
    if turn.seat == view.banker:
        if Move.HIT in offers:
            lines.append(report.bust_line(position))
    elif Move.DECLARE in offers:
        lines.append(_("Declare it: keeping quiet about a bust or 21 is fined."))
    elif Move.SWAP in offers:
        lines.append(report.swap_line(position))
    elif Move.HIT in offers:
        values = solve(position).openly.choices
        lines.append(report.bust_line(position))
        lines.append(f"{report.values_line(values)} {report.best_line(values, position)}")
    else:
        found = solve(position)
        if Move.SIDE_BET in offers and found.openly.value <= 0:
            worth = report.per_hundred(found.openly.value)
            lines.append(_("This card is worth {value} per 100 bet: leave it.").format(value=worth))
        else:
            lines.append(report.bet_line(found if Move.DARK in offers else found.openly))
    return "\n".join(lines)
