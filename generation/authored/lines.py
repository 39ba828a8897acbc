"""Finds the line of a file that a problem is on. The TOML reader keeps no positions."""

import re
from collections.abc import Iterable

from generation.authored.model import Problem, Reading


def with_lines(problems: Iterable[Problem], text: str) -> tuple[Problem, ...]:
    found = tuple(problems)
    if not found or not text:
        return found
    source = _Source(text)
    return tuple(problem._replace(line=problem.line or source.line(problem)) for problem in found)


def with_findings(reading: Reading, found: Iterable[Problem]) -> Reading:
    """Adds these problems, but none about a key that the reading already has an error for."""
    unread = {problem.key for problem in reading.errors}
    fresh = (problem for problem in found if not problem.key or problem.key not in unread)
    return reading._replace(problems=reading.problems + with_lines(fresh, reading.text))


class _Source:
    def __init__(self, text: str) -> None:
        self._lines = re.split(r"\r\n|\r|\n", text)
        self._keys: dict[tuple[str, ...], int] = {}
        section: tuple[str, ...] = ()
        in_text = False
        for index, line in enumerate(self._lines):
            if not in_text and (header := re.match(r"\s*\[+([^\]]+)\]", line)):
                section = _path(header[1])
                self._keys.setdefault(section, index)
            elif not in_text and (key := re.match(r"""\s*((?:"[^"]*"|'[^']*'|[^=#"'])+)=""", line)):
                self._keys.setdefault(_path(key[1], section), index)
            in_text ^= len(re.findall("\"{3}|'{3}", line)) % 2 == 1

    def line(self, problem: Problem) -> int:
        """Counted from 1. A legend entry is a better place to look than a tile that uses it."""
        if problem.at and problem.key[:1] not in (("legend",), ("things",), ("rooms",)):
            return self._row(problem.at[1]) + 1
        key = problem.key or ("map",)
        return self._keys.get(key, self._keys.get(key[:1], 0)) + 1

    def _row(self, y: int) -> int:
        start = self._keys.get(("map",), 0)
        opening = self._lines[start].partition("=")[2].strip()
        lines = enumerate([opening, *self._lines[start + 1 :]], start)
        if opening.startswith("["):
            rows = [
                index
                for index, line in lines
                for row in re.findall(r"""#.*|"[^"]*"|'[^']*'""", line)
                if row[0] != "#" and row[1:-1].strip()
            ]
            return rows[y] if y < len(rows) else start
        if opening[:3] not in ('"""', "'''"):
            return start
        return next((index + y for index, line in lines if line.strip("\"' \t")), start)


def _path(dotted: str, section: tuple[str, ...] = ()) -> tuple[str, ...]:
    parts = re.findall(r""""([^"]*)"|'([^']*)'|([^.\s]+)""", dotted)
    first, *rest = [*section, *("".join(part) for part in parts)] or [""]
    return first.casefold(), *rest[:1]
