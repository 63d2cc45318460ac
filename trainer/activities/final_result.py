"""Sets the user's call at the end of “An evening” against the analyser's."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.detect.analysis import judge
from engine.detect.conclusion import Conclusion
from engine.detect.pocket import PocketTally, Scores
from engine.play import evening
from engine.play.game import Game
from engine.records.record import Duel, Entry, NewBanker, Record
from trainer.report import conclusions
from trainer.text import bankers, words
from trainer.text.document import Block, Gap, Grid, Heading, Paragraph, Tone
from trainer.text.i18n import _

_FEWEST_HANDS = evening.HANDS // 2


class SeenBanker(NamedTuple):
    """What the user's seat saw of one banker."""

    hands: int
    tally: PocketTally
    conclusion: Conclusion


def seat_label(seat: int) -> str:
    return _("Seat {number}").format(number=seat + 1)


class EveningResult:
    """`unprotected` counts the hands that were played with no house rule against the glide."""

    def __init__(self, game: Game, noted: Mapping[int, Scores], unprotected: int) -> None:
        self._game, self._noted, self._unprotected = game, noted, unprotected
        events = game.transcript().events
        self._flashed = set(evening.caught_by_a_flash(events))
        self.bankers: dict[int, SeenBanker] = {}
        every: list[Entry] = []
        for seat in noted:
            entries = evening.seen_of(seat, events)
            if duels := [entry for entry in entries if isinstance(entry, Duel)]:
                verdict = judge(Record(tuple(entries)), explain=False)
                self.bankers[seat] = SeenBanker(
                    len(duels),
                    PocketTally.of(duels),
                    verdict.on_dealing,
                )
                every += [NewBanker(seat_label(seat)), *entries]
        self.record = Record(tuple(every))

    def notes_page(self) -> list[Block]:
        """The user's own tallies, before he makes his call."""
        rows = [[_("Banker"), _("The landing tally"), _("The bust tally")]]
        rows += [[seat_label(seat), *_both(self._noted[seat])] for seat in self.bankers]
        hint = _(
            "One bank is too short for a tally's alarm. But in 32 hands an honest banker's landing "
            "tally falls to about −8, and a greedy one's climbs to about 8. Name nobody on a guess."
        )
        heading = Heading(_("The evening is over. Your notes:"))
        return [heading, Gap(), Grid(rows, has_header=True), Gap(), Paragraph(hint)]

    def grade(self, named: int | None) -> tuple[bool, Heading]:
        """Whether the call passes, and the result's first line."""
        is_sound, reason = self._weigh_call(named)
        if is_sound and self._unprotected < _FEWEST_HANDS:
            too_few = _(
                "Not passed: you watched {hands} in which a glide was possible, and you need "
                "{needed}. At a real table it is wise to leave, or to ask for a house rule, at "
                "once. Here, watch longer first."
            )
            hands = words.hands(self._unprotected)
            return False, Heading(too_few.format(hands=hands, needed=_FEWEST_HANDS))
        if is_sound:
            return True, Heading(_("★ Passed: {score}.").format(score=reason), Tone.GOOD)
        advice = _("Work on the landing tally: compare yours with the true one below.")
        return False, Heading(
            _("Not passed: {score}. {advice}").format(score=reason, advice=advice)
        )

    def page(self) -> Iterator[Block]:
        header = [_("Banker"), _("Hands"), _("Your tallies"), _("True ones"), _("The analyser")]
        rows, tones = [header], [Tone.PLAIN]
        for seat, seen in self.bankers.items():
            tallies = (" / ".join(_both(one)) for one in (self._noted[seat], seen.tally.scores))
            found = conclusions.in_short(seen.conclusion)
            rows.append([seat_label(seat), str(seen.hands), *tallies, found])
            tones.append(conclusions.TONES[seen.conclusion])
        yield from (Gap(), Grid(rows, has_header=True, tones=tones))
        yield Paragraph(_("The landing tally stands first, and the bust tally second."), Tone.ASIDE)
        yield from (Gap(), Paragraph(self._truth(), Tone.STRONG))

    def _weigh_call(self, named: int | None) -> tuple[bool, str]:
        standings = {seat: seen.conclusion for seat, seen in self.bankers.items()}
        gravest = max(standings, key=lambda seat: standings[seat].gravity)
        if named is None:
            if not standings[gravest].is_alarm:
                return True, _("you named nobody, and your cards raise no alarm either")
            missed = _("you named nobody, but your cards raise the alarm on {seat}")
            return False, missed.format(seat=seat_label(gravest))
        if named in self._flashed:
            is_sound, reason = True, _("you named {seat}, and a flash of his bottom card proved it")
        elif (
            standings[named].is_alarm
            or standings[named] is standings[gravest] is Conclusion.SUSPICIOUS
        ):
            is_sound, reason = True, _("you named {seat}, and your cards point to him too")
        else:
            is_sound, reason = False, _("you named {seat}, and your cards do not point to him")
        return is_sound, reason.format(seat=seat_label(named))

    def _truth(self) -> str:
        config, glides = self._game.table_config, self._game.transcript().glides
        if config.cheats_seat is None:
            return _("All four bankers were honest.")
        if config.cheats_seat not in self.bankers:
            return _("Those whom you watched were honest. The cheat had not dealt a hand yet.")
        return f"{seat_label(config.cheats_seat)}. {bankers.reveal(config.banker, glides)}"


def _both(scores: Scores) -> tuple[str, str]:
    return words.number(scores.landing or 0), words.number(scores.bust or 0)
