"""Simulated games, written down as people might: with names, totals, amounts and so on."""

import csv
import io
import json
import random
from datetime import datetime, timedelta

import openpyxl

from engine.game.hand import Hand
from engine.game.rules import Rules
from engine.people.banker import BankerConfig
from engine.people.player import PlayerConfig
from engine.play.table_runner import TableConfig
from engine.records.record import Duel, Record, Shuffle
from tests.support import tables

NAMES = {
    "en": ["Anna", "Kate", "Jack", "Dave", "Vic", "Tom", "Quinn", "Al", "Mary Ann", "Bob"],
    "ru": ["Вася", "Коля", "Катя", "Дима", "Таня", "Валя", "Ян", "Ада", "дядя Витя", "Петя"],
}
REMARKS = {
    "en": [
        "so close", "a close one", "he looked at the deck", "lucky again", "took 10 minutes",
        "bad beat", "as usual", "third time in a row", "what a card", "ten again", "he had it",
        "I should have stood", "ok", "dealer was slow", "2nd bust in a row",
    ],
    "ru": [
        "повезло", "в этот раз близко", "а он нервничает", "к сожалению", "так и знал",
        "как всегда", "опять десятка", "думал 10 минут", "у него дрожат руки",
        "да ладно", "вот это да", "туз опять",
    ],
}  # fmt: skip
PROSE = {
    "en": [
        "break for 10 minutes", "Score: 7 - 9", "Anna left at 10", "he never shuffles properly",
        "6 people at the table", "Total: +120", "tea", "7/10", "Banker looks tired",
    ],
    "ru": [
        "перерыв 10 минут", "Счёт 10:8", "Вася ушёл в 10", "попросил перетасовать, он отказался",
        "за столом 6 человек", "Итого: -120", "перекур", "к нам сел Коля",
    ],
}  # fmt: skip
SHUFFLES = {
    "en": ["shuffle", "Shuffle", "--- shuffle ---", "---", "new deck", "Bob shuffled the deck"],
    "ru": ["тасовка", "Тасовка", "перетасовал", "---", "новая колода", "Гриша перетасовал колоду"],
}
SIDE_NAMES = {
    "en": [
        ("Player", "Banker"),
        ("Me", "Dealer"),
        ("player", "dealer"),
        ("Me", "Bank"),
        ("P", "D"),
    ],
    "ru": [("Игрок", "Банкир"), ("Я", "Банк"), ("игрок", "банкомёт"), ("Я", "Он"), ("И", "Б")],
}
TITLES = {
    "en": [
        ("My cards", "Dealer cards"),
        ("player_hand", "bank_hand"),
        ("playerCards", "dealerCards"),
    ],
    "ru": [("Мои карты", "Карты банкира"), ("Карты игрока", "Карты банкомёта")],
}
DIVIDERS = [
    " | ",
    "|",
    " / ",
    "/",
    " // ",
    " - ",
    " — ",
    " vs ",
    " v ",
    " : ",
    "; ",
    "\t",
    " x ",
    " > ",
]
TOTALS = [
    "{cards} ({n})",
    "{cards} = {n}",
    "{cards}={n}",
    "{cards} {n}",
    "{n}: {cards}",
    "{n} ({cards})",
    "{cards} [{n}]",
]
AMOUNTS = {
    "en": ["  {won} {n}", "  {sign}{n}", " (bet {n})", " ${n}",
        " {n}", ", {n}", " [{n}]", " bet: {n}", " {n}.50", "   {n}"],
    "ru": [" {won} {n}", " {sign}{n}", " ставка {n} руб", " {n}р",
        " {n}", " ({n})", " {sign}{n} р.", " — {n}", " банк {n}"],
}  # fmt: skip
RESULTS = {
    "en": [("won", "lost"), ("W", "L"), ("+", "-"), ("✅", "❌"), ("P", "B")],
    "ru": [("выиграл", "проиграл"), ("в", "п"), ("+", "−"), ("победа", "поражение")],
}
FORMATS = ["text"] * 6 + ["line a side", "csv", "csv", "card a cell", "xlsx", "json", "chat json"]


def bare(record):
    """The shuffles and the cards, which is what every way of writing must keep."""
    entries = []
    for entry in record.entries:
        if isinstance(entry, Duel):
            entries.append(Duel(entry.player, entry.banker))
        elif isinstance(entry, Shuffle) and entries and entries[-1] != Shuffle():
            entries.append(Shuffle())
    return entries[:-1] if entries[-1:] == [Shuffle()] else entries


