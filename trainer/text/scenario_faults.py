"""What is wrong with a scenario, in words."""

from scenarios.faults import MAX_BYTES, MAX_DUELS, FaultKind, ScenarioError, ScenarioFault
from trainer.text.errors import not_allowed, placed
from trainer.text.i18n import N_, _
from trainer.text.words import number, plain

_FAULTS = {
    FaultKind.TOO_LARGE: N_("The file is larger than {megabytes} MB."),
    FaultKind.NOT_TEXT: N_("This is not a text file. Save it as UTF-8."),
    FaultKind.EMPTY: N_("The file is empty. A scenario needs a title and at least one [[steps]]."),
    FaultKind.BAD_TOML: N_("This is not valid TOML: {value}."),
    FaultKind.MISSING: N_("{key} is missing."),
    FaultKind.UNKNOWN_KEY: N_("There is no key {key}. The keys here are: {allowed}."),
    FaultKind.UNKNOWN_FACT: N_("{key}: there is no fact {value}. The facts are: {allowed}."),
    FaultKind.WRONG_TYPE: N_("{key} must be {kind}, not {value}."),
    FaultKind.NEEDS: N_("{key} needs one of these with it: {allowed}."),
    FaultKind.EXCLUDES: N_("{key} cannot stand with {allowed}."),
    FaultKind.NOT_A_CARD: N_("{key}: “{value}” is not a card."),
    FaultKind.CARD_TWICE: N_("{key}: the deck does not hold one more {value}."),
    FaultKind.MOVE_REFUSED: N_(
        "{key}: “{value}” is not open to the user then. These are: {allowed}."
    ),
    FaultKind.MOVE_UNUSED: N_("{key}: the play stops before “{value}” can be made."),
    FaultKind.GAME_OVER: N_("{key}: the game is over before this is reached."),
    FaultKind.TOO_LONG: N_("{key}: a scenario may play at most {duels} duels."),
    FaultKind.NOT_SO: N_("{key} claims {value}, but the cards give {allowed}."),
}
_TYPES = {
    "string": N_("text in quotes"),
    "int": N_("a whole number"),
    "float": N_("a number"),
    "bool": N_("true or false"),
    "list": N_("a list"),
}


def describe_faults(error: ScenarioError, source: object) -> str:
    return "\n".join(placed(_describe(fault), source, fault.line) for fault in error.faults)


def _describe(fault: ScenarioFault) -> str:
    key = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in fault.place)
    key = plain(key.removeprefix("."))
    value = fault.value
    if fault.kind in (FaultKind.NOT_ALLOWED, FaultKind.WRONG_TYPE) and isinstance(value, str):
        value = f'"{value}"'
    if fault.kind is FaultKind.NOT_ALLOWED:
        return not_allowed(key, value, fault.allowed)
    allowed = plain(", ".join(map(str, fault.allowed)), 600)
    text = _(_FAULTS[fault.kind]).format(
        key=key,
        value=plain(value, 100),
        allowed=allowed or "“”",
        kind=_(_TYPES.get(allowed, N_("a table"))),
        megabytes=MAX_BYTES >> 20,
        duels=number(MAX_DUELS),
    )
    if fault.hint:
        text += " " + _("Did you mean “{hint}”?").format(hint=fault.hint)
    return text
