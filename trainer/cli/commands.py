"""The list of commands, and what is said when the arguments do not fit one."""

from difflib import get_close_matches
from typing import Literal, get_args, get_origin

from cyclopts import App, Group, Parameter
from cyclopts import exceptions as faults

from trainer.cli.outcome import RefusalError
from trainer.text.errors import not_allowed
from trainer.text.i18n import N_, _
from trainer.text.words import plain

COMMANDS = {
    "play": N_("Play a game, or a scenario by its name or file."),
    "count": N_("Practise counting the discard."),
    "drill": N_("Practise telling a cheat from bad luck."),
    "analyze": N_("Weigh recorded games against fair shuffles."),
    "simulate": N_("Write the hand log of a simulated banker."),
    "record": N_("Take down a real game as it is played."),
    "bankers": N_("Where each banker of your saved evenings stands."),
    "review": N_("Where the money went: the game, the decisions, the cards."),
    "odds": N_("The exact odds of a hand, or the strategy chart."),
    "card": N_("Write the pocket card and the tally sheet, to print."),
    "phone": N_("Write a page for taking down a game on a phone."),
    "scenarios": N_("List the built-in scenarios, or check your own."),
    "stats": N_("Show or export your progress."),
}
_ARGUMENTS = {
    "play": "[SCENARIO]",
    "count": "[DRILL]",
    "drill": "[DRILL]",
    "analyze": "FILES...",
    "record": "[FILE]",
    "review": "FILES...",
    "odds": "[HAND]",
    "scenarios": "[FILES...]",
    "stats": "[DRILL]",
}


def run(arguments: list[str]) -> int:
    app = App(
        name="sdvig",
        usage=_usage("[COMMAND]"),
        help=_("Learn to spot a crooked game of Ochko. With no command, opens the home screen."),
        help_epilogue=_("Every command takes --lang en or --lang ru."),
        help_format="plaintext",
        version=_version,
        default_parameter=Parameter(negative=(), show_default=False, show_choices=False),
        group_commands=Group(_("Commands")),
        group_arguments=Group(_("Arguments")),
        group_parameters=Group(_("Options")),
        result_action="return_value",
    )
    app["--help"].help = _("Show this help.")
    app["--version"].help = _("Show the version.")
    for place, (name, summary) in enumerate(COMMANDS.items()):
        module = "drills" if name in ("count", "drill") else name
        app.command(
            f"trainer.cli.{module}:{name}",
            name=name,
            usage=_usage(f"{name} {_ARGUMENTS.get(name, '')}"),
            help=_(summary),
            sort_key=place,
        )
    try:
        return app(arguments, exit_on_error=False, print_error=False) or 0
    except faults.CycloptsError as error:
        raise RefusalError(f"{_misuse(error)} {_('See --help.')}") from None


def _usage(form: str) -> str:
    return _("Usage: sdvig {form} [OPTIONS]").format(form=form.strip())


def _version() -> str:
    from importlib.metadata import version

    return version("sdvig")


def _misuse(error: faults.CycloptsError) -> str:
    name = error.argument.name if error.argument else ""
    match error:
        case faults.UnknownCommandError(unused_tokens=[word, *_rest]):
            return not_allowed(_("The command"), word, tuple(COMMANDS))
        case faults.UnknownOptionError():
            word = error.token.keyword or error.token.value
            known = [flag for argument in error.argument_collection for flag in argument.names]
            hints = get_close_matches(word, known, 1)
            refusal = _("There is no option {name}.").format(name=plain(word))
            return " ".join([refusal, *(_("Did you mean “{hint}”?").format(hint=h) for h in hints)])
        case faults.CoercionError() if error.token:
            if get_origin(error.target_type) is Literal:
                return not_allowed(name, error.token.value, get_args(error.target_type))
            form = _("{name} needs a number, not {value}.")
            if error.target_type in (int, float):
                return form.format(name=name, value=plain(error.token.value))
        case faults.MissingArgumentError():
            return _("{name} needs a value.").format(name=name)
        case faults.RepeatArgumentError():
            return _("{name} is given twice.").format(name=name)
        case faults.UnusedCliTokensError(unused_tokens=[*words]):
            return _("This is too much for the command: {words}.").format(
                words=plain(" ".join(words))
            )
    return plain(error)
