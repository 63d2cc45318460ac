"""Asks the user for his move."""

from engine.game.actions import Action, Move, Turn
from engine.game.view import View
from trainer.script.beats import Choose, Enter, Option, Script
from trainer.text.i18n import N_, _
from trainer.text.words import card_names, number, worth

MOVES = {
    Move.HIT: ("h", N_("Hit")),
    Move.STAND: ("s", N_("Stand")),
    Move.DECLARE: ("d", N_("Declare it")),
    Move.DARK: ("d", N_("Dark six")),
    Move.CHALLENGE: ("x", N_("Challenge the bank")),
    Move.PASS: ("n", N_("No bet")),
    Move.SWAP: ("y", N_("Give it up")),
    Move.KEEP: ("n", N_("Keep it")),
    Move.SHUFFLE: ("y", N_("Shuffle")),
    Move.DEAL_ON: ("n", N_("Deal on")),
}


def only_option(action: Action) -> Option:
    """For a lesson that offers this action and no other."""
    priced = {
        Move.BET: _("Bet {amount}"),
        Move.SIDE_BET: _("Side bet of {amount}"),
        Move.DARK: _("Dark six, for {amount}"),
        Move.NAME_BANK: _("Name the bank: {amount}"),
    }
    if action.move in priced:
        label = priced[action.move].format(amount=number(action.amount))
        return Option(action.move, label, "enter")
    return _option(action.move)


def _option(move: Move) -> Option:
    key, label = MOVES[move]
    return Option(move, _(label), key)


def ask_move(view: View, turn: Turn) -> Script[Action]:
    priced = next((m for m in (Move.BET, Move.SIDE_BET, Move.NAME_BANK) if m in turn.offers), None)
    options = [_option(move) for move in turn.offers if move is not priced]
    while True:
        if priced:
            reply = yield _amount(view, priced, turn.offers[priced], options)
            if reply.numbers:
                return Action(priced, reply.numbers[0])
        else:
            reply = yield Choose(_question(view, turn), options)
        move = Move(reply.choice)
        if move is not Move.DARK:
            return Action(move)
        back = [Option("openly", _("No, play it openly"), "n")] if priced else []
        reply = yield _amount(view, move, turn.offers[move], back)
        if reply.numbers:
            return Action(move, reply.numbers[0])


def _amount(view: View, move: Move, allowed: range, options: list[Option]) -> Enter:
    if move is Move.NAME_BANK:
        return Enter(_("Name the bank:"), allowed, view.bank)
    form = {
        Move.BET: _("Your bet, {low} to {high}:"),
        Move.SIDE_BET: _("A side bet on this hand, {low} to {high}:"),
        Move.DARK: _("Your bet, won or lost double, {low} to {high}:"),
    }[move]
    text = form.format(low=number(allowed[0]), high=number(allowed[-1]))
    return Enter(text, allowed, allowed[0], view.rules.min_bet, options)


def _question(view: View, turn: Turn) -> str:
    if Move.SHUFFLE in turn.offers:
        return _("Cards before the marker: {count}. Shuffle?").format(count=view.stock)
    hand = view.hand(turn.seat)
    if hand is None:
        return ""
    if Move.SWAP in turn.offers or Move.KEEP in turn.offers:
        swap = _("A shuffle is coming. Your card is {card}: give it up for a new one?")
        return swap.format(card=card_names(hand.cards))
    return _("You hold {total}.").format(total=worth(hand))
