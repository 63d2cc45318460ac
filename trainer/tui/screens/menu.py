"""A list of things to do, each under one key."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Center
from textual.content import Content
from textual.widgets import OptionList, Static

from engine.game.cards import Card, Rank, Suit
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


class MenuItem(NamedTuple):
    key: str
    title: str
    hint: str
    action: Callable[[], object]
    about: str = ""
    """Shown under the list while the entry is lit."""


class Menu(BaseScreen):
    """`entries` is asked again whenever the screen comes back, so that progress shows at once."""

    CSS_PATH = "menu.tcss"

    def __init__(self, title: str) -> None:
        super().__init__()
        self.bar, self._list = TitleBar(title), OptionList()
        self._about = Static(id="about", markup=False)
        self.felt = Felt(banner(title))
        self._entries: Sequence[MenuItem] = ()

    def entries(self) -> Sequence[MenuItem]:
        raise NotImplementedError

    def first_lit(self) -> int:
        return 0

    def compose(self) -> ComposeResult:
        yield from (self.bar, self.felt, Center(self._list), Center(self._about), self.footer())

    def on_screen_resume(self) -> None:
        self.fill()

    def fill(self) -> None:
        lit, self._entries = self._list.highlighted, self.entries()
        width = max(len(entry.title) for entry in self._entries) + 2
        self._list.set_options(
            Content.assemble(
                (f" {entry.key or '·'} ", "bold $background on $primary"),
                (f" {entry.title:<{width}}", "bold"),
                entry.hint,
            )
            for entry in self._entries
        )
        self._list.highlighted = self.first_lit() if lit is None else lit

    def on_key(self, event: events.Key) -> None:
        for place, entry in enumerate(self._entries):
            if entry.key == pressed(event) and self.is_active:
                event.stop()
                self._list.highlighted = place
                entry.action()

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        if self.is_active:
            self._entries[message.option_index].action()

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self._about.update(self._entries[message.option_index].about)
