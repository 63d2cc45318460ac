"""What was wrong with a file or a setting, and how to put it right."""

import errno

from engine.game.rules import RuleError
from engine.records import errors as limits
from engine.records.errors import Problem, RecordError
from trainer.text.i18n import N_, _
from trainer.text.words import number, plain

_PROBLEMS = {
    Problem.TOO_LARGE: N_(
        "The file is larger than {megabytes} MB. Divide it, or export a chat without its media."
    ),
    Problem.TOO_MANY_CARDS: N_("The record has more than {cards} cards. Divide it."),
    Problem.TOO_MANY_LINES: N_("The file has more than {lines} lines. Divide it."),
    Problem.TOO_MUCH_PROSE: N_(
        "Over {prose} lines or {prose_size} characters in a row have no cards: this is no record."
    ),
    Problem.LINE_TOO_LONG: N_(
        "This line has more than {line} characters, and is not all cards. Write one hand on a line."
    ),
    Problem.WORKBOOK_TOO_LARGE: N_(
        "The workbook unpacks to more than {unpacked} MB, or a sheet spans more than {cells} "
        "cells. Save the sheet as CSV."
    ),
    Problem.TOO_MANY_COLUMNS: N_("The hands have more than {columns} different keys."),
    Problem.JSON_TOO_DEEP: N_("The JSON is nested more than {depth} levels deep."),
    Problem.EMPTY: N_("The file is empty."),
    Problem.NO_CARDS: N_("No cards were found. A hand is written like this: 7 K 9 | 10 8"),
    Problem.BINARY: N_("This is a binary file. Give text, CSV, JSON or a spreadsheet."),
    Problem.WRONG_ENCODING: N_("The text is not valid {text}. Name its encoding with --encoding."),
    Problem.BAD_WORKBOOK: N_("This workbook or archive is damaged, and does not open."),
    Problem.BAD_ARCHIVE: N_(
        "This archive holds no text file, or several. Unpack it, and give the file with the hands."
    ),
    Problem.LOCKED_WORKBOOK: N_(
        "This Office file is locked with a password, damaged, or no workbook. Save it as xlsx or "
        "CSV."
    ),
    Problem.DATE_OUT_OF_RANGE: N_(
        "A cell of the sheet “{text}” is formatted as a date or a time, and its number is too "
        "large for one. Clear that cell, or save the sheet as CSV."
    ),
    Problem.NO_SUCH_SHEET: N_("There is no sheet “{text}”. The sheets are: {hint}."),
    Problem.BAD_JSON: N_("This is not valid JSON."),
    Problem.BAD_TABLE: N_("A quoted cell is never closed, or is far too long."),
    Problem.NOT_A_CARD: N_("“{text}” is not a card."),
    Problem.NOT_A_RECIPIENT: N_("“{text}” is neither the player nor the banker."),
    Problem.BAD_MARK: N_("“{text}” needs a number, as in bet=50."),
    Problem.ONE_CARD_WANTED: N_("“{text}” takes exactly one card that was seen."),
    Problem.BAD_DATE: N_("“{text}” is no date. Write the year, month and day: 2026-03-06."),
    Problem.TOTAL_FOR_CARDS: N_(
        "“{text}” is not a card, nor the total of the cards beside it. Write each card of the "
        "hand, with ? for one that you did not see."
    ),
    Problem.HAND_TURNED_DATE: N_(
        "The spreadsheet has turned a hand, such as 10-8, into a date or a time: “{text}”. Format "
        "the column as text, and type that hand again with spaces: 10 8."
    ),
    Problem.HANDS_IN_ONE_CELL: N_(
        "One cell holds several hands: “{text}”. Give each duel a row of its own."
    ),
    Problem.HAND_OUT_OF_PLACE: N_("“{text}” is not in the player's column or the banker's."),
    Problem.HEADER_CHANGES: N_(
        "A second header gives other columns. Save each table as a file, and judge them with "
        "--combine."
    ),
    Problem.NO_BAR: N_(
        "Nothing divides the player's cards from the banker's. Put a | between them. If these are "
        "the cards of a deck in order, give --fields cards."
    ),
    Problem.MANY_BARS: N_("This line has more than two sides. Write one duel on a line."),
    Problem.HAND_TOO_LONG: N_("No hand has more than {hand} cards. Write one hand on a line."),
    Problem.NO_HANDS: N_("cut, up and held belong in a hand log, and this file has no hands."),
    Problem.UNLIKE_RECORDS: N_(
        "{text} and {hint} cannot be combined: both must be hand logs or both deck logs, of one "
        "size of deck (see --deck)."
    ),
    Problem.NOT_A_LOG: N_(
        "“{text}” is no line of a plain hand log. Put # before a remark. sdvig analyze FILE "
        "--show-read prints any record as a plain log."
    ),
    Problem.NO_SHUFFLES: N_(
        "The log marks no shuffle, and has more cards than a deck. Add the shuffle lines, as sdvig "
        "analyze FILE --show-read prints them."
    ),
    Problem.CHANGED_MEANWHILE: N_("The file was changed by another program. Pick the hand again."),
    Problem.SEVERAL_EVENINGS: N_(
        "This file holds several evenings. Move it out of the folder, and add it from there."
    ),
    Problem.SAME_ID: N_(
        "This is a copy of {text}. If it differs, move it out of the folder, and add it from there."
    ),
    Problem.NOT_A_NAME: N_("“{text}” cannot be written as a name in this file."),
    Problem.NOT_ONE_OCHKO_DECK: N_("This needs a hand log of Ochko, played with one deck of 36."),
    Problem.TOTALS_ONLY: N_(
        "The file holds only the totals of the hands, and totals cannot be judged. Write every "
        "card in the order it came."
    ),
    Problem.POKER: N_("This is a poker history. Only hands of Ochko and deck logs can be judged."),
    Problem.COLOURS: N_(
        "The letter in “{text}” may be a colour, black or red. Leave the colours out, or write the "
        "suits. If it is a rank, give --suits none."
    ),
    Problem.COUNTS: N_(
        "This is a table of counts: the column “{text}” says how often each hand came. Only the "
        "hands themselves can be judged, one a row, in the order they were played."
    ),
    Problem.REDRAWN_HANDS: N_(
        "Here a hand is printed again as it grows, so its cards would count several times. Keep "
        "only each finished duel, one on a line: 7 K 9 | 10 8"
    ),
    Problem.LINE_A_DRAW: N_(
        "This file has a line for each draw, such as “{text}”. Put all the cards of a duel on one "
        "line: 7 K 9 | 10 8"
    ),
    Problem.WEB_PAGE: N_(
        "This is a web page, and no chat that Telegram exported. Copy the hands into a text file."
    ),
    Problem.DOCUMENT: N_(
        "This is a picture, a PDF or a word processor's document. Type or copy the hands into a "
        "text file."
    ),
    Problem.MANY_HANDS: N_(
        "A row holds more than two hands, but in Ochko the banker plays one player at a time. Give "
        "each duel a row of its own."
    ),
    Problem.FIELDS_DO_NOT_FIT: N_(
        "--fields does not fit this file. Give one word for each field: {hint} in all."
    ),
    Problem.SHOE: N_("The same cards come far too often for one deck. Why?"),
    Problem.SHUFFLED_EVERY_HAND: N_(
        "The same cards come far too often between the shuffles that are written. Why?"
    ),
    Problem.WHO_BANKS: N_("Which of them is the banker: {hint}? The file does not say."),
    Problem.ONE_SIDE_A_LINE: N_(
        "Each line looks like one person's hand, and the file does not say whose. A duel is "
        "written like this: 7 K 9 | 10 8"
    ),
    Problem.AMBIGUOUS_LAYOUT: N_(
        "It is not clear which cards are the player's and which are the banker's, or whether the "
        "numbers beside them are cards."
    ),
    Problem.AMBIGUOUS_WORD: N_("“{text}” may be a card here, or an amount or part of a remark."),
    Problem.AMBIGUOUS_T: N_("T could be a ten or an ace here. Which is it?"),
    Problem.AMBIGUOUS_SUITS: N_("Where are the suits in “{text}”?"),
    Problem.AMBIGUOUS_SHUFFLES: N_(
        "There are more cards than a deck of {hint} holds, and nothing shows where it was "
        "shuffled. When was it?"
    ),
    Problem.AMBIGUOUS_DATES: N_("Which comes first in “{text}”, the day or the month?"),
    Problem.ALARM_RESTS_ON_SHUFFLES: N_(
        "The verdict depends on when the deck was shuffled, and the file does not say. When was it?"
    ),
    Problem.ALARM_RESTS_ON_DECK: N_(
        "The verdict depends on the size of the deck, and the file does not say. Which was it?"
    ),
    Problem.ALARM_RESTS_ON_LAYOUT: N_(
        "The verdict depends on which cards are the banker's, and the file does not say."
    ),
    Problem.ALARM_RESTS_ON_DECK_LOG: N_(
        "These few cards at a time may be hands, and hands look crooked if they are taken for "
        "decks. Write hands like this: 7 K 9 | 10 8. If they really are the first cards of "
        "shuffled decks, confirm when the shuffles came."
    ),
}
_ABOUT_FIELDS = (
    Problem.MANY_HANDS,
    Problem.FIELDS_DO_NOT_FIT,
    Problem.WHO_BANKS,
    Problem.ONE_SIDE_A_LINE,
    Problem.AMBIGUOUS_LAYOUT,
    Problem.AMBIGUOUS_WORD,
    Problem.ALARM_RESTS_ON_LAYOUT,
)
_SYSTEM = {
    errno.EBUSY: N_("The file is open in a recorder or another program. Close it there first."),
    errno.ENOENT: N_("There is no such file or folder."),
    errno.EISDIR: N_("This is a folder, not a file."),
    errno.ENOTDIR: N_("Part of this path is not a folder."),
    errno.EACCES: N_("Permission is denied."),
    errno.ENOSPC: N_("The disk is full."),
    errno.EROFS: N_("The disk is read-only."),
    errno.EEXIST: N_("A file of this name exists already."),
}


