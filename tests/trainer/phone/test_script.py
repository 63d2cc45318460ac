"""The phone's script agrees with Python, whose tables it is given."""

import random
from itertools import islice, product

import pytest

from engine import read_record
from engine.detect.pocket import PocketTally
from engine.game.cards import BY_POINTS, Card
from engine.game.glide import careful
from engine.game.hand import Hand
from engine.game.rules import Variants
from engine.records.bankers import by_banker
from engine.records.log.grammar import read_line
from engine.records.log.reader import parse_log
from engine.records.log.writer import write_record, write_rules
from engine.records.names import name_key
from engine.records.record import Duel, NewBanker, NewEvening, Players, Record
from tests.support import choosy, quick_table, signal
from tests.support.recorder import LOG, type_in
from trainer.evenings.recording import Recording
from trainer.evenings.store import EveningStore
from trainer.text import words

_PLAY = """
const [playing, seating, bankers, turns, writing, evenings] = await Promise.all(
    ["playing", "seating", "bankers", "turns", "writing", "evening"].map(
        (name) => import(`phone/${name}.js`)));
const moment = { now: 0, day: "2026-03-06", freshId: "0123abcd" };
let { book, question } = m.apply(evenings.emptyBook(), null, [], moment);
const make = (moves) => ({ book, question } = m.apply(book, null, moves, moment));
const answer = (label, typed) => {
    const { moves } = question.answers.find((one) => one.label === label);
    make(typed === undefined ? moves : moves(typed));
};
const KEYS = {
    mine: (evening) => playing.ownerKey(evening).moves, done: playing.done,
    noDraw: playing.noDraw, missed: seating.miss(1), seats: seating.askForTheTable,
    bet: playing.askForBet, undo: playing.takeBack,
};
const seen = [];
for (const taps of argument) {
    for (const [kind, value, typed] of taps) {
        if (kind === "answer") answer(value, typed);
        else if (kind === "card") make([playing.tapCard(value)]);
        else if (kind === "bank") make([bankers.passTheBank(value)]);
        else make([KEYS[kind]]);
    }
    const turn = turns.turnOf(book.evenings[0]);
    seen.push([turn && [turn.players, turn.place, turn.ownPlace || null], Boolean(question)]);
}
return [seen, writing.handLog(book.evenings[0])];
"""


class TwoWriters:
    """Does each thing in the recorder, and lists the taps that do it on the phone."""

    def __init__(self, seed):
        self.rng, self.recording = random.Random(seed), Recording(EveningStore(), LOG)
        self.duels = (e for e in quick_table.duels(seed) if isinstance(e, Duel))
        self.keys("bNorth⏎")
        self.taps = [["bank", "North"], ["answer", "Do not follow the turns"]]

    def keys(self, keys):
        type_in(self.recording, keys)

    @property
    def turn(self):
        return self.recording.recorder.turns.turn()

    def cards(self, cards):
        for card in cards:
            self.keys(card.rank.label.lower().replace("10", "t"))
            self.taps.append(["card", card.rank.label])

    def answer_if_asked(self, *keys):
        if query := self.recording.question:
            key = self.rng.choice(keys)
            self.taps.append(["answer", next(a.label for a in query.options if a.key == key)])
            self.keys(key)

    def anothers_hand(self):
        duel = next(self.duels)
        self.keys("s")
        if duel.banker:
            is_my_turn = self.turn and self.turn.is_mine
            before = len(self.taps)
            self.keys(" ")
            self.cards(duel.banker)
            self.keys("⏎")
            self.taps.append(["done"])
            if is_my_turn:
                # The phone has begun it as his own, so there he has to say so first.
                self.answer_if_asked("-", "n")
                self.taps[before:before] = [["mine"], self.taps.pop()]
        else:
            self.keys("f")
            self.taps.append(["noDraw"])
            self.answer_if_asked("-", "n", "y")

    def own_hand(self):
        duel = next(self.duels)
        if not (self.turn and self.turn.is_mine):
            self.taps.append(["mine"])
        self.keys("sm")
        self.answer_if_asked("-", "n")
        self.cards(duel.player[:1])
        if self.rng.random() < 0.3:
            bet = str(self.rng.randrange(5, 500))
            self.keys(f"g{bet}⏎")
            self.taps += [["bet"], ["answer", "Save", bet]]
        self.cards(duel.player[1:])
        if duel.banker:
            self.keys(" ")
            self.taps.append(["mine"])
            self.cards(duel.banker)
        self.keys("⏎")
        self.taps.append(["done"])

    def miss(self):
        self.keys("-")
        self.taps.append(["missed"])

    def slip(self):
        self.keys("7u")
        self.taps += [["card", "7"], ["undo"]]
        if self.recording.recorder.hand.duel.mine:
            self.keys("m")

    def pass_the_bank(self):
        name = self.rng.choice(["North", "South", "West"])
        self.keys(f"b{name}⏎")
        self.taps.append(["bank", name])
        self.answer_if_asked("-", "n")

    def tell_the_table(self):
        players = self.rng.randint(2, 5)
        told = [str(players), str(self.rng.randint(1, players))]
        self.keys("p" + "".join(told))
        self.taps += [["seats"], *(["answer", number] for number in told)]
        if self.recording.question:
            place = str(self.rng.randint(1, players))
            self.keys(place)
            self.taps.append(["answer", place])


