"""Small helpers for sentences that people read."""

import itertools
import re
from collections.abc import Iterable, Iterator

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """One line that can do nothing to a terminal."""
    return _UNPRINTABLE.sub("?", str(text))


def a(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeiou" else f"a {noun}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def numbered(stem: str) -> Iterator[str]:
    """`moth`, `moth_2`, `moth_3` and so on, to search for one that is not taken."""
    yield stem
    yield from (f"{stem}_{number}" for number in itertools.count(2))


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *most, last = list(words) or ["nothing"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last