def describe(
    error: RecordError | RuleError | OSError, source: object = "", *, with_flags: bool = True
) -> str:
    """`with_flags` adds the flags that answer the error, where it is a question."""
    if isinstance(error, RuleError):
        flag = "--" + error.option.replace("_", "-")
        return placed(not_allowed(flag, error.value, error.allowed), source)
    if isinstance(error, OSError):
        known = _SYSTEM.get(error.errno or 0)
        return placed(_(known) if known else plain(error.strerror or error), source)
    cause = _(_PROBLEMS[error.problem]).format(
        text=plain(error.text, 80),
        hint=plain(error.hint),
        megabytes=limits.MAX_BYTES >> 20,
        unpacked=limits.MAX_UNPACKED >> 20,
        cards=number(limits.MAX_CARDS),
        lines=number(limits.MAX_LINES),
        cells=number(limits.MAX_CELLS),
        prose=number(limits.MAX_PROSE),
        prose_size=number(limits.MAX_PROSE_SIZE),
        line=number(limits.MAX_LINE),
        columns=limits.MAX_COLUMNS,
        depth=limits.MAX_JSON_DEPTH,
        hand=limits.MAX_HAND,
    )
    if error.problem is Problem.NOT_A_CARD:
        advice = _("Did you mean “{hint}”?") if error.hint else _("Cards are like 7, 10♥, Q or Ks.")
        cause += " " + advice.format(hint=plain(error.hint))
    if error.encoding and not (error.text.isascii() and error.problem is not Problem.NO_CARDS):
        cause += " " + _("The text was read as {first} (--encoding names another).").format(
            first=error.encoding
        )
    if with_flags and (error.answers or asks_for_fields(error)):
        # Imported late, since the home screen loads this file.
        from trainer.text.reading import how_to_answer

        cause += "\n" + how_to_answer(error)
    return placed(cause, source, error.line, error.column)


def asks_for_fields(error: RecordError) -> bool:
    """Whether saying which field is which may settle it."""
    return bool(error.fields) and error.problem in _ABOUT_FIELDS


def not_allowed(name: str, value: object, allowed: range | tuple[object, ...]) -> str:
    if isinstance(allowed, range):
        form = _("{name} must be a whole number from {low} to {high}, not {value}.")
        low, high = number(allowed.start), number(allowed.stop - 1)
        return form.format(name=name, low=low, high=high, value=plain(value, 60))
    return _("{name} cannot be {value}. It may be: {choices}.").format(
        name=name, value=plain(value, 60), choices=", ".join(map(str, allowed))
    )


def placed(cause: str, source: object, line: int | None = None, column: int | None = None) -> str:
    place = [plain(source, 1000)] if source else []
    if line:
        place.append(_("line {lines}").format(lines=line))
    if column:
        place.append(_("column {column}").format(column=column))
    return f"{', '.join(place)}: {cause}" if place else cause
