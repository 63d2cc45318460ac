"""Exercises on the rules, and on counting."""

import numpy as np

from engine.game.cards import BY_POINTS, Card, Rank, Suit
from engine.game.hand import DARK_SIX_POINTS, TWENTY_ONE, Hand, showdown
from engine.odds.counting import plain_count
from engine.odds.values import BANKER_STANDS
from trainer.checks.exercise import (
    Exercise,
    card_of,
    duel_scene,
    hand_that,
    odd_rank_out,
    one_of,
    sum_of,
)
from trainer.drills.counting.base import shuffled
from trainer.presenter.narration import OUTCOMES
from trainer.script.beats import Show
from trainer.script.scenes import CardsScene
from trainer.text import words
from trainer.text.i18n import _

_BETS = (10, 15, 20, 25, 30, 40, 50)
_SECONDS_A_CARD = 0.8


def total(rng: np.random.Generator) -> Exercise:
    hand = hand_that(rng, 14, lambda hand: any(card.rank.is_picture for card in hand.cards))
    explanation = _("A jack is 2, a queen 3, a king 4 and an ace 11, so this is {sum}.")
    return Exercise(
        CardsScene(hand.cards, _("Your hand")),
        _("What is your total?"),
        hand.total,
        explanation.format(sum=sum_of(hand.cards)),
    )


def _is_ordinary(hand: Hand) -> bool:
    return hand.total == hand.score != TWENTY_ONE


def _duel(rng: np.random.Generator) -> tuple[Hand, Hand]:
    """A player who has stood, and the banker's answer. Ties come more often than at a table."""
    player = hand_that(rng, 16, lambda hand: _is_ordinary(hand) and 17 <= hand.total < TWENTY_ONE)
    is_tie = rng.random() < 0.3
    banker = hand_that(
        rng,
        BANKER_STANDS,
        lambda hand: hand.total == hand.score and (hand.total == player.total) == is_tie,
        player.cards,
    )
    return player, banker


def _totals(player: Hand, banker: Hand) -> str:
    return _("You have {yours}, and he has {his}.").format(yours=player.total, his=banker.total)


def winner(rng: np.random.Generator) -> Exercise:
    player, banker = _duel(rng)
    outcome = showdown(player, banker, "banker")
    choices = [_("You"), _("The banker"), _("Nobody")]
    return Exercise(
        duel_scene(banker.cards, player.cards),
        _("Both of you have finished. Who wins?"),
        choices[0] if outcome.sign > 0 else choices[1],
        f"{_totals(player, banker)} {_(OUTCOMES[outcome])}",
        choices,
    )


def _after_a_look(cards: list[Card], question: str, answer: int, explanation: str) -> Exercise:
    look = Show(CardsScene(tuple(cards), _("Seen since the shuffle")), _SECONDS_A_CARD * len(cards))
    return Exercise(CardsScene((None,) * len(cards)), question, answer, explanation, before=[look])


def unseen_tens_and_aces(rng: np.random.Generator) -> Exercise:
    cards = shuffled(rng)[: rng.integers(6, 10)]
    seen = sum(card.rank.points >= 10 for card in cards)
    return _after_a_look(
        cards,
        _("How many tens and aces, together, are still unseen?"),
        2 * len(Suit) - seen,
        _("The deck has eight of them, and you saw {seen}.").format(seen=seen),
    )


def running_count(rng: np.random.Generator) -> Exercise:
    cards = shuffled(rng)[: rng.integers(5, 9)]
    return _after_a_look(
        cards,
        _("What is the running count?"),
        plain_count().running(card.rank for card in cards),
        _("J, Q, K and 6 are +1 each; 8, 9, 10 and A are −1 each; a 7 is 0."),
    )


def lowest_bust(rng: np.random.Generator) -> Exercise:
    hand = hand_that(rng, 12, lambda hand: hand.total <= 16)
    lowest = TWENTY_ONE + 1 - hand.total
    return Exercise(
        CardsScene(hand.cards, _("Your hand")),
        _("What is the lowest card that busts you?"),
        lowest,
        _("You have {total}, and {lowest} more makes 22.").format(total=hand.total, lowest=lowest),
    )


def special_hand(rng: np.random.Generator) -> Exercise:
    deck = shuffled(rng)
    aces = [card for card in deck if card.rank is Rank.ACE]
    pictures = [card for card in deck if card.rank.is_picture]
    low = next(card for card in deck if card.rank in (Rank.SIX, Rank.SEVEN))
    hands = (aces[:2], [pictures[0], *aces[:2]], pictures[:5], pictures[:4], [low, *pictures[:3]])
    hand = Hand(tuple(one_of(rng, hands)))
    choices = [_("It wins at once"), _("It is a bust"), _("Neither: you play on")]
    place = 0 if hand.score == TWENTY_ONE else 1 if hand.is_bust else 2
    explanation = _(
        "Its total is {total}. Only 21, two aces as the first two cards, or exactly five pictures "
        "win at once."
    )
    return Exercise(
        CardsScene(hand.cards, _("Your hand")),
        _("What is this hand?"),
        choices[place],
        explanation.format(total=hand.total),
        choices,
    )


