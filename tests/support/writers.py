"""People who write a game down in haste. Each takes the entries and a random generator."""

from dataclasses import replace

from engine.game.cards import POINTS, Card, Rank, ranks_of
from engine.records.record import Duel, Shuffle
from engine.records.views import bankers_hands_alone, from_one_seat
from tests.support.quick_table import score

PLAYER, BANKER, BOTH = ("player",), ("banker",), ("player", "banker")


def points(card):
    return POINTS[card.rank]


def each_duel(change, share=1.0):
    """`change` gives the duel as written, or None to leave it out."""

    def write(entries, rng):
        for entry in entries:
            is_changed = isinstance(entry, Duel) and rng.random() < share
            if written := change(entry, rng) if is_changed else entry:
                yield written

    return write


def each_hand(change, sides, share=1.0):
    def rewrite(duel, rng):
        hands = {side: getattr(duel, side) for side in sides}
        return replace(duel, **{s: tuple(change(h, rng)) for s, h in hands.items() if h and all(h)})

    return each_duel(rewrite, share)


def each_card(change, share):
    def rewrite(hand, rng):
        return [change(card, rng) if rng.random() < share else card for card in hand]

    return each_hand(rewrite, BOTH)


def leaving_out(is_left_out, share):
    return each_duel(lambda duel, _rng: None if is_left_out(duel) else duel, share)


def one_after_another(*writers):
    def write(entries, rng):
        for writer in writers:
            entries = writer(entries, rng)
        return entries

    return write


def during(start, stop, writer):
    """He writes so between these shares of the record, and exactly otherwise."""

    def write(entries, rng):
        entries = list(entries)
        first, last = int(start * len(entries)), int(stop * len(entries))
        return [*entries[:first], *writer(entries[first:last], rng), *entries[last:]]

    return write


def is_bust(duel):
    return not duel.dark and all(duel.player) and score(duel.player) > 21


def is_bankers_bust(duel):
    return score(duel.banker) > 21


def is_win(duel):
    player, banker = score(duel.player) + (5 if duel.dark else 0), score(duel.banker)
    return duel.marker or player == 21 or banker > 21 or banker < player < 21


def is_plain_showdown(duel):
    return bool(duel.banker) and score(duel.banker) <= 21


def any_order(hand, rng):
    return rng.sample(hand, len(hand))


def sorting(key, *, reverse=False, start=0, stop=None):
    def rewrite(hand, _rng):
        end = stop or len(hand)
        return [*hand[:start], *sorted(hand[start:end], key=key, reverse=reverse), *hand[end:]]

    return rewrite


def without_bust_card(hand, _rng):
    return hand[:-1] if score(hand) > 21 else hand


def unseen_if_bust(hand, _rng):
    return [None] * len(hand) if score(hand) > 21 else hand


def bust_card_unseen(hand, _rng):
    return [*hand[:-1], None] if score(hand) > 21 else hand


def without_a_card(hand, rng):
    place = rng.randrange(len(hand))
    return hand[:place] + hand[place + 1 :] if len(hand) > 2 else hand


def two_swapped(hand, rng):
    place = rng.randrange(max(len(hand) - 1, 1))
    return [*hand[:place], *reversed(hand[place : place + 2]), *hand[place + 2 :]]


def bets_on_some_losses(duel, rng):
    return duel if not is_win(duel) and rng.random() < 0.6 else replace(duel, bet=None)


def own_marks_on_losses(duel, _rng):
    return replace(duel, mine=duel.seat == 1 and not is_win(duel))


def bankers_hands(entries, _rng):
    return bankers_hands_alone(entries)


def first_seat(entries, _rng):
    return from_one_seat(entries)


def missing_shuffles(entries, rng):
    return (e for e in entries if not (isinstance(e, Shuffle) and rng.random() < 0.15))


def writing_twice(entries, rng):
    for entry in entries:
        yield entry
        if isinstance(entry, Duel) and rng.random() < 0.1:
            yield entry


miswriting = each_card(lambda _card, rng: Card(rng.choice(ranks_of())), 0.02)
others_in_any_order = each_duel(
    lambda duel, rng: (
        duel if duel.seat == 1 else replace(duel, player=tuple(any_order(duel.player, rng)))
    )
)
by_points, by_rank = sorting(points), sorting(lambda card: card.rank)

