"""Styles of glide that no detector was built for. Keep them out of the engine."""

from engine.game.glide import Role

SECOND, LATER, OWN = Role


def ace_hoarder(spot, bottom):
    """No player gets an ace from him."""
    return spot.role is not OWN and bottom == 11


def timid(spot, bottom):
    """Saves himself only when the risk is plain."""
    return spot.role is OWN and spot.total >= 14 and spot.total + bottom > 21


def spoiler(spot, bottom):
    """Keeps 18 to 21 from the player."""
    return spot.role is not OWN and 18 <= spot.total + bottom <= 21


def stiffener(spot, bottom):
    """Steers the player on to 13 to 15, then busts him."""
    if spot.role is OWN:
        return False
    return not 13 <= spot.total + bottom <= 15 if spot.total < 12 else spot.total + bottom < 22


def picture_shy(spot, bottom):
    """Never draws a picture to a low total, nor a high card to a stiff one."""
    return spot.role is OWN and (bottom <= 4 if spot.total < 12 else bottom >= 8)


def middler(spot, bottom):
    """Holds a seven, an eight or a nine from everybody."""
    return 7 <= bottom <= 9


def perfectionist(spot, bottom):
    """Wants 18 or better for himself, and lets no player have a nine or a ten."""
    if spot.role is OWN:
        return spot.total >= 8 and not 18 <= spot.total + bottom <= 21
    return bottom in (9, 10)


def odd_one(spot, bottom):
    """A superstition: odd cards are kept from the player."""
    return spot.role is not OWN and bottom % 2 == 1


def second_thoughts(spot, bottom):
    """Keeps high cards from a high first card, and low cards from a low one."""
    return spot.role is SECOND and (bottom >= 9 if spot.total >= 8 else bottom <= 4)


def late_low(spot, bottom):
    """Keeps pictures from a player on 13 or more, and aces and tens from his own stiff hands."""
    if spot.role is OWN:
        return spot.total >= 12 and bottom >= 10
    return spot.total >= 13 and bottom <= 4


INVENTED = {
    "ace-hoarder": (ace_hoarder, 1),
    "timid": (timid, 1),
    "spoiler": (spoiler, 0.6),
    "stiffener": (stiffener, 0.5),
    "picture-shy": (picture_shy, 0.8),
    "middler": (middler, 0.6),
    "perfectionist": (perfectionist, 0.4),
    "odd-one": (odd_one, 0.7),
    "second-thoughts": (second_thoughts, 1),
    "late-low": (late_low, 1),
}


def _own(rule):
    return lambda spot, bottom: spot.role is OWN and rule(spot.total, bottom)


def _players(rule):
    return lambda spot, bottom: spot.role is not OWN and rule(spot.total, bottom)


INVENTED |= {
    "no-twenty": (_players(lambda total, card: total + card in (20, 21)), 1),
    "buster": (_players(lambda total, card: total >= 12 and total + card <= 21), 0.6),
    "nineteen-or-more": (
        _own(lambda total, card: total >= 9 and not 19 <= total + card <= 21),
        0.7,
    ),
    "picture-lover": (lambda spot, bottom: spot.role is LATER and bottom <= 4, 0.8),
    "ten-keeper": (
        lambda spot, bottom: bottom == 10 and (spot.role is not OWN or spot.total > 11),
        1,
    ),
    "sixes-and-sevens": (_own(lambda total, card: card in (6, 7) and total < 11), 1),
    "narrow-window": (_own(lambda total, card: 13 <= total <= 15 and total + card > 21), 0.8),
    "both-ends": (
        lambda spot, bottom: spot.total + bottom > 20 if spot.role is OWN else bottom in (2, 11),
        0.5,
    ),
}


# The styles above were in view when the learner's prior weights were chosen. These were written
# afterwards, and must never be used to tune it.
HELD_OUT = {
    "no-nineteen": (_players(lambda total, card: total + card in (19, 21)), 0.9),
    "king-keeper": (lambda spot, bottom: spot.role is not SECOND and bottom == 4, 1),
    "fifteen-fearer": (_own(lambda total, card: total + card in (15, 16)), 0.8),
    "high-second": (lambda spot, bottom: spot.role is SECOND and bottom >= 9, 0.5),
    "late-mercy": (_own(lambda total, card: total >= 15 and card >= 6), 0.9),
    "ace-on-ten": (_players(lambda total, card: total >= 10 and card in (10, 11)), 0.7),
    "two-minds": (
        lambda spot, bottom: spot.total + bottom > 21 if spot.role is OWN else bottom == 11,
        0.4,
    ),
    "small-change": (_own(lambda total, card: total <= 9 and card <= 4), 0.6),
}
