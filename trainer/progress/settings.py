"""The user's settings and house rules."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace

from engine.game.rules import MAX_SEATS, MIN_SEATS, RuleError, Rules
from trainer.text.bankers import BANKERS
from trainer.text.i18n import LANGUAGES

SECRET = "secret"
PACES = (0.35, 0.5, 0.7, 1.0, 1.5, 2.0, 3.0, 5.0, 10.0)
CHOICES: dict[str, tuple[object, ...]] = {
    "language": ("", *LANGUAGES),
    "theme": ("dark", "light"),
    "pace": PACES,
    "seats": tuple(range(MIN_SEATS, MAX_SEATS + 1)),
    "banker": (SECRET, *BANKERS),
    "rate": (1.0, 0.75, 0.5, 0.25),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """How the program looks, and the table at which a game is played."""

    language: str = ""
    """Empty to follow the locale."""
    theme: str = "dark"
    pace: float = 1.0
    reduced_motion: bool = False
    welcomed: bool = False

    seats: int = 4
    banker: str = SECRET
    rate: float = 1.0
    solver_players: bool = False
    coach: bool = False
    own_glides: bool = False
    rules: Rules = field(default_factory=Rules)

    def flat(self) -> dict[str, object]:
        values = asdict(self)
        return values.pop("rules") | values  # type: ignore[no-any-return]

    def changed(self, values: Mapping[str, object]) -> "Settings":
        """With these values of `flat`. Raises RuleError if the rules do not fit together."""
        own = {name: value for name, value in values.items() if name not in _RULES}
        rules = {name: value for name, value in values.items() if name in _RULES}
        return replace(self, **own, rules=replace(self.rules, **rules))  # type: ignore[arg-type]

    def paced(self, steps: int) -> "Settings":
        """With the pace so many steps faster, as far as PACES go."""
        place = min(max(PACES.index(self.pace) + steps, 0), len(PACES) - 1)
        return replace(self, pace=PACES[place])

    @classmethod
    def restored(cls, stored: Mapping[str, object]) -> "Settings":
        """A stored value that makes no sense gives way to the default."""
        defaults = cls().flat()
        sound = {
            name: value
            for name, value in stored.items()
            if name in defaults
            and type(value) is type(defaults[name])
            and value in CHOICES.get(name, (value,))
        }
        with suppress(RuleError):
            return cls().changed(sound)
        return cls().changed({name: value for name, value in sound.items() if name not in _RULES})


_RULES = {rule.name for rule in fields(Rules)}
