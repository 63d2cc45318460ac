"""The rows of the two forms: the table before a game, and the user's own settings."""

from collections.abc import Sequence

from trainer.progress.settings import PACES, SECRET
from trainer.script.menus import FormRow
from trainer.text.bankers import BANKERS
from trainer.text.i18n import _
from trainer.text.words import number, percent


def table_rows() -> Sequence[FormRow]:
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
        FormRow("seats", _("People"), _numbers(2, 3, 4, 5, 6), _("Everyone takes the bank once.")),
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
            "own_glides",
            _("Glide yourself"),
            _switch(),
            _("When the bank is yours, you see the bottom card and may hold it back."),
        ),
        *_variant_rows(),
        FormRow(
            "discard",
            _("Discard"),
            discards,
            _("Open: every card shows as it is thrown. Top card: only the last one. Closed: none."),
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


def settings_rows() -> Sequence[FormRow]:
    languages: dict[object, str] = {"": _("as the system"), "en": "English", "ru": "Русский"}
    themes: dict[object, str] = {"dark": _("dark"), "light": _("light")}
    paces: dict[object, str] = {pace: percent(pace) for pace in PACES}
    return (
        FormRow("language", _("Language"), languages, _("--lang overrides this.")),
        FormRow("theme", _("Theme"), themes, _("The cloth stays green in both.")),
        FormRow("pace", _("Pace"), paces, _("How fast the table plays. - and + change it there.")),
        FormRow(
            "reduced_motion",
            _("Reduced motion"),
            _switch(),
            _("The banker's hands are described in words, and do not move."),
        ),
        *_variant_rows(),
    )


def _variant_rows() -> Sequence[FormRow]:
    aces: dict[object, str] = {"eleven": "11", "one-or-eleven": _("1 or 11")}
    everywhere = _(
        "A rule of your own table. It holds in games, the odds, your records, the card and the "
        "phone's page."
    )
    return (
        FormRow("ace", _("An ace counts"), aces, everywhere),
        FormRow("five_cards", _("Five cards at most"), _switch(), everywhere),
        FormRow("open_card", _("Banker's card open"), _switch(), everywhere),
    )


def _numbers(*values: int) -> dict[object, str]:
    return {value: number(value) for value in values}


def _switch() -> dict[object, str]:
    return {False: _("no"), True: _("yes")}
