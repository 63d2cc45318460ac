"""Turns what one seat sees into a scene of the table."""

from dataclasses import replace

from engine.game.cards import MaybeCard
from engine.game.view import View
from engine.game.xray import XRay
from trainer.script.scenes import HandRow, SeatLine, TableScene
from trainer.text import words
from trainer.text.i18n import _


def seat_name(view: View, seat: int) -> str:
    if seat == view.seat:
        return _("You")
    if seat == view.banker:
        return _("Banker")
    return _("Player") if len(view.purses) == 2 else _("Seat {number}").format(number=seat + 1)


def table_scene(view: View) -> TableScene:
    banker = view.banker or 0
    seats = range(len(view.purses))
    waiting = [seat for seat in [*seats[banker + 1 :], *seats[:banker]] if view.hands[seat]]
    player = next((s for s in (view.player, view.seat, *waiting) if s in waiting), view.player)
    return TableScene(
        banker=_row(view, banker),
        player=HandRow("") if player is None else _row(view, player),
        seats=tuple(_seat_line(view, seat, on_show=seat in (banker, player)) for seat in seats),
        stock=view.stock,
        marker=view.marker,
        discards=len(view.discards),
        top_discard=view.top_discard,
        bank=view.bank,
        knocked=view.knocked,
        bottom=_bottom_card(view),
        held=view.held is not None,
        purse=None if view.seat is None else view.purses[view.seat],
    )


def _bottom_card(view: View) -> MaybeCard:
    if isinstance(view, XRay) and view.order:
        return view.held or view.order[0]
    return view.bottom


def thrown_scene(view: View, seat: int, cards: tuple[MaybeCard, ...]) -> TableScene:
    """The table while a hand is being shown on its way to the discard."""
    row = HandRow(_("{who} · thrown in").format(who=seat_name(view, seat)), cards)
    scene = table_scene(view)
    return replace(scene, banker=row) if seat == view.banker else replace(scene, player=row)


def _row(view: View, seat: int) -> HandRow:
    parts = [seat_name(view, seat)]
    if seat == view.banker == view.seat:
        parts.append(_("banker"))
    if seat == view.player and seat in view.bets:
        parts.append(_bet(view, seat))
    hand = view.hand(seat)
    return HandRow(" · ".join(parts), tuple(view.hands[seat]), words.worth(hand) if hand else "")


def _bet(view: View, seat: int) -> str:
    form = _("dark, bet {amount}") if view.dark else _("bet {amount}")
    return form.format(amount=words.number(view.bets[seat]))


def _seat_line(view: View, seat: int, *, on_show: bool) -> SeatLine:
    note = _("left") if seat in view.gone else _bet(view, seat) if seat in view.bets else ""
    if seat == view.banker == view.seat:
        note = _("banker")
    cards = () if on_show else tuple(view.hands[seat])
    return SeatLine(seat_name(view, seat), view.purses[seat], note, cards, seat == view.player)
