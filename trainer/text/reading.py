"""How a file was read: its first hands, what was skipped, and its fields."""

from collections.abc import Iterator, Sequence

from engine.records.errors import RecordError
from engine.records.fields import Field, Meaning
from engine.records.log.grammar import ENGLISH, RUSSIAN
from engine.records.log.writer import write_entry, write_lines
from engine.records.notes import Skipped, Unread
from engine.records.record import Duel, Entry, LoggedDeck, NewBanker, NewDate, NewFile, Record
from trainer.text import answers, words
from trainer.text.house_rules import variants_line
from trainer.text.i18n import N_, _, language

_FIRST_HANDS = 3
_FIRST_CARDS = 12
_SKIPPED_SHOWN = 4
_UNREAD_SHOWN = 20
MEANINGS = {
    Meaning.PLAYER: N_("the player's cards"),
    Meaning.BANKER: N_("the banker's cards"),
    Meaning.SKIP: N_("skip it"),
    Meaning.BET: N_("the bet"),
    Meaning.SEAT: N_("the seat"),
    Meaning.NAME: N_("the banker's name"),
    Meaning.DATE: N_("the date"),
    Meaning.SHUFFLE: N_("marks the shuffles"),
    Meaning.CARDS: N_("a deck's cards in order"),
}


def as_read(entries: Sequence[Entry]) -> Iterator[str]:
    """In the product's own form, spelt in the user's language."""
    return write_lines(entries, RUSSIAN if language() == "ru" else ENGLISH)


def entry_text(entry: Entry, *, suits: bool = False) -> str:
    """One line of a hand log."""
    spelling = RUSSIAN if language() == "ru" else ENGLISH
    return words.plain(write_entry(entry, suits=suits, spelling=spelling))


def first_cards(deck: Entry) -> str:
    more = " …" if len(deck.dealt) > _FIRST_CARDS else ""
    return words.card_names(deck.dealt[:_FIRST_CARDS]) + more


def opening(record: Record) -> tuple[str, str]:
    """A label, and the first hands or the first deck as they were read."""
    source, first = "", list[Entry]()
    for entry in record.entries:
        if len(first) == _FIRST_HANDS or (first and isinstance(entry, NewFile)):
            break
        if isinstance(entry, NewFile):
            source = entry.source
        elif isinstance(entry, Duel | LoggedDeck):
            first.append(entry)
    if record.kind == "decks":
        cards = "".join(map(first_cards, first[:1]))
        return _("First deck"), f"{cards}  ({words.plain(source)})" if source else cards
    duels = (entry for entry in first if isinstance(entry, Duel))
    return _("First hands"), "\n".join(_in_words(duel, source) for duel in duels)


def _in_words(duel: Duel, source: str) -> str:
    player = words.side(duel.player, unordered=duel.player_unordered)
    banker = words.side(duel.banker, unordered=duel.banker_unordered)
    text = _("player {player}, banker {banker}").format(player=player or "—", banker=banker or "—")
    place = [words.plain(source), words.lines([duel.line]) if duel.line else ""]
    return f"{text}  ({', '.join(filter(None, place))})" if any(place) else text


def bankers_dates_and_rules(record: Record) -> str:
    names = dict.fromkeys(e.name for e in record.entries if isinstance(e, NewBanker) and e.name)
    days = dict.fromkeys(e.day.isoformat() for e in record.entries if isinstance(e, NewDate))
    sentences = []
    if days:
        sentences.append(_("Dates: {dates}.").format(dates=words.listed(list(days), 3)))
    if names:
        form = _("Banker: {names}.") if len(names) == 1 else _("Bankers: {names}.")
        sentences.append(form.format(names=words.listed([words.plain(name) for name in names])))
    sentences.append(variants_line(*record.variants()))
    return " ".join(sentences).strip()


def unread_line(unread: Unread) -> str:
    text = _("“{text}” may mean that the bank passed from {name} to someone else.").format(
        text=words.plain(unread.text, 100), name=words.plain(unread.banker or "", 30)
    )
    return f"{place}: {text}" if (place := _place_of(unread)) else text


def set_apart(record: Record, *, with_flag: bool = True) -> list[str]:
    """The lines after which hands were given to no banker, and what to do about it."""
    if not record.unread:
        return []
    advice = _(
        "The hands after such a line are set apart under no name, up to the next banker line. To "
        "name them, write a line such as “banker North” there."
    )
    if with_flag:
        advice += " " + _("If these lines are only talk, give --remarks.")
    return [*map(unread_line, record.unread[:_UNREAD_SHOWN]), advice]


def _place_of(skipped: Skipped | Unread) -> str:
    place = [words.plain(skipped.source, 40)] if skipped.source else []
    place += [words.lines([skipped.line])] if skipped.line else []
    return ", ".join(place)


def skipped_text(record: Record, most: int = _SKIPPED_SHOWN) -> str:
    """Each text once, with the place where it first stood."""
    if not record.skipped:
        return _("Nothing.")
    first: dict[str, Skipped] = {}
    for skipped in record.skipped:
        if skipped.text not in first and len(first) < most:
            first[skipped.text] = skipped
    shown = []
    for text, skipped in first.items():
        quoted, place = _("“{text}”").format(text=words.plain(text, 40)), _place_of(skipped)
        shown.append(f"{quoted} ({place})" if place else quoted)
    if rest := record.skipped_count - len(shown):
        return _("{items} and {count} more").format(
            items=", ".join(shown), count=words.number(rest)
        )
    return ", ".join(shown)


def field_name(number: int, field: Field) -> str:
    title, example = words.plain(field.title, 20), words.plain(field.example, 24)
    if title and not example.startswith(title):
        example = f"{title}: {example}"
    return f"{number}. {example or '—'}"


def how_to_answer(question: RecordError) -> str:
    """On the command line: the flag for each answer, or how to say which field is which."""
    if question.answers:
        flags = [answers.flag(answer) for answer in question.answers]
        width = max(map(len, flags))
        labels = map(answers.label, question.answers)
        return "\n".join(
            f"  {f:<{width}}  {text}".rstrip() for f, text in zip(flags, labels, strict=True)
        )
    fields = question.fields
    names = [field_name(number, field) for number, field in enumerate(fields, 1)]
    return _(
        "The fields are: {fields}\nSay what each one is with --fields, such as --fields {guess}. "
        "The words are: {meanings}. --show-read then prints what was read."
    ).format(
        fields="   ".join(names[:20]),
        guess=",".join(field.meaning for field in fields[:20]),
        meanings=", ".join(MEANINGS),
    )
