"""Runs a program in a pseudo-terminal, for the tests and benchmarks that need a real one."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import pyte

UNDERCROFT = [sys.executable, "-c", "from app.cli import main; main()"]
FUNCTION_KEYS = {2: "\x1bOQ", 3: "\x1bOR", 4: "\x1bOS", 5: "\x1b[15~", 6: "\x1b[17~", 7: "\x1b[18~"}
_KEYBOARD_PROTOCOL = re.compile(rb"\x1b\[[<=>]\d*u")


class Terminal:
    """Output is kept raw until `screen` is asked for, so that parsing stays out of any timing."""

    def __init__(self, command, size=(120, 40), cwd=None, **environment):
        columns, rows = size
        self._screen = pyte.Screen(columns, rows)
        self._parser, self._unparsed = pyte.ByteStream(self._screen), bytearray()
        self.output = bytearray()
        self._master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES", "NO_COLOR")
        }
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=cwd,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment,
            start_new_session=True,
            # As its controlling terminal, the pty hangs up on the program if this process dies.
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)

    def hang_up(self):
        """Take the terminal away, as closing its window does."""
        with Path(os.devnull).open() as nothing:
            os.dup2(nothing.fileno(), self._master)

    def until_exit(self, seconds=60):
        """Returns the exit status."""
        end = time.perf_counter() + seconds
        while self.process.poll() is None:
            if time.perf_counter() > end:
                raise TimeoutError(f"still running:\n{self.text}")
            self.pause(0.05)
        self.pause(0.05)
        return self.process.returncode

    def type(self, keys):
        os.write(self._master, keys.encode())
        return time.perf_counter()

    def _read(self, seconds):
        if not select.select([self._master], [], [], max(0, seconds))[0]:
            return False
        try:
            chunk = os.read(self._master, 1 << 16)
        except OSError:
            return False
        self._unparsed += chunk
        self.output += chunk
        return bool(chunk)

    def settle(self, quiet=0.05, first=2.0):
        """Read until the output pauses. Returns when its last byte came, or None if none did."""
        last = None
        while self._read(quiet if last else first):
            last = time.perf_counter()
        return last

    def pause(self, seconds):
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            self._read(end - time.perf_counter())

    def until_printed(self, text, seconds=60):
        """When `text` arrives in the raw output."""
        while text.encode() not in self._unparsed:
            if not self._read(seconds):
                raise TimeoutError(f"no {text!r} in:\n{self.text}")
        return time.perf_counter()

    def until(self, text, seconds=60):
        """Wait for `text` to be on the screen."""
        end = time.perf_counter() + seconds
        while text not in self.text:
            if time.perf_counter() > end or self.process.poll() is not None:
                raise TimeoutError(f"no {text!r} in:\n{self.text}")
            self.pause(0.05)

    @property
    def screen(self):
        self._parser.feed(_KEYBOARD_PROTOCOL.sub(b"", self._unparsed))
        self._unparsed.clear()
        return self._screen

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def megabytes(self):
        resident = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process.pid)])
        return int(resident) / 1024

    @property
    def is_busy(self):
        """Whether any of its threads is running, or ready to. It needs Linux's /proc."""
        for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
            with suppress(OSError):  # The thread has just ended.
                if (thread / "stat").read_text().rpartition(")")[2].split()[0] == "R":
                    return True
        return False
