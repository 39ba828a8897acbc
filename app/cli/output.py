"""Prints results to standard output and warnings to standard error, without escape codes."""

import errno
import io
import os
import sys

from generation.words import printable


def prepare_streams() -> None:
    """Escape any character that a stream's encoding lacks, instead of failing on it."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        # A file or a pipe gets the same bytes on every system, and Windows would use a code page.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def is_closed_pipe(error: BaseException | None) -> bool:
    """Whether the reader of our output has gone. Windows reports that as an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def silence_output() -> None:
    """Python flushes once more as it exits, and would complain of a closed pipe again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def say(line: object = "") -> None:
    sys.stdout.write(f"{printable(line)}\n")


def warn(line: object) -> None:
    sys.stderr.write(f"undercroft: {printable(line)}\n")


def print_json(value: object) -> None:
    from generation.export.json import json_line

    sys.stdout.write(json_line(value))
