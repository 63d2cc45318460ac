"""The ways in which one word can name cards."""

import re
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from engine.game.cards import Rank, Suit

UNSEEN = "?"
LATIN_T = "t"
RANKS = {str(rank.value): rank for rank in Rank if rank <= Rank.TEN} | {
    sign: rank
    for rank, signs in (
        (Rank.TEN, ("0", "1o", "1о")),
        (Rank.JACK, "jbvв"),
        (Rank.QUEEN, "qdд"),
        (Rank.KING, "kк"),
        (Rank.ACE, ("a", "а", "т", "11")),
    )
    for sign in signs
}
"""Every sign of a rank but the Latin T, whose meaning depends on the file's other signs."""

_SUIT_SIGNS = {
    "symbols": {suit.value: suit for suit in Suit},
    # The last letters of these two are look-alikes from the other alphabet.
    "latin": dict(zip("shdcс", (*Suit, Suit.CLUBS), strict=True)),
    "russian": dict(zip("пчбктkt", (*Suit, *[Suit.CLUBS] * 3), strict=True)),
}
SUIT_SIGNS = {sign: suit for signs in _SUIT_SIGNS.values() for sign, suit in signs.items()}

_ENDING = "(?:[аиуеы]|ой|ом|ем|ов|ей)?"
_RANK_WORDS = {
    "2": f"twos?|deuces?|двойк{_ENDING}|два",
    "3": f"threes?|тройк{_ENDING}|три",
    "4": f"fours?|четверк{_ENDING}|четыре",
    "5": f"fives?|пятерк{_ENDING}|пять",
    "6": f"six(?:es)?|ш[еи]ст[ео]рк{_ENDING}|шесть",
    "7": f"sevens?|с[еи]м[ео]рк{_ENDING}|семь",
    "8": f"eights?|в[оа]сь?мерк{_ENDING}|восемь",
    "9": f"nines?|д[еи]вятк{_ENDING}|девять",
    "10": f"tens?|д[еи]сятк{_ENDING}|десять",
    "j": f"jacks?|knaves?|valet|в[ао]л{{1,2}}(?:ет|ьт|ьет|т){_ENDING}",
    "q": f"que{{1,2}}ns?|dama|дам{{1,2}}{_ENDING}",
    "k": "kings?|korol|к[оа]рол(?:[ьяюие]|е[мй])?",
    "a": f"aces?|tuz|ту[зс]{_ENDING}",
}
_ADJECTIVE = "(?:ый|ой|ая|ую|ого|ые|ых)"
_SUIT_WORDS = {
    Suit.SPADES: f"spades?|пик[аи]?|пиков{_ADJECTIVE}|вин(?:и|ей)",
    Suit.HEARTS: f"hearts?|черв(?:[аиы]|ей)?|черв(?:ов|онн){_ADJECTIVE}",
    Suit.DIAMONDS: f"diamonds?|буб(?:ен|н[аы]|[иы]|ей|ней)?|бубнов{_ADJECTIVE}",
    Suit.CLUBS: f"clubs?|треф[аы]?|крест(?:[иы]|ей)?|(?:треф|крест)ов{_ADJECTIVE}",
}
_SPELT_OUT = (
    "three four five six seven eight nine ten jack queen king ace spades hearts diamonds clubs "
    "шестерка семерка восьмерка девятка десятка валет дама король туз пики черви бубны трефы крести"
)
_SLIPS = {"l0": "10", "i0": "10", "1": "10", "б": "6", "g": "9", "з": "3"}

_TO_CYRILLIC = str.maketrans("abcehkmoptxy", "авсенкмортху")
_TO_LATIN = str.maketrans("авсенкмортху", "abcehkmoptxy")

_RANK = "10|11|1[oо]|[02-9jbvвqdдkкaаtт]"
_FIGURE = re.compile(r"[^\w?].*|\d{2,}[^\w?♠♥♦♣]*|\d+(?:[$€₽£%рpr]|руб|rub)|[x×]\d+|\d+[-.,:/]\d+")
_LONGEST_WORD = 1500


class CardSpelling(NamedTuple):
    """A card as it was written. `rank` is a key of RANKS, = and such a key, LATIN_T or UNSEEN."""

    rank: str
    suit: Suit | None = None


