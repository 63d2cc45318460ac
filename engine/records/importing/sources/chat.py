"""The messages of a chat, as exported or copied: a row for each line, with the time it was sent."""

import re
from collections.abc import Sequence
from html.parser import HTMLParser

from engine.records.errors import Problem, RecordError
from engine.records.importing import vocabulary as v
from engine.records.importing.notation.phrase import phrase
from engine.records.importing.notation.tokens import LABELS, Kind
from engine.records.importing.sources.grid import FieldGrid, Row
from engine.records.text import fold, normalise

_DAY = r"\d{1,4}[-./]\d\d?[-./]\d{2,4}"
_TIME = r"\d\d?[:.]\d\d(?::\d\d)?(?: ?[ap]\.? ?m\.?)?"
_SENT = rf"(?P<sent>(?:{_DAY},? )?{_TIME}|{_TIME},? {_DAY})"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"\[{_SENT}\] ?(?:<(?P<nick>[^<>|]{{1,30}})>|(?P<sender>[^:|]{{1,60}}):)(?: |$)",
        rf"(?=[^ ]*:|{_DAY}){_SENT} - (?P<sender>[^:|]{{1,60}}):(?: |$)",
        rf"(?P<sender>[^:|\[]{{1,60}}), \[{_SENT}\]:?$",
    )
]
_NOTICE = re.compile(rf"{_DAY},? {_TIME} - [^:|\d]*$", re.IGNORECASE)
"""What the chat itself says, such as who has joined."""
_EDITED = re.compile(r"<[^<>|\d]{6,40}>$")
_LINES_STUDIED = 300


def as_chat(lines: Sequence[str]) -> FieldGrid | None:
    """None unless many of the lines open with a time and a sender."""
    first = [normalise(line[:200]) for line in lines[:_LINES_STUDIED] if line.strip()]
    messages = [match for line in first if (match := _opening(line))]
    # A message may have many lines, but a time without a date opens other logs' lines too.
    has_dates = any(re.search(_DAY, match["sent"]) for match in messages)
    if not messages or not (has_dates or 3 * len(messages) > len(first)):
        return None
    rows, senders, sent = [], set(), ""
    for number, line in enumerate(map(normalise, lines), 1):
        if match := _opening(line):
            sent, line = match["sent"], line[match.end() :]
            senders.add(match["sender"] or match["nick"])
        if line.strip() and not _NOTICE.match(line):
            rows.append(Row(number, (_EDITED.sub("", line),), sent=sent))
    return FieldGrid(rows, senders=senders)


def _opening(line: str) -> re.Match[str] | None:
    """The time and the sender. What stands in the sender's place may be a label or cards."""
    for form in _FORMS:
        if match := form.match(line):
            sender = match["sender"] or match["nick"]
            words = phrase(f"{sender}:")
            is_label = words.has(*LABELS) and len(words) < 3
            is_hand = (words.size > 1 and sender[0] != "+") or words[0].kind is Kind.INDEX
            is_keyword = re.fullmatch(rf"{v.SUMMARY}|{v.DATE}|{v.BANKS}", fold(sender))
            return None if is_label or is_hand or is_keyword or sender.isspace() else match
    return None


def telegram_page(text: str) -> FieldGrid:
    """Raises RecordError for any other page."""
    page = _TelegramPage()
    page.feed(text)
    if not page.senders:
        raise RecordError(Problem.WEB_PAGE)
    return FieldGrid(page.rows, senders=page.senders)


class _TelegramPage(HTMLParser):
    """Telegram Desktop gives a message's time, sender and text a `div` each."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self.senders: set[str] = set()
        self._part = self._sent = self._text = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if tag == "div":
            self._part, self._text = attributes.get("class") or "", ""
            if "date" in self._part.split():
                self._sent = attributes.get("title") or self._sent
        elif tag == "br":
            self._text += "\n"

    def handle_data(self, data: str) -> None:
        self._text += data.replace("\n", " ")

    def handle_endtag(self, tag: str) -> None:
        if tag != "div":
            return
        if self._part == "from_name":
            self.senders.add(self._text.strip())
        elif self._part == "text":
            lines = filter(None, map(str.strip, self._text.split("\n")))
            self.rows += (Row(None, (line,), sent=self._sent) for line in lines)
        self._part = ""