def hands_by_banker(record):
    return {one.name: list(one.record.duels()) for one in by_banker(record)}


@pytest.mark.parametrize("seed", range(4))
def test_random_taps_give_the_recorders_turns_and_hands(open_page, seed):
    both, taps, turns = TwoWriters(seed), [], []
    things = [both.anothers_hand] * 8 + [both.own_hand] * 4 + [both.miss, both.slip]
    for _thing in range(120):
        both.rng.choice([*things, both.pass_the_bank, both.tell_the_table])()
        taps.append(both.taps)
        both.taps = []
        turns.append([both.turn and list(both.turn), False])
    seen, log = open_page().run("state", _PLAY, taps)
    assert seen == turns
    assert hands_by_banker(parse_log(log)) == hands_by_banker(read_record(LOG))


_MONKEY = """
const [playing, seating, bankers, mending, writing, reading, evenings, undo] = await Promise.all(
    ["playing", "seating", "bankers", "mending", "writing", "reading", "evening", "undo"].map(
        (name) => import(`phone/${name}.js`)));
const { data } = await import("phone/data.js");
const moment = { now: 0, day: "2026-03-06", freshId: "0123abcd" };
const pick = (items) => items[argument.pop() % items.length];
const stateOf = ({ evenings: [{ entries, hand, bet, seat }] }) =>
    JSON.stringify([entries, hand, bet, seat]);
let { book, question } = m.apply(evenings.emptyBook(), null, [bankers.passTheBank("A")], moment);
const logs = [];
while (argument.length > 9) {
    const [evening] = book.evenings;
    const answer = question && pick([...question.answers, undefined]);
    const texts = { name: pick(["A", "B", "b"]), bet: "5", date: "2026-03-07" };
    const cards = [...data.ranks, "?"].map(playing.tapCard);
    const others = evening.correction ? [playing.cancelCorrection] : [
        playing.shuffle, seating.miss(1), seating.askForTheTable,
        bankers.askWhoBanks(bankers.passTheBank)];
    const key = pick([
        ...cards, ...others, playing.done, playing.done, playing.noDraw, playing.askForBet,
        playing.takeBack, playing.pickSide(pick(["player", "banker"])),
        (one) => playing.ownerKey(one).moves, mending.pickLine(pick([...evening.entries.keys()])),
    ]);
    const given = answer?.moves ?? [bankers.withABanker(key)];
    const moves = Array.isArray(given) ? given : given(texts[question.field.kind]);
    const [before, was] = [book, JSON.stringify(book)];
    ({ book, question } = m.apply(book, null, moves, moment));
    if (JSON.stringify(before) !== was) throw Error("A move changed the old book");
    if (stateOf(book) !== stateOf(before) && (answer || key !== playing.takeBack)) {
        const undone = m.apply(book, null, [undo.undo], moment).book;
        if (stateOf(undone) !== stateOf(before)) throw Error(`Not undone: ${stateOf(before)}`);
    }
}
const log = writing.handLog(book.evenings[0]);
return [log, writing.handLog(reading.readBackup(log)[0])];
"""


