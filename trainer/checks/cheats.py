"""Exercises on what each cheat does, and how it looks."""

from collections.abc import Callable

import numpy as np

from engine.game import glide
from engine.game.cards import BY_POINTS, OCHKO_DECK, Card, Rank, Suit
from engine.game.glide import Role, Spot, Style
from engine.game.hand import TWENTY_ONE, Hand
from engine.odds.totals import points_of
from engine.odds.values import gains
from engine.people.cheats.seconds import is_worth_keeping
from engine.people.cheats.stacker import stack
from engine.people.player import FIRST_CARDS
from engine.people.tells import Handled, Tell
from trainer.checks.exercise import (
    Exercise,
    card_of,
    duel_scene,
    hand_that,
    mixed,
    odd_rank_out,
    one_of,
)
from trainer.drills.counting.base import shuffled
from trainer.presenter import tells
from trainer.script.scenes import CardsScene, Sheet
from trainer.text import words
from trainer.text.document import Grid, Paragraph
from trainer.text.i18n import N_, _
from trainer.text.tells import SIGNS

_WHICH_SIGN = (
    N_("Which sign lets him see the next card?"),
    N_("Which sign do honest bankers show least?"),
    N_("Which sign makes the card come late?"),
    N_("Which sign comes last, and says least?"),
)
"""In the order of Tell."""
_CLEARLY = 0.15
"""A shrewd banker's choice is asked about only where it moves this share of the bet."""


def _which_is_held(
    rng: np.random.Generator,
    player: Hand,
    banker: Hand,
    is_held: Callable[[Rank], bool],
    reason: str,
    others: tuple[Rank, ...] = BY_POINTS,
) -> Exercise:
    """The banker is about to draw. `reason` may quote the total that the card would have `made`."""
    held, ranks = odd_rank_out(rng, is_held, others)
    return Exercise(
        duel_scene(banker.cards, player.cards),
        _("He draws next. Which of these bottom cards would he hold back?"),
        words.rank_name(held),
        reason.format(made=banker.total + held.points, yours=player.total),
        list(map(words.rank_name, ranks)),
    )


def _standing_player(rng: np.random.Generator) -> Hand:
    return hand_that(rng, 16, lambda hand: 18 <= hand.score < TWENTY_ONE)


def _own_draw(rng: np.random.Generator, style: Style, totals: range, reason: str) -> Exercise:
    player = _standing_player(rng)
    banker = hand_that(rng, totals[0], lambda hand: hand.total in totals, player.cards)
    spot = Spot(Role.OWN, banker.total, player.total)
    return _which_is_held(rng, player, banker, lambda rank: style(spot, rank.points), reason)


def greedy_hold(rng: np.random.Generator) -> Exercise:
    reason = _("It would make {made}. He holds back what busts him or leaves him on 12 to 16.")
    return _own_draw(rng, glide.greedy, range(6, 11), reason)


def careful_hold(rng: np.random.Generator) -> Exercise:
    reason = _("It would make {made}. A careful cheat holds back only what busts him.")
    return _own_draw(rng, glide.careful, range(12, 17), reason)


def marked_hold(rng: np.random.Generator) -> Exercise:
    player = _standing_player(rng)
    banker = hand_that(rng, 8, lambda hand: hand.total <= 10, player.cards)

    def is_beaten(rank: Rank) -> bool:
        return 17 <= banker.total + rank.points < player.total

    spot = Spot(Role.OWN, banker.total, player.total)
    dealt = tuple(rank for rank in BY_POINTS if not glide.marked(spot, rank.points))
    reason = _("It would make {made}, and he knows that you have {yours}.")
    return _which_is_held(rng, player, banker, is_beaten, reason, dealt)


def shrewd_hold(rng: np.random.Generator) -> Exercise:
    """About a draw of the player's, where the best cards and the worst are far apart."""
    player = hand_that(rng, 10, lambda hand: len(hand.cards) > 1 and hand.total <= 14)
    points = points_of(OCHKO_DECK).tolist()
    values = dict(zip(points, gains(Role.LATER, OCHKO_DECK)[player.total, 0], strict=True))
    bad = tuple(rank for rank in BY_POINTS if values[rank.points] < -_CLEARLY)
    held, ranks = odd_rank_out(rng, lambda rank: values[rank.points] > _CLEARLY, bad)
    reason = _("It would give you {made}. The others leave you on a poor total, or bust you.")
    return Exercise(
        duel_scene([None], player.cards),
        _("You ask for a card. Which of these would a shrewd banker hold back?"),
        words.rank_name(held),
        reason.format(made=player.total + held.points),
        list(map(words.rank_name, ranks)),
    )


