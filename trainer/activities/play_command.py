"""The `sdvig play` command that deals a game again."""

from dataclasses import asdict

from trainer.progress.settings import SECRET, Settings

_SWITCHES = {
    "solver_players": ("--experts", "--no-experts"),
    "own_glides": ("--glide", "--no-glide"),
    "twenty_one_wins_at_once": ("--wins-at-once", "--no-wins-at-once"),
    "declare_by_hand": ("--declare-by-hand", "--no-declare-by-hand"),
    "five_cards": ("--five-cards", "--no-five-cards"),
    "open_card": ("--open-card", "--no-open-card"),
    "shuffle_every_duel": ("--shuffle-every hand", ""),
}
"""The flag that turns a setting on, and the one that turns it off."""


def play_command(settings: Settings, saved: Settings, seed: int) -> str:
    """It leaves out a flag only if both the saved settings and the defaults give its value."""
    parts = [f"sdvig play --seed {seed} --seats {settings.seats} --banker {settings.banker}"]
    names = ["solver_players", "own_glides", *asdict(settings.rules)]
    if settings.banker != SECRET:
        names.insert(0, "rate")
    values, saved_values, defaults = settings.flat(), saved.flat(), Settings().flat()
    for name in names:
        if not values[name] == saved_values[name] == defaults[name]:
            parts.append(_flag(name, values[name]))
    return " ".join(filter(None, parts))


def _flag(name: str, value: object) -> str:
    if name in _SWITCHES:
        on, off = _SWITCHES[name]
        return on if value else off
    return f"--{name.replace('_', '-')} {value}"