@pytest.mark.parametrize("flags", [(), ("--open-card", "--five-cards")])
def test_after_any_taps_undo_takes_back_the_last_and_the_log_reads_back(open_page, flags):
    phone = open_page(*flags)
    for seed in range(8):
        rng = random.Random(seed)
        log, again = phone.run("state", _MONKEY, [rng.randrange(10**6) for _ in range(2000)])
        assert log == again
        assert all(map(read_line, log.splitlines()))
        assert len(list(parse_log(log).duels())) > 10


def test_every_hand_has_pythons_worth_and_ends_where_python_says(open_page):
    rng, cases = random.Random(0), []
    for variants in (Variants(*v) for v in product(("eleven", "one-or-eleven"), (False, True))):
        for _hand in range(300):
            hand, ranks = Hand((), variants=variants), rng.choice([BY_POINTS, BY_POINTS[:3]])
            while hand.may_draw:
                hand = hand.with_card(Card(rng.choice(ranks)))
                cases.append(hand)
    body = """const { data } = await import("phone/data.js");
        return argument.map(([line, cards]) => m.stateOf(cards, data.variants[line]))
            .map((state) => [state.worth.en, state.next.length > 0]);"""
    hands = [[write_rules(h.variants), [card.rank.label for card in h.cards]] for h in cases]
    assert open_page().run("hand", body, hands) == [[words.worth(h), h.may_draw] for h in cases]


def test_names_are_one_person_just_where_they_are_in_python(open_page):
    rng = random.Random(0)
    letters = "СашCaшаcBbВвЁёëеEOoОΟορpРP" * 2 + " \u00a0\u200b\u00ad\u0301-—’'1ßİ|#"
    typed = ["".join(rng.choices(letters, k=rng.randint(1, 7))) for _ in range(3000)]
    body = "return argument.map((name) => [m.nameKey(name), m.tidyName(name)])"
    keys, tidy = zip(*open_page().run("names", body, typed), strict=True)
    assert list(keys) == list(map(name_key, typed))
    for name in filter(None, tidy):
        assert read_line(f"banker={name}").fields == {"name": name}


def standing_after(phone, *entries):
    log = write_record(Record((NewEvening("0123abcd", 1), NewBanker("North"), *entries)))
    body = """const { readBackup } = await import("phone/reading.js");
        const [one] = m.standingsIn(readBackup(argument)).values();
        return [m.signalOf(one), m.hasTwoReadings(one), one.charged.value, one.tally];"""
    return phone.run("signal", body, log)


def test_the_signal_is_pythons_and_says_what_it_rests_on(open_page):
    def tapped(style, count):
        return list(islice(signal.as_tapped(quick_table.duels(1, style, players=4)), count))

    def is_bust(duel):
        return bool(duel.banker) and quick_table.score(duel.banker) > 21

    phone, cheat, honest = open_page(), tapped(careful, 400), tapped(None, 400)
    marked = list(choosy.missing(honest, is_bust, 1, 0))
    skipped = [duel for duel in marked if not duel.is_missed]
    for players, duels, expected in (
        (4, cheat, ["lower", False]),
        (None, cheat, ["lower", True]),
        (4, honest, ["nothing", False]),
        (4, marked, ["unclear", False]),
        (None, skipped, ["lower", True]),
        (4, skipped, ["lower", True]),
    ):
        *words_shown, value, tally = standing_after(phone, Players(players), *duels)
        assert words_shown == expected
        assert value == pytest.approx(list(signal.values(duels))[-1])
        assert tally == PocketTally.of(duels).landing
