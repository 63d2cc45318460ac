"""Reads the mouse reports of old terminals, whose bytes Textual takes for broken UTF-8."""

import codecs
import re
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing_extensions import Buffer

_OLD_REPORT = re.compile(rb"\x1b\[M(.)(.)(.)", re.DOTALL)
_OFFSET = 32
"""Each of the three bytes is its number plus this."""
_BUTTON_BITS, _RELEASE, _MOTION_OR_WHEEL = 0b11, 0b11, 0b1100000


class InputDecoder(codecs.BufferedIncrementalDecoder):
    """UTF-8 that never fails, with each old mouse report turned into a modern one."""

    def _buffer_decode(self, input: "Buffer", errors: str, final: bool) -> tuple[str, int]:
        data = bytes(input)
        modern = _OLD_REPORT.sub(_modern_report, data)
        unfinished = modern.rfind(b"\x1b[M", -5)
        ready = modern if unfinished < 0 or final else modern[:unfinished]
        text, used = codecs.utf_8_decode(ready, "replace", final)
        # What is left over stands at the end, where nothing was replaced.
        return text, len(data) - (len(modern) - used)


def accept_old_mouse_reports() -> None:
    """Textual has no hook for this, so the decoder that its driver asks for is replaced."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        vars(linux_driver)["getincrementaldecoder"] = lambda _encoding: InputDecoder


def _modern_report(report: re.Match[bytes]) -> bytes:
    code, x, y = (max(byte[0] - _OFFSET, 0) for byte in report.groups())
    # An old report does not say which button was released, so it is taken for the left one.
    if code & _BUTTON_BITS == _RELEASE and not code & _MOTION_OR_WHEEL:
        return b"\x1b[<%d;%d;%dm" % (code & ~_BUTTON_BITS, x, y)
    return b"\x1b[<%d;%d;%dM" % (code, x, y)