NOT_DEALING = {
    "puts other players' cards in any order": others_in_any_order,
    "sorts 30% of the hands": each_hand(by_points, BOTH, 0.3),
    "sorts 30% of the players' hands": each_hand(by_rank, PLAYER, 0.3),
    "leaves out the bust card in 30% of busts": each_hand(without_bust_card, BOTH, 0.3),
    "the same, for the banker alone": each_hand(without_bust_card, BANKER, 0.3),
    "notes bet= only on some losses": each_duel(bets_on_some_losses),
    "leaves out 90% of the players' busts": leaving_out(is_bust, 0.9),
    "marks his own hands only when he loses": each_duel(own_marks_on_losses),
    "puts both sides in any order": each_hand(any_order, BOTH),
    "sorts every hand downwards": each_hand(sorting(points, reverse=True), BOTH),
    "sorts 10% of the hands": each_hand(by_rank, BOTH, 0.1),
    "sorts the first two cards of half": each_hand(sorting(points, stop=2), BOTH, 0.5),
    "sorts the drawn cards": each_hand(sorting(points, start=1), BOTH),
    "sorts the drawn cards downwards in half": each_hand(
        sorting(points, start=1, reverse=True), BOTH, 0.5
    ),
    "sorts all but the last card": each_hand(sorting(points, stop=-1), BOTH),
    "puts the pictures last": each_hand(sorting(lambda card: card.rank.is_picture), BOTH),
    "puts the pictures first in half": each_hand(
        sorting(lambda card: not card.rank.is_picture), BOTH, 0.5
    ),
    "puts aces first": each_hand(sorting(lambda card: card.rank is not Rank.ACE), BOTH),
    "writes the player's hand backwards": each_hand(lambda hand, _rng: hand[::-1], PLAYER),
    "swaps two cards in 30% of the hands": each_hand(two_swapped, BOTH, 0.3),
    "sorts in the second half": during(0.5, 1, each_hand(by_points, BOTH)),
    "sorts in the first quarter": during(0, 0.25, each_hand(by_points, BOTH)),
    "drops a card from 10% of the hands": each_hand(without_a_card, BOTH, 0.1),
    "writes every bust card as ?": each_hand(bust_card_unseen, BOTH),
    "writes 30% of all busts as ? ? ?": each_hand(unseen_if_bust, BOTH, 0.3),
    "misses 5% of the cards": each_card(lambda _card, _rng: None, 0.05),
    "miswrites 2% of the cards": miswriting,
    "writes only losses": leaving_out(is_win, 1),
    "misses 15% of the shuffles": missing_shuffles,
    "writes 10% of the hands twice": writing_twice,
    "swaps the sides in 10% of showdowns": each_duel(
        lambda d, _rng: replace(d, player=d.banker, banker=d.player) if d.banker else d, 0.1
    ),
}
"""No more than 3% of their honest records may get the cause `dealing`."""

NOT_FIRM = {
    "leaves out half the busts": leaving_out(is_bust, 0.5),
    "leaves out 30% of the wins": leaving_out(is_win, 0.3),
    "leaves out 60% of the plain showdowns": leaving_out(is_plain_showdown, 0.6),
    "leaves out 30% of the banker's busts": leaving_out(is_bankers_bust, 0.3),
    "from one seat, leaves out half of them": one_after_another(
        leaving_out(is_bankers_bust, 0.5), first_seat
    ),
    "writes the banker's hands alone, and none of his busts": one_after_another(
        leaving_out(is_bankers_bust, 1), bankers_hands
    ),
    "leaves out all his busts in one sixth of the record": during(
        0.5, 0.67, leaving_out(is_bankers_bust, 1)
    ),
    "from one seat, leaves out his own wins": one_after_another(
        leaving_out(lambda d: d.seat == 1 and is_win(d), 1), first_seat
    ),
    "leaves out half the hands of two cards": leaving_out(lambda d: len(d.player) == 2, 0.5),
    "leaves out half the long duels": leaving_out(lambda d: len(d.dealt) > 6, 0.5),
}
"""These may raise the alarm. No more than 1% of any writer's honest records may be firm."""