def marker(rng: np.random.Generator) -> Exercise:
    choices = [_("He busts"), _("The marker comes out"), _("The totals are compared")]
    place = int(rng.integers(len(choices)))
    banker = hand_that(
        rng, BANKER_STANDS, lambda hand: len(hand.cards) > 2 and hand.is_bust == (place == 0)
    )
    first, *draws = banker.cards
    stock = draws[:-1] if place == 1 else draws
    explanation = _("These cards bring him to {total}.").format(total=Hand((first, *stock)).total)
    if place == 1:
        explanation += " " + _("He needs another, so he loses at once, and pays you the fine.")
    return Exercise(
        CardsScene(tuple(stock), _("All that is left before the marker, in order")),
        _("You have stood. He holds {card}, and draws to 17. How does it end?").format(
            card=words.card_name(first)
        ),
        choices[place],
        explanation,
        choices,
    )


def knock(rng: np.random.Generator) -> Exercise:
    stake, people = one_of(rng, (20, 30, 40, 50, 60, 80, 100, 150)), int(rng.integers(2, 6))
    question = _("People at the table: {people}. He staked {stake}. At what bank does he knock?")
    return Exercise(
        CardsScene((None,) * people),
        question.format(people=people, stake=stake),
        stake * (2 if people == 2 else 3),
        _("He knocks at three times the stake, or at twice the stake with two people."),
    )


def dark_total(rng: np.random.Generator) -> Exercise:
    six = card_of(rng, Rank.SIX)
    card = card_of(rng, one_of(rng, BY_POINTS), [six])
    return Exercise(
        CardsScene((six, card), _("Your dark six, and its one card")),
        _("What is your total?"),
        DARK_SIX_POINTS + card.rank.points,
        _("The first six counts 11, and the other card its usual {points}.").format(
            points=card.rank.points
        ),
    )


def dark_result(rng: np.random.Generator) -> Exercise:
    six, bet = card_of(rng, Rank.SIX), one_of(rng, _BETS)
    player = Hand((six, card_of(rng, one_of(rng, BY_POINTS[3:]), [six])), dark=True)
    banker = hand_that(rng, BANKER_STANDS, _is_ordinary, player.cards)
    outcome = showdown(player, banker, "banker")
    doubled = _("A dark bet is won or lost double.")
    return Exercise(
        duel_scene(banker.cards, player.cards),
        _("You bet {bet} in the dark. What do you gain? A loss has a minus.").format(bet=bet),
        2 * bet * outcome.sign,
        f"{_totals(player, banker)} {_(OUTCOMES[outcome])} {doubled}",
    )


def _which_card(
    rng: np.random.Generator, wanted: Rank, ranks: list[Rank], question: str, explanation: str
) -> Exercise:
    cards = [card_of(rng, rank) for rank in ranks]
    choices = list(map(words.card_name, cards))
    answer = choices[ranks.index(wanted)]
    return Exercise(CardsScene(tuple(cards)), question, answer, explanation, choices)


def side_bet(rng: np.random.Generator) -> Exercise:
    return _which_card(
        rng,
        *odd_rank_out(rng, lambda rank: rank.points >= 10),
        _("On which of these first cards would you make a side bet?"),
        _("Only a ten or an ace is a favourite."),
    )


def swap(rng: np.random.Generator) -> Exercise:
    kept = (Rank.SIX, Rank.TEN, Rank.ACE)
    return _which_card(
        rng,
        *odd_rank_out(rng, lambda rank: rank in (Rank.QUEEN, Rank.KING, Rank.SEVEN), kept),
        _("A shuffle is coming. Which of these first cards would you give up?"),
        _("Keep a ten, an ace, or a six for the dark."),
    )


def penalty(rng: np.random.Generator) -> Exercise:
    bet, is_bust, is_declared = one_of(rng, _BETS), rng.random() < 0.5, rng.random() < 0.35
    hand = hand_that(rng, 16, lambda hand: hand.is_bust if is_bust else hand.total == TWENTY_ONE)
    if is_declared:
        story = _("You bet {bet}, and declare this hand.")
        gain = -bet if is_bust else bet
        explanation = _("You have {total}. Declared at once, it is settled for the plain bet.")
    else:
        story = _("You bet {bet}, and stand without a word. Then he busts.")
        gain = -2 * bet if is_bust else 0
        explanation = _("You have {total}. A silent 21 wins the bet, and is fined as much.")
        if is_bust:
            explanation = _("You have {total}. A hidden bust pays twice the bet.")
    return Exercise(
        CardsScene(hand.cards, _("Your hand")),
        f"{story.format(bet=bet)} {_('What do you gain? A loss has a minus.')}",
        gain,
        explanation.format(total=hand.total),
    )
