"""A list of things to do, each under one key."""

from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Center
from textual.content import Content
from textual.screen import Screen
from textual.widgets import OptionList, Static

from engine.game.cards import Card, Rank, Suit
from trainer.progress.store import Store
from trainer.script.menus import MenuItem
from trainer.script.scenes import CardsScene
from trainer.tui.keys import pressed
from trainer.tui.screens.base import BaseScreen
from trainer.tui.widgets.felt import Felt
from trainer.tui.widgets.title_bar import TitleBar

_CARDS = (
    Card(Rank.SEVEN, Suit.SPADES),
    Card(Rank.QUEEN, Suit.HEARTS),
    Card(Rank.ACE, Suit.CLUBS),
    None,
)


def banner(caption: str) -> CardsScene:
    return CardsScene(_CARDS, caption)


class Menu(BaseScreen):
    """`items` are asked for again whenever the screen comes back, so that progress shows at once.

    `opens` makes the screen for the id of the line that is taken.
    """

    CSS_PATH = "menu.tcss"

    def __init__(
        self,
        title: str,
        about: str,
        items: Callable[[Store], Sequence[MenuItem]],
        opens: Callable[[str, Store], Screen[None]],
    ) -> None:
        super().__init__()
        self.bar, self._list, self.felt = TitleBar(title), OptionList(), Felt(banner(title))
        self._about = Static(id="about", markup=False)
        self._help, self._list_items, self._opens = about, items, opens
        self._items: Sequence[MenuItem] = ()

    @property
    def help_text(self) -> str:
        return self._help

    def open(self, item_id: str) -> None:
        self.sdvig.open(partial(self._opens, item_id))

    def compose(self) -> ComposeResult:
        yield from (self.bar, self.felt, Center(self._list), Center(self._about), self.footer())

    def on_screen_resume(self) -> None:
        self.fill()

    def fill(self) -> None:
        lit, self._items = self._list.highlighted, self._list_items(self.sdvig.store)
        width = max(len(item.label) for item in self._items) + 2
        self._list.set_options(
            Content.assemble(
                (f" {item.key or '·'} ", "bold $background on $primary"),
                (f" {item.label:<{width}}", "bold"),
                item.hint,
            )
            for item in self._items
        )
        if lit is None:
            lit = next((place for place, item in enumerate(self._items) if item.is_next), 0)
        self._list.highlighted = lit
        self.sdvig.show_store_messages()

    def on_key(self, event: events.Key) -> None:
        for place, item in enumerate(self._items):
            if item.key == pressed(event) and self.is_active:
                event.stop()
                self._list.highlighted = place
                self.open(item.id)

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.open(self._items[message.option_index].id)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self._about.update(self._items[message.option_index].about)
