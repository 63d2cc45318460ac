"""The words that people write beside cards, as patterns for lower-case text with ё as е."""

import re
from collections.abc import Sequence

from engine.records.text import fold

PLAYER = r"players?(?:'s)?|punter|игрок[аиу]?|понтер[ау]?|плеер"
BANKER = (
    r"banker(?:'?s)?|dealer(?:'?s)?|croupier|банкир[ау]?|банкомет[ау]?|дилер[ау]?|крупье|сдающий"
)
ME = r"me|my|mine|i|я|мо[ияей]|мне|меня"
BANK = r"bank|house|банк[ау]?|he|him|his|он|его|ему|него|opponent|соперник[ау]?"
"""These stand for the banker only where cards follow: the bank is also the money."""
PLAYER_INITIALS, BANKER_INITIALS = "pи", "bdбд"

BANKS = r"banks|banking|deals|dealing|банку(?:ет|ю)|банковала?|сдает|сдавала?|раздает|мечет"
BET = r"bet|stake|wager|ставка|ставлю|(?:по)?ставила?"
SEAT = r"seat|место"
DARK = r"dark|темная|втемную"
MARKER = r"marker|маркер"
HIDDEN = r"hidden|скрыт|скрытый"
RESULT = (
    r"wins?|won|loss|lost|loses?|bust(?:s|ed)?|push|tie|stands?|stood|blackjack"
    r"|перебор|перебрала?|очко|выигр\w+|проигр\w+|ничья|победа|поражение|себе|стоп"
)
MONEY = (
    r"wins?|won|loss|lost|loses?|for|за|на|paid|pays?|pot|plus|minus|profit|net|balance|fine|purse|chips"
    r"|выигр\w+|проигр\w+|отдала?|заплатила?|плюс|минус|баланс|штраф|остаток"
    r"|(?:в|на) (?:банке|кону)"
)
"""A number after one of these is an amount."""
UNIT = (
    r"р|руб\w*|r|rub|ro?ubles?|usd|eur|euros?|dollars?|bucks|chips|грн|тенге|фиш\w+|тыс\w*"
    r"|min|mins|minutes?|мин|минут\w*|sec|seconds?|сек\w*|hours?|час|час[ао]в?|times|раза?"
    r"|pts|points|очков|очка|hands|раздач|players|people|человек|игроков"
)
"""A number before one of these is no card."""
TOTAL = r"total|sum|сумма|итого?|всего|очки"
SUMMARY = rf"{TOTAL}|totals|score|subtotal|average|счет|итоги|среднее"
"""A line or row that opens with one of these holds no hand."""
HAND = r"hand|game|deal|duel|no|id|раздача|игра|партия|кон|рука"
DRAWS = frozenset((
    "and", "then", "hit", "hits", "drew", "draws", "takes", "took",
    "и", "потом", "затем", "еще", "взял", "взяла", "берет", "добрал", "добрала", "добор",
))  # fmt: skip
"""Words that may stand between two cards of one hand."""
RESULT_LETTERS = frozenset("wlpbdвпбди")
SMALL_WORDS = frozenset("aавкv")
"""Articles and prepositions that are ranks too."""
AGAINST = r"vs|versus|against|против"

CUT = r"cut|подрезка|срез"
UP = r"up|открыта|открытая"
HELD = r"held|отложены|отложена"
ROUND = r"round|круг|раунд"
DATE = r"date|дата"
SHUFFLE_WORDS = (
    "shuffle", "shuffled", "reshuffle", "тасовка", "перетасовка", "растасовка", "тасует",
    "перетасовал", "перемешал",
)  # fmt: skip
SHUFFLE = (
    r"(?:re-?)?shuffl(?:e[ds]?|ing)|(?:new|fresh) (?:deck|pack|shoe)|нов(?:ая|ую) колод[ау]"
    r"|(?:пере|рас|по|с)?тасов(?:к[аиу]|ал[аи]?|ан[аоы]?)|тасу(?:ет|ют|ем|ю)|перетасовыва\w+"
    r"|(?:пере|по|раз)меш(?:ал[аи]?|ан[аы]|ива\w+)"
)
NOT_DONE = (
    r"no|not|never|\w+n't|without|every|each|always|often|rarely|seldom|should|must|would|will|if"
    r"|ask\w*|refus\w+|want\w*|forgot|before|until|since|pretend\w*|fake\w*|false|maybe|how|when"
    r"|не|нет|без|ни|бы|ли|кажд\w+|всегда|часто|редко|надо|нужн\w+|пора|если|до|перед|вид|будто"
    r"|(?:по)?прос\w+|(?:по)?треб\w+|отказ\w+|забыла?|может|вроде|как|когда"
)
"""A sentence with one of these speaks of shuffling, but does not report a shuffle just then."""

MONTHS = (
    r"jan(?:uary)?|янв(?:ар[яь])?",
    r"feb(?:ruary)?|фев(?:р|рал[яь])?",
    r"mar(?:ch)?|мар(?:та?)?",
    r"apr(?:il)?|апр(?:ел[яь])?",
    r"may|ма[яй]",
    r"june?|июн[яь]?",
    r"july?|июл[яь]?",
    r"aug(?:ust)?|авг(?:уста?)?",
    r"sep(?:t|tember)?|сен(?:т|тябр[яь])?",
    r"oct(?:ober)?|окт(?:ябр[яь])?",
    r"nov(?:ember)?|ноя(?:б|бр[яь])?",
    r"dec(?:ember)?|дек(?:абр[яь])?",
)
NOTHING = frozenset(("", "-", "--", "n/a", "na", "nan", "none", "null", "нет", "[]", "()"))
"""What people put in a cell that has no value."""
YES = frozenset(("yes", "y", "true", "x", "х", "+", "1", "✓", "✔", "да", "истина", *SHUFFLE_WORDS))
NO = NOTHING | {"no", "n", "false", "0", "ложь"}
ERROR_CELL = (
    r"#(?:n/a|н/д|(?:ref|value|div/0|num|null|spill|calc|error|ссылка|знач|дел/0|число|пусто)!"
    r"|(?:name|имя)\?)|(?:err|ошибка):\d{3}"
)


def is_yes_or_no(cells: Sequence[str]) -> bool:
    return bool(cells) and set(map(fold, cells)) <= YES | NO


def words_of_title(title: str) -> list[str]:
    """The words and numbers of a column's title or a key, such as `playerCard1` or `my_hand`."""
    spaced = re.sub(r"(?<=[a-zа-я])(?=[A-ZА-Я])", " ", title[:80])
    return re.findall(r"[^\W\d_]+|\d+", fold(spaced))