def sign(rng: np.random.Generator) -> Exercise:
    signs = [SIGNS[tell] for tell in Tell]
    place = int(rng.integers(len(signs)))
    return Exercise(
        Sheet([Paragraph(_("A clumsy banker glides, and you watch the deck."))]),
        _(_WHICH_SIGN[place]),
        _(signs[place].name),
        _(signs[place].meaning),
        [_(one.name) for one in signs],
    )


def proof(rng: np.random.Generator) -> Exercise:
    bottom, second, *_rest = shuffled(rng)
    choices = [_("A glide, for certain"), _("A straight draw, for certain"), _("Nothing certain")]
    place = int(rng.integers(len(choices)))
    handled = Handled(frozenset(mixed(rng, list(Tell))[:2]), None if place == 2 else bottom)
    came = _("Then {card} came.").format(card=words.card_name(bottom if place == 1 else second))
    return Exercise(
        Sheet([Paragraph(f"{tells.in_words(handled)} {came}")]),
        _("What did that draw prove?"),
        choices[place],
        _("Only a flash settles it: either that card comes, or another does."),
        choices,
    )


def peek(rng: np.random.Generator) -> Exercise:
    usual = [hand_that(rng, 17, lambda hand: hand.total == hand.score) for _hand in range(3)]
    if rng.random() < 0.5:
        odd = hand_that(rng, 12, lambda hand: hand.total <= 14)
        explanation = _("He stood on {total}, as if he knew that the next card would bust him.")
        total = odd.total
    else:
        odd = hand_that(rng, 20, lambda h: not h.is_bust and Hand(h.cards[:-1]).total >= 17)
        explanation = _("He drew on {total}, as if he knew that the next card was safe.")
        total = Hand(odd.cards[:-1]).total
    choices = [words.card_names(hand.cards) for hand in mixed(rng, [odd, *usual])]
    return Exercise(
        CardsScene((None,) * 4),
        _("Four finished hands of one banker, in the order drawn. Which hints at a peek?"),
        words.card_names(odd.cards),
        explanation.format(total=total),
        choices,
    )


def seconds(rng: np.random.Generator) -> Exercise:
    top = shuffled(rng)[:3]
    is_kept = rng.random() < 0.6
    while is_worth_keeping(top[0]) != is_kept:
        top = shuffled(rng)[:3]
    choices = list(map(words.card_name, top))
    explanation = _("He keeps a ten or an ace for himself, and deals you the second card.")
    if not is_kept:
        explanation = _("The top card is no ten or ace, so he lets you have it.")
    return Exercise(
        CardsScene(tuple(top), _("The top of the deck, uppermost first")),
        _("This banker deals seconds, and you are dealt first. Which card do you get?"),
        choices[1 if is_kept else 0],
        explanation,
        choices,
    )


def stacked_deal(rng: np.random.Generator) -> Exercise:
    best = one_of(rng, FIRST_CARDS[-3:])
    worst = one_of(rng, FIRST_CARDS[:2])
    middling = mixed(rng, FIRST_CARDS[2:6])[:3]
    discard = [card_of(rng, rank) for rank in mixed(rng, [best, worst, *middling])]
    *_rest, his, yours = stack(discard, 2)
    if rng.random() < 0.5:
        question, card = _("He stacks the next deal from these. Which will he start with?"), his
    else:
        question, card = _("He stacks the next deal from these. Which will you start with?"), yours
    return Exercise(
        CardsScene(tuple(discard), _("The discard")),
        question,
        words.card_name(card),
        _("The best first cards are an ace, a ten and a nine. The worst are a six and a seven."),
        list(map(words.card_name, discard)),
    )


def short_deck(rng: np.random.Generator) -> Exercise:
    ranks = sorted(mixed(rng, BY_POINTS)[:4])
    missing, *cards = mixed(rng, [Card(rank, suit) for rank in ranks for suit in Suit])
    return Exercise(
        CardsScene(tuple(cards)),
        _("You count out the deck, and these are all the cards of four ranks. Which is short?"),
        words.rank_name(missing.rank),
        _("There should be four of each, and {card} is missing.").format(
            card=words.card_name(missing)
        ),
        list(map(words.rank_name, ranks)),
    )


def big_bets(rng: np.random.Generator) -> Exercise:
    names = [_("Seat {number}").format(number=number) for number in range(2, 6)]
    cheat, rows = one_of(rng, names), [["", _("Small bets"), _("Large bets")]]
    lucky = one_of(rng, [name for name in names if name != cheat])
    for name in names:
        small = rng.integers(21, 25) if name == lucky else rng.integers(27, 34)
        large = rng.integers(9, 14) if name == cheat else rng.integers(27, 34)
        rows.append([name, str(small), str(large)])
    caption = _("How often each banker bust, in 100 of his own hands at each size of bet:")
    return Exercise(
        Sheet([Paragraph(caption), Grid(rows, has_header=True)]),
        _("Which banker would you watch?"),
        cheat,
        _("His busts fall by more than half just when it pays. The rest is the spread of luck."),
        names,
    )
