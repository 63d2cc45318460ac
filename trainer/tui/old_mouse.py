"""An old terminal reports the mouse in bytes that are no UTF-8, and Textual's driver crashes."""

import codecs
import sys
from functools import partial


def survive_old_mouse_reports() -> None:
    """The driver has no hook for this. A test fails once Textual no longer needs it."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _encoding: decoder
