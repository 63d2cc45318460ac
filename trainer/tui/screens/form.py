"""Settings changed with the arrow keys: the table before a game, and the user's own."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Center
from textual.content import Content
from textual.widgets import OptionList, Static

from engine.game.rules import RuleError
from trainer.progress.settings import CHOICES, SECRET
from trainer.text.bankers import BANKERS
from trainer.text.i18n import N_, _
from trainer.text.words import number, percent
from trainer.tui.keys import bind
from trainer.tui.screens.base import BaseScreen
from trainer.tui.widgets.title_bar import TitleBar


class FormRow(NamedTuple):
    name: str
    label: str
    choices: Mapping[object, str]
    about: str


def _numbers(*values: int) -> dict[object, str]:
    return {value: number(value) for value in values}


def _switch() -> dict[object, str]:
    return {False: _("no"), True: _("yes")}


class Form(BaseScreen):
    CSS_PATH = "menu.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        bind("left", "change(-1)", priority=True),
        bind("right,space", "change(1)", N_("Change"), shown_as="←→", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._list, self._about = OptionList(), Static(id="about", markup=False)

    def heading(self) -> str:
        raise NotImplementedError

    def fields(self) -> Sequence[FormRow]:
        raise NotImplementedError

    @property
    def help_text(self) -> str:
        return _(
            "↑ and ↓ choose a line; ← and →, or a click, change it. What you choose is remembered."
        )

    def compose(self) -> ComposeResult:
        yield from (
            TitleBar(self.heading()),
            Center(self._list),
            Center(self._about),
            self.footer(),
        )

    def on_mount(self) -> None:
        self._fill(0)

    def on_option_list_option_selected(self) -> None:
        self.action_change(1)

    def on_option_list_option_highlighted(self, message: OptionList.OptionHighlighted) -> None:
        self._about.update(self.fields()[message.option_index].about)

    def action_change(self, step: int) -> None:
        lit, settings = self._list.highlighted or 0, self.sdvig.settings
        field = self.fields()[lit]
        values, now = list(field.choices), settings.flat()[field.name]
        place = values.index(now) if now in values else 0
        for turn in range(1, len(values) + 1):
            try:
                changed = settings.changed(
                    {field.name: values[(place + turn * step) % len(values)]}
                )
            except RuleError:
                continue
            self.sdvig.keep(changed)
            break
        self.sdvig.apply_settings()
        self._fill(lit)

    def _fill(self, lit: int) -> None:
        fields, values = self.fields(), self.sdvig.settings.flat()
        width = max(len(field.label) for field in fields) + 2
        self._list.set_options(
            Content.assemble(
                f" {field.label:<{width}}",
                (f"‹ {field.choices.get(values[field.name], values[field.name])} ›", "bold"),
            )
            for field in fields
        )
        self._list.highlighted = lit
        self.query_one(TitleBar).retitle(self.heading())
        self.refresh_bindings()


class TableForm(Form):
    BINDINGS: ClassVar[list[BindingType]] = [bind("enter", "deal", N_("Deal"), priority=True)]

    def heading(self) -> str:
        return _("The table")

    def action_deal(self) -> None:
        from trainer.activities.free_play import FreePlay
        from trainer.tui.screens.stage import Stage

        if self.is_active:
            self.app.switch_screen(Stage(FreePlay(self.sdvig.settings)))

    def fields(self) -> Sequence[FormRow]:
        bankers: dict[object, str] = {SECRET: _("a secret")}
        bankers |= {name: _(words.title) for name, words in BANKERS.items()}
        rates: dict[object, str] = {rate: percent(rate) for rate in (1.0, 0.75, 0.5, 0.25)}
        discards: dict[object, str] = {
            "open": _("open"),
            "top": _("top card"),
            "closed": _("closed"),
        }
        ties: dict[object, str] = {"banker": _("the banker wins"), "push": _("nobody pays")}
        return (
            FormRow(
                "banker",
                _("Banker"),
                bankers,
                _(
                    "How the computers deal. A secret one is honest half the time, and is revealed "
                    "at the end."
                ),
            ),
            FormRow(
                "rate",
                _("Nerve"),
                rates,
                _("How often a named cheat makes his move when he wants to."),
            ),
            FormRow(
                "seats", _("People"), _numbers(2, 3, 4, 5, 6), _("Everyone takes the bank once.")
            ),
            FormRow(
                "solver_players",
                _("Expert players"),
                _switch(),
                _("Whether the computer players count the cards and play exactly."),
            ),
            FormRow(
                "coach",
                _("Coach"),
                _switch(),
                _("Shows the unseen cards, the odds and the best move. c switches it in play."),
            ),
            FormRow(
                "discard",
                _("Discard"),
                discards,
                _(
                    "Open: every card shows as it is thrown. Top card: only the last one. Closed: "
                    "none."
                ),
            ),
            FormRow("tie", _("On a tie"), ties, _("Three sevens win a tie in either case.")),
            FormRow(
                "twenty_one_wins_at_once",
                _("21 wins at once"),
                _switch(),
                _("If not, the banker still draws, and may tie."),
            ),
            FormRow(
                "shuffle_every_duel",
                _("Shuffle every duel"),
                _switch(),
                _("There is then no marker, and nothing to count."),
            ),
            FormRow(
                "declare_by_hand",
                _("Declare by hand"),
                _switch(),
                _("You announce a bust or 21 yourself, and are fined if you do not."),
            ),
            FormRow(
                "purse", _("Purse"), _numbers(200, 500, 1000, 5000), _("What everyone starts with.")
            ),
            FormRow(
                "stake",
                _("Stake"),
                _numbers(25, 50, 100, 200, 500),
                _("What the banker puts into the bank."),
            ),
            FormRow(
                "min_bet",
                _("Least bet"),
                _numbers(1, 5, 10, 25),
                _("Whoever cannot cover it leaves the table."),
            ),
            FormRow(
                "fine",
                _("Fine"),
                _numbers(0, 5, 10, 25, 50),
                _("For the marker, and for being wrong about the bank."),
            ),
            FormRow(
                "max_rounds",
                _("Rounds at most"),
                _numbers(1, 3, 5, 10, 20),
                _("After so many rounds the banker must knock."),
            ),
        )


class SettingsForm(Form):
    def heading(self) -> str:
        return _("Settings")

    def fields(self) -> Sequence[FormRow]:
        languages: dict[object, str] = {"": _("as the system"), "en": "English", "ru": "Русский"}
        themes: dict[object, str] = {"dark": _("dark"), "light": _("light")}
        paces = {pace: f"×{pace:g}" for pace in CHOICES["pace"]}
        return (
            FormRow("language", _("Language"), languages, _("--lang overrides this.")),
            FormRow("theme", _("Theme"), themes, _("The cloth stays green in both.")),
            FormRow(
                "pace", _("Pace"), paces, _("How fast the table plays. - and + change it there.")
            ),
            FormRow(
                "reduced_motion",
                _("Reduced motion"),
                _switch(),
                _("The banker's hands are described in words, and do not move."),
            ),
        )
