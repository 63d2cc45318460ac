"""Words that say who banks, and words that might. After those, the hands are nobody's."""

import re
from collections.abc import Collection
from itertools import pairwise

from engine.records.importing import vocabulary as v
from engine.records.log.grammar import MAX_NAME, UNKNOWN, is_plain_name, tidy_name
from engine.records.names import name_key
from engine.records.notes import Unread
from engine.records.options import TALK, Options
from engine.records.record import Entry, NewBanker
from engine.records.text import fold

_NAME = r"(?P<name>[^\W_][^|;:,?]*?(?:\([^|()]*\))?|[«\"'][^|;:,?]+?)"
_NOW = r"(?:(?:now|new|the|новый|теперь|сейчас) )?"
_TAKES_THE_BANK = r"банк (?:держит|взяла?|у|перешел к)|держит банк|на банке|bank (?:goes|passes) to"
_ANY_NAME = re.compile(rf"\W*{_NOW}(?:banker|банкомет|банкует)\b|.*[:=]", re.IGNORECASE)
"""After these, a name may be in lower case."""
_FORMS = [
    re.compile(rf"[^\w(«\"']*{_NOW}(?:{form})[ !*=-]*", re.IGNORECASE)
    for form in (
        rf"(?:{v.BANKER})(?: is)?(?: ?[:=] ?| - | ){_NOW}{_NAME}",
        rf"(?:{v.BANKS}|{_TAKES_THE_BANK}):? {_NOW}{_NAME}",
        rf"(?:bank|банк) ?[:=-] ?(?=[^\W\d]){_NAME}",
        rf"{_NAME} (?:{v.BANKS}|is (?:now )?(?:the )?(?:{v.BANKER}|{v.BANKS})|- (?:{v.BANKER})"
        r"|(?:takes|has|holds) the bank|на банке|держит банк|взяла? банк)(?: now)?\.?",
        rf"{_NAME}'s (?:bank|deal)\.?",
    )
]
_NOBODY = re.compile(
    rf"{v.BANK}|i|she|who|nobody|someone|next|new|other|same|bad|good|она|кто|никто|другой|новый"
    r"|следующий|тот же|плохо|хорошо"
)
_OF_THE_BANK = re.compile(
    r"\b(?:bank\w*|deal(?:s|er|ers|ing)?|croupier|turn|takes? over|took over|over to|instead|next"
    r"|pass(?:es|ed)|switch\w*|swap\w*|chang(?:e[ds]?|ing)|replac\w+|knock\w*|new (?:guy|man)"
    r"|банк\w*|сда[ею]\w*|сдава\w+|разда[ею]\w*|мечет|дилер\w*|крупье|очередь|теперь|дальше|вместо"
    r"|(?:по|с)?меня[еюлй]\w*|смен\w+|переда\w+|переш[ел]\w+|следующ\w+|стук)\b"
)
_COMMON_NAMES = re.compile(
    r"\b(?:(?:саш|миш|гриш|паш|маш|даш|леш|алеш|наташ|дим|вов|ром|юр|слав|лен|ир|никит|сереж|жор"
    r"|вас|пет|кол|ван|вит|жен|кост|тол|бор|фед|кат|тан|ол|ан|наст)(?:[аяиыеую]|ей|ой)"
    r"|(?:иван|петр|олег|глеб|борис|антон|артем|денис|егор|макс|кирилл|ахмет|руслан|тимур)[аеу]?"
    r"|(?:серге|андре|алексе|игор|иль)[йяюеьи]"
    r"|sasha|misha|grisha|pasha|dima|vova|vasya|petya|kolya|ivan|petr|oleg|gleb|boris|igor|sergei"
    r"|alex|anna|bob|dave|john|kate|mary|max|mike|nick|paul|peter|sam|tom)\b"
)
_REPLIES = re.compile(
    r"ok(?:ay)?|yes|yeah|yep|no|nope|lol|wow|nice|cool|thanks|hi|hello|bye|sure|(?:ha)+|damn|what"
    r"|ок(?:ей)?|да|нет|ага|угу|ого|привет|пока|спасибо|ладно|хорошо|понял|блин|(?:а?ха)+"
)


