"""A user in the drill in which he holds the bank."""

from engine.game.actions import Move
from engine.play.own_glides import worth_of_holding
from tests.support.driving import first_choice
from trainer.script.beats import Reply


def holding(drill, least_worth):
    """Holds back every card whose hold gains more than this share of the bet."""

    def answer(question):
        if question.options[0].id != Move.HOLD:
            return first_choice(question)
        glimpse = drill.table.glides.glimpse
        worth = worth_of_holding(drill.table.view, glimpse.seat, glimpse.card)
        return Reply(Move.HOLD if worth > least_worth else Move.DEAL_STRAIGHT)

    return answer