class SuitStyle(NamedTuple):
    """How a word writes its suits: where they stand, and in which set of signs."""

    place: str
    signs: str = ""


BARE = SuitStyle("bare")
RUN = SuitStyle("none")
"""Several cards with no suits and no spaces."""
_PATTERNS = {RUN: re.compile(f"(?P<rank>{_RANK})(?P<suit>)")} | {
    SuitStyle(place, name): re.compile(
        form.format(f"(?P<rank>{_RANK})", f"(?P<suit>[{''.join(signs)}])")
    )
    for name, signs in _SUIT_SIGNS.items()
    for place, form in (("after", "{0}{1}"), ("before", "{1}{0}"))
}


def has_suit(word: str) -> bool:
    return any(suit in word for suit in Suit)


def is_spelt_out(word: str) -> bool:
    return any(signs[0].rank.startswith("=") for signs in readings(word).values())


def _spelt(word: str, pattern: str) -> bool:
    spellings = (word, word.translate(_TO_CYRILLIC), word.translate(_TO_LATIN))
    return len(word) > 2 and any(re.fullmatch(pattern, spelling) for spelling in spellings)


@lru_cache(maxsize=4096)
def suit_of(word: str) -> Suit | None:
    """The suit that a word names by itself. `d`, `к` and `т` name a rank as well."""
    named = (suit for suit, pattern in _SUIT_WORDS.items() if _spelt(word, pattern))
    return SUIT_SIGNS.get(word) or next(named, None)


@lru_cache(maxsize=4096)
def readings(word: str) -> dict[SuitStyle, tuple[CardSpelling, ...]]:
    """Every way to read a folded word as cards."""
    if len(word) > _LONGEST_WORD:
        return {}
    if word in (UNSEEN + suit for suit in Suit):
        return {BARE: (CardSpelling(UNSEEN),)}
    if word in RANKS or word == LATIN_T or not word:
        return {BARE: (CardSpelling(word),)}
    if not word.strip(UNSEEN):
        return {BARE: (CardSpelling(UNSEEN),) * len(word)}
    stem, suit = (word[:-1], Suit(word[-1])) if word[-1] in tuple(Suit) else (word, None)
    for sign, pattern in _RANK_WORDS.items():
        if _spelt(stem, pattern):
            # The = marks a rank that is spelt out, which says nothing of the file's letters.
            return {BARE: (CardSpelling(f"={sign}", suit),)}
    found = {}
    for style, form in _PATTERNS.items():
        matches = list(form.finditer(word))
        if sum(len(match[0]) for match in matches) == len(word):
            found[style] = tuple(
                CardSpelling(m["rank"], SUIT_SIGNS.get(m["suit"])) for m in matches
            )
    # Numbers such as 100 and 2024 are far commoner than a ten written 0 in a run of digits.
    if word.isdecimal() and CardSpelling("0") in found.get(RUN, ()):
        return {}
    return found


def likely_ranks(word: str) -> list[Rank | None]:
    """For use before the file's notation is known."""
    signs = [sign.rank.lstrip("=") for sign in min(readings(word).values(), key=len, default=())]
    return [Rank.TEN if sign == LATIN_T else RANKS.get(sign) for sign in signs]


@lru_cache(maxsize=4096)
def suggestion(word: str) -> str:
    """The card that a word was probably meant for. Empty for a total, an amount or prose."""
    if len(word) > 12 or _FIGURE.fullmatch(word):
        return ""
    if word.isalpha() and len(word) > 2 and word[0] != word[1]:
        swapped = [word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1)]
        known = _SPELT_OUT.split()
        close = [w for w in swapped if w in known] or get_close_matches(word, known, 1, 0.8)
        return next(iter(close), "")
    mended = [right + word[len(slip) :] for slip, right in _SLIPS.items() if word.startswith(slip)]
    shorter = (
        [word[:i] + word[i + 1 :] for i in reversed(range(len(word)))] if len(word) < 5 else []
    )
    return next((w.capitalize() for w in mended + shorter if w and len(likely_ranks(w)) == 1), "")