def banker_named(text: str) -> str | None:
    """The name in `banker North`, «Пятница, банкует Гриша» or `Anna deals`."""
    if len(text) > 200:
        return None
    clauses = re.split(r"[,;()\[\]\t]|\. |  +|\d{4}\b", text)
    names = (_name_in(clause.strip(" :|-")) for clause in (text, *clauses))
    return next(filter(None, names), None)


class BankFollower:
    """Follows who banks, and writes each change into the entries."""

    def __init__(self, entries: list[Entry], options: Options, people: Collection[str]) -> None:
        self._entries, self._is_all_talk = entries, options.remarks
        self._banker, self._people = options.first_banker or "", set(people)
        self._answers = list(options.bankers)
        self._doubts: list[tuple[int, int | None, str]] = []
        """Each line in doubt since the last hand: its place in the entries, number and text."""
        self.unread: list[Unread] = []

    def pass_to(self, name: str | None, line: int | None, *, is_stated: bool = False) -> None:
        name = name if is_stated else None if name == UNKNOWN else tidy_name(name or "") or None
        if is_stated or name_key(name) != name_key(self._banker):
            self._entries.append(NewBanker(name, line=line))
        self._banker, self._doubts = name or "", []
        self._people.add(self._banker)

    def forget(self) -> None:
        """A new evening begins with no banker."""
        self._banker, self._doubts = "", []

    def doubt(self, line: int | None, text: str, talk: str, *, any_words: bool) -> None:
        """Take text that was not understood. `talk` is that part of it which has no known use."""
        own = fold(self._banker).split()
        words = [word for word in re.findall(r"[^\W\d_]+|[.!?]", talk) if fold(word) not in own]
        matters = self._banker and not self._is_all_talk and any(map(str.isalpha, words))
        if matters and (any_words or self._may_pass_the_bank(words)):
            self._doubts.append((len(self._entries), line, " ".join(text.split())[:80]))

    def before_a_hand(self) -> None:
        """The lines in doubt since the last hand make one question."""
        if not self._doubts:
            return
        place, line, _text = self._doubts[0]
        if not self._answers:
            text = " / ".join(text for _place, _line, text in self._doubts[:3])
            self.unread.append(Unread(line, text, self._banker))
        answer, self._doubts = self._answers.pop(0) if self._answers else None, []
        if answer != TALK:
            self._banker = answer or ""
            self._entries.insert(place, NewBanker(answer, line=line))

    def _may_pass_the_bank(self, words: list[str]) -> bool:
        """Whether they speak of the bank, or hold a name, in any of its forms."""
        names = (word for name in self._people for word in re.findall(r"\w+", fold(name)))
        known = "|".join(rf"{name[: max(3, len(name) - 1)]}\w{{0,2}}" for name in names)
        # Any word may open a sentence with a capital.
        is_alone = sum(map(str.isalpha, words)) == 1 and not _REPLIES.fullmatch(fold(words[0]))
        for before, word in pairwise([".", *words]):
            is_capitalised = word.istitle() and len(word) > 1 and (before.isalpha() or is_alone)
            if is_capitalised or re.fullmatch(known, fold(word)):
                return True
        text = fold(" ".join(words))
        return bool(_OF_THE_BANK.search(text) or _COMMON_NAMES.search(text))


def _name_in(text: str) -> str | None:
    for form in _FORMS:
        match = form.fullmatch(text.replace("ё", "е").replace("Ё", "Е"))
        if not match:
            continue
        name = text[match.start("name") : match.end("name")].strip()
        name = name if re.search(r"\b\w\.$", name) else name.rstrip(".")
        takes_any = _ANY_NAME.match(fold(text[: match.start("name")]))
        is_sentence = name[0].islower() and (not takes_any or len(name.split()) > 3)
        is_whole = name.count("(") == name.count(")") and len(name) <= MAX_NAME
        if is_whole and is_plain_name(name) and not (is_sentence or _NOBODY.fullmatch(fold(name))):
            return tidy_name(name).replace(UNKNOWN, "") or None
    return None
