"""What the phone's script knows of the game, as `PageData` in script/data.js describes it."""

from collections import defaultdict
from itertools import chain, product
from typing import get_args

from engine.detect import running_signal
from engine.detect.analysis import ALPHA
from engine.detect.hands.turns import SHORT_ROUNDS, SHORT_ROUNDS_SHARE
from engine.detect.pocket import bankers_draws
from engine.detect.verdict import SUSPICIOUS
from engine.game.cards import BY_POINTS, Card, Suit
from engine.game.hand import MOST_CARDS, TWENTY_ONE, Hand
from engine.game.rules import Ace, Rules, Variants
from engine.odds.values import BANKER_STANDS
from engine.records import names
from engine.records.errors import MAX_BYTES, MAX_HAND
from engine.records.log.grammar import ENGLISH, MAX_NAME, RUSSIAN
from engine.records.log.writer import write_rules
from engine.records.text import PLAIN_FORMS
from trainer.evenings.turns import MOST_PLAYERS
from trainer.phone.languages import in_each_language
from trainer.text import words
from trainer.text.house_rules import variants_text

_LOWEST_LIKELY_STAND = 14
_ALPHABETS = "LATIN", "CYRILLIC", "GREEK"
_LETTERS = [chr(code) for code in chain(range(0x41, 0x530), range(0x1C80, 0x2000))]
"""The blocks that hold those alphabets."""


def page_tables(rules: Rules) -> dict[str, object]:
    both = False, True
    every = [Variants(*values) for values in product(get_args(Ace), both, both)]
    return {
        "spellings": {"en": ENGLISH, "ru": RUSSIAN},
        "ranks": [rank.label for rank in BY_POINTS],
        "copies": len(Suit),
        "mostPlayers": MOST_PLAYERS,
        "mostBytes": MAX_BYTES,
        "rules": write_rules(rules.variants),
        "variants": {write_rules(variants): _variants(variants) for variants in every},
        "hands": {
            write_rules(variants): _hands(rules.with_variants(variants))
            for variants in every
            if not variants.open_card
        },
        "names": _names(),
        "signal": _signal(),
    }


def _variants(variants: Variants) -> dict[str, object]:
    return {
        "ace": variants.ace,
        "openCard": variants.open_card,
        "mostCards": MOST_CARDS if variants.five_cards else MAX_HAND,
        "hands": write_rules(variants._replace(open_card=False)),
        "words": in_each_language(lambda: variants_text(variants)),
    }


def _hands(rules: Rules) -> list[dict[str, object]]:
    """Every state of a hand, from that of no cards, with the place of the next for each rank."""
    hands = [Hand((), variants=rules.variants)]
    places, states = {_state(hands[0]): 0}, []
    for hand in hands:
        following = []
        for rank in BY_POINTS if hand.may_draw else ():
            longer = hand.with_card(Card(rank))
            following.append(places.setdefault(_state(longer), len(hands)))
            if following[-1] == len(hands):
                hands.append(longer)
        states.append({"next": following, **_facts(hand, rules)})
    return states


def _state(hand: Hand) -> tuple[object, ...]:
    """All that the future of a hand, and its facts, can depend on."""
    if not hand.may_draw:
        return hand.total, hand.is_golden, hand.is_five_pictures
    are_pictures = all(card.rank.is_picture for card in hand.cards)
    counted = MOST_CARDS + 1 if are_pictures or hand.variants.five_cards else 2
    return hand.total, hand.softness, are_pictures, min(len(hand.cards), counted)


def _facts(hand: Hand, rules: Rules) -> dict[str, object]:
    wins = hand.total == TWENTY_ONE and rules.twenty_one_wins_at_once
    draws = list(bankers_draws(hand.cards, hand.variants))
    return {
        "worth": in_each_language(lambda: words.worth(hand)),
        "endsDuel": wins or hand.is_bust or hand.is_golden or hand.is_five_pictures,
        "stands": hand.score >= BANKER_STANDS,
        "isLow": hand.may_draw and hand.score < _LOWEST_LIKELY_STAND,
        "tally": draws[-1].landing if draws else 0,
    }


def _names() -> dict[str, object]:
    twins: dict[str, dict[str, str]] = defaultdict(dict)
    for letter, alphabet in product(_LETTERS, _ALPHABETS):
        if (twin := names.twin(letter, alphabet)) != letter:
            twins[alphabet.title()][letter] = twin
    plain = {chr(code): form or "" for code, form in PLAIN_FORMS.items()}
    return {"longest": MAX_NAME, "twins": twins, "plain": plain}


def _signal() -> dict[str, object]:
    return {
        # An earlier evening keeps its own rule for the ace.
        "factors": {ace: running_signal.factors(ace) for ace in get_args(Ace)},
        "weights": [one.weight for one in running_signal.HYPOTHESES],
        "onlyTheWriter": running_signal.ONLY_THE_WRITER,
        "turnsLater": running_signal.TURNS_LATER,
        "medianTurn": running_signal.MEDIAN_TURN,
        "watchAt": SUSPICIOUS,
        "alarmAt": 1 / ALPHA,
        "shortRounds": SHORT_ROUNDS,
        "shortRoundsShare": SHORT_ROUNDS_SHARE,
    }
