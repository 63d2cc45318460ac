"""What the recorder shows: the hand, the lines around it, and the odds."""

from collections.abc import Iterator

from engine.game.cards import BY_POINTS
from engine.game.hand import Hand
from engine.records.record import Cut, Duel
from trainer.evenings.cursor import Cursor
from trainer.evenings.recorder import Recorder
from trainer.evenings.turns import WhoseTurn
from trainer.evenings.typed_hand import Side, TypedHand
from trainer.report import odds
from trainer.script.scenes import HandRow, TableScene
from trainer.text import reading, words
from trainer.text.i18n import _

_LINES_SHOWN = 6
_LINES_AFTER = 2


def scene(recorder: Recorder) -> TableScene:
    cursor, hand = recorder.cursor, _shown_hand(recorder)
    since = cursor.since_shuffle()
    side = None if cursor.mode == "pick" else hand.side
    turn = recorder.turns.turn() if cursor.mode == "add" else None
    banker = words.plain(cursor.banker() or _("Banker"), 20)
    return TableScene(
        banker=_row(hand.duel, "banker", banker, side),
        player=_row(hand.duel, "player", _players_label(hand.duel, turn), side),
        seats=(),
        stock=sum(cursor.count(hand.duel).stock.left.values()),
        marker=next((entry.card for entry in since if isinstance(entry, Cut)), None),
        discards=sum(len(entry.dealt) for entry in since if isinstance(entry, Duel)),
        top_discard=None,
        bank=None,
        notes=tuple(_log_lines(cursor)),
    )


def odds_lines(recorder: Recorder) -> list[str]:
    """The unseen cards, and the odds of a bust for whoever draws."""
    typed = _shown_hand(recorder)
    left = recorder.cursor.count(typed.duel).stock.left
    unseen = tuple(left[rank] for rank in BY_POINTS)
    hand = Hand.known(typed.cards, variants=typed.duel.variants)
    is_face_down = typed.side == "player" and (typed.duel.dark or typed.duel.player_unordered)
    if not hand or hand.is_bust or hand.is_full or is_face_down or recorder.cursor.mode == "pick":
        return [odds.unseen_line(unseen)]
    busts = _("Cards that bust {total}: {busting} of the {unseen} unseen.").format(
        total=hand.total, busting=hand.busting(unseen), unseen=sum(unseen)
    )
    return [odds.unseen_line(unseen), busts]


def _shown_hand(recorder: Recorder) -> TypedHand:
    picked = recorder.cursor.picked
    if recorder.cursor.mode == "pick" and isinstance(picked, Duel):
        return TypedHand(picked)
    return recorder.hand


def _players_label(duel: Duel, turn: WhoseTurn | None) -> str:
    if duel.mine or (turn and turn.is_mine and not duel.dealt):
        parts = [_("You")]
    else:
        parts = [f"{_('Player')} {turn.place}" if turn and not turn.is_mine else _("Player")]
    if duel.player_unordered:
        parts.append(_("shown"))
    if duel.dark:
        parts.append(_("dark"))
    if duel.bet is not None:
        parts.append(_("bet {amount}").format(amount=duel.bet))
    return ", ".join(parts)


def _row(duel: Duel, side: Side, name: str, typing: Side | None) -> HandRow:
    cards = duel.banker if side == "banker" else duel.player
    hand = Hand.known(cards, dark=duel.dark and side == "player", variants=duel.variants)
    return HandRow(
        f"▸ {name}" if side == typing else name, cards, words.worth(hand) if hand else ""
    )


def _log_lines(cursor: Cursor) -> Iterator[str]:
    entries, place = cursor.entries, cursor.place
    stop = min(len(entries), max(place + 1 + _LINES_AFTER, cursor.first_place + _LINES_SHOWN))
    start = max(cursor.first_place, stop - _LINES_SHOWN)
    hands = cursor.hands_before(start)
    pointer = "+" if cursor.mode == "insert" else "▶"
    for at, entry in enumerate(entries[start:stop], start):
        number = ""
        if isinstance(entry, Duel):
            hands += 1
            number = f"{hands}."
        yield f"{pointer if at == place else ' '}{number:>4} {reading.entry_text(entry)}"
