"""The one scale on which a record, or a banker, is judged."""

from enum import StrEnum


class Conclusion(StrEnum):
    """From the mildest to the gravest. The values are part of the JSON."""

    NOTHING_FOUND = "nothing-found"
    CANNOT_JUDGE = "cannot-judge"
    SUSPICIOUS = "suspicious"
    NOT_FAIR = "not-fair"
    """The alarm came, but holds only if the record is exact and whole."""
    FIRM = "firm"

    @property
    def gravity(self) -> int:
        return list(Conclusion).index(self)

    @property
    def is_alarm(self) -> bool:
        return self in (Conclusion.NOT_FAIR, Conclusion.FIRM)
