"""Choosing a record to analyse: a file, pasted text, or the sample."""

import os
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.widgets import DirectoryTree, Input, TextArea

from engine.records.text import load
from trainer.files import SAMPLE, typed_path
from trainer.progress.store import Store
from trainer.script.menus import MenuItem
from trainer.text.i18n import N_, _
from trainer.tui.keys import bind
from trainer.tui.screens.base import BaseScreen
from trainer.tui.screens.menu import Menu
from trainer.tui.widgets.title_bar import TitleBar

FORMS = N_(
    "A hand log has one duel a line: the player's cards in the order they came, a bar, then the "
    "banker's. ? is a card that was not seen.\n\n    shuffle\n    7 K 9 | 10 8\n    10 6 9 |\n\n"
    "A deck log is the cards in order, with a shuffle line between decks. Spreadsheets, CSV, "
    "JSON and chats are read too, in Russian or English."
)


NextScreen = Callable[[str, Callable[[], bytes]], Screen[None]]
"""Makes a screen of a record's name, and a way to get its bytes."""


def source_menu(title: str, about: str, next_screen: NextScreen, *, with_sample: bool) -> Menu:
    items = [
        MenuItem("file", _("A file"), "f", _("Pick one, or type its path"), about),
        MenuItem("paste", _("Paste"), "p", _("Paste or type the hands"), about),
    ]
    if with_sample:
        items.append(MenuItem("sample", _("The sample"), "s", _("A simulated evening"), about))

    def opens(line: str, _store: Store) -> Screen[None]:
        if line == "sample":
            return next_screen(SAMPLE.name, partial(load, SAMPLE))
        return FilePicker(next_screen) if line == "file" else Paste(next_screen)

    return Menu(title, _(FORMS), lambda _store: items, opens)


class _SourceScreen(BaseScreen):
    def __init__(self, next_screen: NextScreen) -> None:
        super().__init__()
        self._next_screen = next_screen

    def go_on_with(self, name: str, source: Callable[[], bytes]) -> None:
        self.app.push_screen(self._next_screen(name, source))


class _Files(DirectoryTree):
    ICON_NODE, ICON_NODE_EXPANDED, ICON_FILE = "▸ ", "▾ ", "  "

    def filter_paths(self, paths: Iterable[Path]) -> Iterable[Path]:
        return [path for path in paths if not path.name.startswith(".")]


class FilePicker(_SourceScreen):
    BINDINGS: ClassVar[list[BindingType]] = [bind("down", "app.focus_next", N_("To the list"))]

    @property
    def help_text(self) -> str:
        return _("Type a file's path, or a folder's to list it. ↓ or tab goes to the list.")

    def compose(self) -> ComposeResult:
        yield TitleBar(_("A file"))
        yield Input(placeholder=_("The path of a file or a folder"))
        yield _Files(Path.cwd())
        yield self.footer()

    def on_input_submitted(self, message: Input.Submitted) -> None:
        path = typed_path(message.value)
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
            files = self.query_one(_Files)
            files.path = path
            files.focus()
        else:
            self.go_on_with(path.name, partial(load, path))

    def on_directory_tree_file_selected(self, message: DirectoryTree.FileSelected) -> None:
        self.go_on_with(message.path.name, partial(load, message.path))


class Paste(_SourceScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("ctrl+s,f5", "go_on", N_("Go on"), priority=True),
        bind("f1", "help", N_("Help"), priority=True),
    ]

    @property
    def help_text(self) -> str:
        return _(FORMS)

    def compose(self) -> ComposeResult:
        yield TitleBar(_("Paste"))
        yield TextArea(show_line_numbers=True, placeholder="7 K 9 | 10 8")
        yield self.footer()

    def action_go_on(self) -> None:
        data = self.query_one(TextArea).text.encode(errors="replace")
        self.go_on_with(_("Pasted text"), lambda: data)
