"""The `sdvig` command."""

import errno
import io
import os
import sys
from collections.abc import Sequence

from engine.game.rules import RuleError
from trainer.cli.outcome import BAD_INPUT, RefusalError, complain
from trainer.cli.paths import with_home
from trainer.cli.screen import open_screen
from trainer.progress.store import Store
from trainer.text.errors import describe
from trainer.text.i18n import LANGUAGES, choose_language, use_language


def main(arguments: Sequence[str] | None = None) -> int:
    # Our matrices are small, and idle threads of the library would only slow the work down.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A key waits for the next frame. Textual draws none while nothing changes.
    os.environ.setdefault("TEXTUAL_FPS", "120")
    _make_output_safe()
    try:
        rest = _choose_language(list(sys.argv[1:] if arguments is None else arguments))
        if not rest:
            return open_screen()
        # Help is worded as its module loads, so the commands load only after the language is set.
        from trainer.cli.commands import run

        status = run([with_home(argument) for argument in rest])
        sys.stdout.flush()
    except RefusalError as refusal:
        complain(str(refusal))
    except RuleError as error:
        complain(describe(error))
    except OSError as error:
        if _is_a_closed_pipe(error):
            # As in `sdvig simulate … | head`. Python would try to flush again on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        complain(describe(error, error.filename or ""))
    except KeyboardInterrupt:
        return 130
    else:
        return status
    return BAD_INPUT


def _is_a_closed_pipe(error: OSError) -> bool:
    """Windows calls it an invalid argument, as it does a bad name, which comes with that name."""
    is_windows_pipe = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or is_windows_pipe


def _make_output_safe() -> None:
    """A redirected stream gets UTF-8, and a terminal that lacks a sign gets a question mark."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _choose_language(arguments: list[str]) -> list[str]:
    """Take `--lang` from wherever it stands, and return the other arguments."""
    code, rest, words = None, [], iter(arguments)
    for word in words:
        if word == "--":
            rest += [word, *words]
        elif word.partition("=")[0] == "--lang":
            code = word.partition("=")[2] or next(words, "“”")
        else:
            rest.append(word)
    if code is None:
        store = Store(mend=False)
        store.database.never_block_this_thread()
        code = choose_language(store.settings().language)
    if code not in LANGUAGES:
        raise RuleError("lang", code, LANGUAGES)
    use_language(code)
    return rest
