"""A real pseudo-terminal. Not for Windows."""

import fcntl
import os
import pty
import select
import signal
import struct
import termios
import time
from contextlib import suppress
from pathlib import Path


class Terminal:
    """A program that runs in 80 by 24 cells, in the folder `home`, and keeps its progress there."""

    def __init__(self, command, home):
        self.started = time.perf_counter()
        self.process, self.file = pty.fork()
        if not self.process:
            os.chdir(home)
            variables = {"SDVIG_HOME": str(home), "LANGUAGE": "en", "TERM": "xterm-256color"}
            os.execve(command[0], command, os.environ | variables)
        fcntl.ioctl(self.file, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))

    def wait_for(self, words):
        """The seconds since the start, or since the last key."""
        seen = b""
        while not any(word.encode() in seen for word in words.split("|")):
            assert select.select([self.file], [], [], 60)[0], f"{words} never showed"
            seen += os.read(self.file, 2**16)
        return time.perf_counter() - self.started

    def quiet(self, seconds):
        while select.select([self.file], [], [], seconds)[0]:
            os.read(self.file, 2**16)

    def press(self, key):
        self.started = time.perf_counter()
        os.write(self.file, key if isinstance(key, bytes) else key.encode())

    def exit_status(self):
        """Waits for the program to end."""
        # On Linux, reading fails once the other end is closed.
        with suppress(OSError):
            while select.select([self.file], [], [], 60)[0] and os.read(self.file, 2**16):
                pass
        os.close(self.file)
        for _ in range(600):
            process, status = os.waitpid(self.process, os.WNOHANG)
            if process:
                return os.waitstatus_to_exitcode(status)
            time.sleep(0.05)
        os.kill(self.process, signal.SIGKILL)
        raise AssertionError("the program does not end")

    def close(self):
        """Its peak megabytes."""
        status = Path(f"/proc/{self.process}/status").read_text()
        os.kill(self.process, signal.SIGKILL)
        os.waitpid(self.process, 0)
        os.close(self.file)
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024
