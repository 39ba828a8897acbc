"""Results go to standard output and remarks to standard error, one safe line at a time."""

import io
import sys

from generation.export.json import json_line
from generation.words import printable


def prepare_streams() -> None:
    """A name that the terminal's encoding lacks must not end the program."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def say(line: object = "") -> None:
    sys.stdout.write(f"{printable(line)}\n")


def warn(line: object) -> None:
    sys.stderr.write(f"undercroft: {printable(line)}\n")


def print_json(value: object) -> None:
    sys.stdout.write(json_line(value))