def game(seed, hands=None, banker="honest"):
    """An evening at some table, with no more than a hasty writer keeps."""
    rng = random.Random(seed)
    table_config = TableConfig(
        banker=banker,
        seats=rng.randint(2, 6),
        rules=Rules(shuffle_every_duel=rng.random() < 0.3),
        player_config=PlayerConfig(stands=rng.randint(14, 18), plain=True),
        banker_config=BankerConfig(stands=rng.choice([16, 17, 17, 17, 18])),
    )
    record = tables.record(table_config, hands or rng.choice([12, 25, 60]), seed)
    with_suits = rng.random() < 0.25

    def side(cards):
        return cards if with_suits else tuple(card and card._replace(suit=None) for card in cards)

    return Record(
        tuple(
            Duel(side(e.player), side(e.banker), marker=e.marker) if isinstance(e, Duel) else e
            for e in record.entries
            if isinstance(e, Duel | Shuffle)
        )
    )


class Writer:
    """One person's habits, drawn at random and kept for the whole file."""

    def __init__(self, seed):
        rng = self.rng = random.Random(f"writer {seed}")

        def maybe(chance, choices):
            return rng.choice(choices) if rng.random() < chance else None

        language = self.language = rng.choice(["en", "ru"])
        self.format = rng.choice(FORMATS)
        self.is_lower = rng.random() < 0.15
        self.between = rng.choice([" "] * 8 + [", ", "+", "-"])
        self.divider = rng.choice(DIVIDERS[:1] * 6 + DIVIDERS)
        self.banker_first = rng.random() < 0.25
        self.sides = rng.choice(SIDE_NAMES[language])
        self.tells_sides_by = maybe(0.8 if self.banker_first else 0.25, ["header", "labels"])
        self.number = maybe(
            0.4,
            ["{}. ", "{}) ", "{} ", "#{} ", "Hand {}: " if language == "en" else "Раздача {}: "],
        )
        self.stamp = maybe(
            0.3,
            [
                "%H:%M ",
                "[%H:%M] ",
                "%d.%m ",
                "%d.%m.%Y ",
                "%Y-%m-%d %H:%M ",
                "%d.%m.%Y, %H:%M - Иван: ",
            ],
        )
        self.name = maybe(0.25, ["{} ", "{}: "])
        self.total = maybe(0.3, TOTALS)
        self.only_bust_totals = rng.random() < 0.25
        self.amount = maybe(0.45, AMOUNTS[language])
        self.amounts = rng.choice([[10], [5, 10, 20, 50], [50, 100], [10, 10, 15, 25]])
        self.amount_share = rng.choice([1, 1, 1, 0.3])
        self.result = maybe(0.2, RESULTS[language])
        self.remark = maybe(0.35, [" {}", " ({})", " # {}", " - {}", ", {}"])
        self.prose_share = rng.choice([0, 0, 0.05])
        self.shuffle = rng.choice(SHUFFLES[language])
        self.title = maybe(
            0.4, ["Friday, 7 June 2024", "07.06.2024", "Игра 7", "Банкует Гриша", "banker North"]
        )
        self.encoding = rng.choice(["utf-8"] * 4 + ["utf-8-sig", "utf-16"])
        self.line_end = rng.choice(["\n", "\n", "\r\n"])
        self.first_number = rng.choice([1, 1, 1, 6, 40])
        self.start = datetime(2024, 6, 7, rng.choice([19, 23]), 30)

    def write(self, record):
        write = getattr(self, "_" + self.format.replace(" ", "_"))
        written = write(record)
        return (
            written
            if isinstance(written, bytes)
            else written.replace("\n", self.line_end).encode(self.encoding)
        )

    def _card_names(self, cards):
        text = " ".join(str(card or "?") for card in cards)
        text = text.translate(str.maketrans("JQKA", "ВДКТ")) if self.language == "ru" else text
        return (text.lower() if self.is_lower else text).split()

    def _side(self, cards):
        text, hand = self.between.join(self._card_names(cards)), Hand.known(cards)
        if self.total and hand and (hand.is_bust or not self.only_bust_totals):
            return self.total.format(cards=text, n=hand.total)
        return text

    def _in_order(self, player, banker):
        return [banker, player] if self.banker_first else [player, banker]

    def _has_won(self, duel):
        return all(duel.dealt) and tables.player_result(duel) > 0

    def _after(self, duel):
        text, has_won = "  marker" if duel.marker else "", self._has_won(duel)
        if self.result:
            text += " " + self.result[0 if has_won else 1]
        if self.amount and self.rng.random() < self.amount_share:
            won = RESULTS[self.language][0][0 if has_won else 1]
            text += self.amount.format(
                n=self.rng.choice(self.amounts), won=won, sign="+" if has_won else "-"
            )
        if self.remark and self.rng.random() < 0.15:
            text += self.remark.format(self.rng.choice(REMARKS[self.language]))
        return text

    def _before(self, count):
        text = self._time(count).strftime(self.stamp) if self.stamp else ""
        text += self.number.format(self.first_number + count) if self.number else ""
        return text + (self.name.format(self.rng.choice(NAMES[self.language])) if self.name else "")

    def _time(self, count):
        is_timed = self.format != "text" or "%H" in (self.stamp or "")
        return self.start + timedelta(minutes=2 * count if is_timed else 0)

    def _lines(self, record, duel_lines):
        lines, count = [self.title] if self.title else [], 0
        if self.tells_sides_by == "header" and self.format != "line a side":
            lines.append(self.divider.join(self._in_order(*SIDE_NAMES[self.language][0])))
        for entry in record.entries:
            if isinstance(entry, Shuffle):
                lines.append(self.shuffle)
                continue
            lines += duel_lines(entry, count)
            count += 1
            if self.rng.random() < self.prose_share:
                lines.append(self.rng.choice(PROSE[self.language]))
        return lines

    def _one_line(self, duel, count):
        sides = [self._side(duel.player), self._side(duel.banker)]
        if self.tells_sides_by == "labels":
            sides = [f"{label}: {side}" for label, side in zip(self.sides, sides, strict=True)]
        return [self._before(count) + self.divider.join(self._in_order(*sides)) + self._after(duel)]

    def _text(self, record):
        return "\n".join(self._lines(record, self._one_line))

    def _line_a_side(self, record):
        def two_lines(duel, _count):
            player = f"{self.sides[0]}: {self._side(duel.player)}" + (
                "  marker" if duel.marker else ""
            )
            return [*self._in_order(player, f"{self.sides[1]}: {self._side(duel.banker)}"), ""]

        return "\n".join(self._lines(record, two_lines))

    def _chat_json(self, record):
        self.stamp = None
        messages = [
            {
                "id": n,
                "type": "message",
                "date": self._time(n).isoformat(),
                "from": "Иван",
                "text": line,
            }
            for n, line in enumerate(self._lines(record, self._one_line))
        ]
        return json.dumps(
            {"name": "Saved", "id": 7, "messages": messages}, ensure_ascii=False, indent=1
        )

    def _objects(self, record, side):
        """Each duel as titles and values. A shuffle is a column."""
        rng, is_english = self.rng, self.language == "en"
        titles = rng.choice(SIDE_NAMES[self.language][:3] + TITLES[self.language])
        numbers_shuffles = rng.random() < 0.5
        rows, shuffles, is_shuffled = [], 0, False
        for entry in record.entries:
            if isinstance(entry, Shuffle):
                shuffles, is_shuffled = shuffles + 1, True
                continue
            row, time = {}, self._time(len(rows))
            if self.number:
                row["Hand" if is_english else "№"] = self.first_number + len(rows)
            if self.stamp:
                row["Time" if is_english else "Время"] = time.strftime("%H:%M")
            if self.name:
                row["Name" if is_english else "Имя"] = rng.choice(NAMES[self.language])
            row["Shuffle" if is_english else "Тасовка"] = (
                shuffles if numbers_shuffles else "yes" if is_shuffled else ""
            )
            for title, cards in self._in_order(
                (titles[0], entry.player), (titles[1], entry.banker)
            ):
                row[title] = side(cards)
                if self.only_bust_totals:
                    hand = Hand.known(cards)
                    row[f"{title} total" if is_english else f"{title} сумма"] = (
                        hand.total if hand else ""
                    )
            if self.amount:
                row[rng.choice(["Bet"]) if is_english else "Ставка"] = rng.choice(self.amounts)
                row["Pot" if is_english else "На кону"] = rng.choice([10, 90, 100])
            if self.result:
                row["Result" if is_english else "Итог"] = self.result[
                    0 if self._has_won(entry) else 1
                ]
            remark = (
                rng.choice(REMARKS[self.language]) if self.remark and rng.random() < 0.15 else ""
            )
            row["Notes" if is_english else "Заметки"] = "marker" if entry.marker else remark
            rows.append(row)
            is_shuffled = False
        return rows

    def _rows(self, record):
        objects = self._objects(record, self._side)
        return [
            *([[self.title]] if self.title else []),
            list(objects[0]),
            *(list(row.values()) for row in objects),
        ]

    def _delimited(self, rows):
        file = io.StringIO()
        csv.writer(file, delimiter=self.rng.choice(",;\t"), lineterminator="\n").writerows(rows)
        return file.getvalue()

    def _csv(self, record):
        return self._delimited(self._rows(record))

    def _card_a_cell(self, record):
        objects = self._objects(record, self._card_names)
        width = max(len(cell) for row in objects for cell in row.values() if isinstance(cell, list))

        def spread(cells):
            return [
                c
                for cell in cells
                for c in ([*cell, *[""] * width][:width] if isinstance(cell, list) else [cell])
            ]

        header = [
            [title] if isinstance(cell, list) else title for title, cell in objects[0].items()
        ]
        return self._delimited([spread(header), *(spread(row.values()) for row in objects)])

    def _xlsx(self, record):
        book, file = openpyxl.Workbook(), io.BytesIO()
        for row in self._rows(record):
            book.active.append(row)
        book.save(file)
        return file.getvalue()

    def _json(self, record):
        objects = self._objects(record, self.rng.choice([self._card_names, self._side]))
        if self.title:
            return json.dumps(
                {"title": self.title, "players": 6, "hands": objects}, ensure_ascii=False
            )
        return "\n".join(map(json.dumps, objects))
