"""Numbers, cards and lists as a person writes them."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from engine.game.cards import MaybeCard, Rank
from engine.game.hand import ACE_DROPS, Hand, Softness
from trainer.text.i18n import _, ngettext, pgettext

if TYPE_CHECKING:
    from engine.records.record import Duel

_SUPERSCRIPT = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LISTED = 8
_NO_FACTOR = 1.05


def plain(text: object, limit: int = 200) -> str:
    """A user's text on one line, with nothing that a terminal would obey."""
    line = " ".join(printable(str(text)).split())
    return line if len(line) <= limit else f"{line[: limit - 1]}…"


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def number(value: float, places: int = 0, *, signed: bool = False) -> str:
    marks = {
        ",": pgettext("thousands separator", ","),
        ".": pgettext("decimal point", "."),
        "-": "−",
    }
    return f"{value:{'+' if signed else ''}z,.{places}f}".translate(str.maketrans(marks))


def percent(share: float, places: int = 0, *, signed: bool = False) -> str:
    return f"{number(100 * share, places, signed=signed)}%"


def roughly(value: float) -> str:
    """To two significant digits."""
    places = 1 - math.floor(math.log10(value)) if value > 0 else 0
    value = round(value, places)
    needed = (fewer for fewer in range(places) if round(value, fewer) == value)
    return number(value, next(needed, max(places, 0)))


def power_of_ten(exponent: float, plain_below: int = 6) -> str:
    if -3 <= exponent < plain_below:
        return roughly(10**exponent)
    return "10" + str(round(exponent)).translate(_SUPERSCRIPT)


def odds(log10: float) -> str:
    if log10 >= 0:
        return _("{odds} to 1").format(odds=power_of_ten(log10))
    return _("1 to {odds}").format(odds=power_of_ten(-log10))


def draws(count: int) -> str:
    return ngettext("{n} draw", "{n} draws", count).format(n=number(count))


def rank_name(rank: Rank) -> str:
    names = {
        Rank.JACK: pgettext("rank", "J"),
        Rank.QUEEN: pgettext("rank", "Q"),
        Rank.KING: pgettext("rank", "K"),
        Rank.ACE: pgettext("rank", "A"),
    }
    return names.get(rank, rank.label)


def card_name(card: MaybeCard) -> str:
    return rank_name(card.rank) + (card.suit or "") if card else "?"


def card_names(cards: Iterable[MaybeCard]) -> str:
    return " ".join(map(card_name, cards))


def worth(hand: Hand) -> str:
    if hand.is_golden:
        return _("two aces")
    if hand.is_five_pictures:
        return _("five pictures")
    if hand.softness is Softness.SOFT and hand.may_draw and len(hand.cards) > 1:
        return _("{low} or {high}").format(low=hand.total - ACE_DROPS, high=hand.total)
    return _("{total}, bust").format(total=hand.total) if hand.is_bust else str(hand.total)


def side(cards: Iterable[MaybeCard], *, unordered: bool) -> str:
    return f"{{{card_names(cards)}}}" if unordered else card_names(cards)


def duel(hand: "Duel") -> str:
    if hand.is_missed:
        return _("missed")
    player = side(hand.player, unordered=hand.player_unordered)
    return f"{player} | {side(hand.banker, unordered=hand.banker_unordered)}".strip()


def listed(items: Sequence[str], most: int = _LISTED) -> str:
    if len(items) <= most:
        return ", ".join(items)
    rest = number(len(items) - most)
    return _("{items} and {count} more").format(items=", ".join(items[:most]), count=rest)


def lines(numbers: Sequence[int]) -> str:
    form = _("line {lines}") if len(numbers) == 1 else _("lines {lines}")
    return form.format(lines=listed(list(map(str, numbers))))


def hands(count: int) -> str:
    return ngettext("{n} hand", "{n} hands", count).format(n=number(count))


def decks(count: int) -> str:
    return ngettext("{n} deck", "{n} decks", count).format(n=number(count))


def cards(count: int) -> str:
    return ngettext("{n} card", "{n} cards", count).format(n=number(count))


def times(count: int) -> str:
    return ngettext("{n} time", "{n} times", count).format(n=number(count))


def riffles(count: int) -> str:
    return ngettext("{n} riffle", "{n} riffles", count).format(n=number(count))
