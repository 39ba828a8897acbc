"""Seeds as people type them: any text, `daily`, a range of numbers, and `~` rerolls."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from generation.errors import UsageError

LONGEST = 200

_RANGE = re.compile(r"([0-9]+)\.\.([0-9]+)")
_REROLL = re.compile(r"([0-9]{1,9})\.([a-z][a-z0-9_-]*)\.([0-9]{1,9})")


class Reroll(NamedTuple):
    depth: int
    stage: str
    times: int

    def __str__(self) -> str:
        return f"~{self.depth}.{self.stage}.{self.times}"


@dataclass(frozen=True)
class Seed:
    """`str(seed)` is its one normal spelling, which `parse_seed` reads back."""

    base: str
    rerolls: tuple[Reroll, ...] = ()

    def __str__(self) -> str:
        return self.base + "".join(map(str, self.rerolls))

    def rerolls_on(self, depth: int) -> dict[str, int]:
        return {reroll.stage: reroll.times for reroll in self.rerolls if reroll.depth == depth}

    def rerolled(self, depth: int, stage: str, stages: Sequence[str]) -> "Seed":
        """Reroll once more from `stage`. That floor's later rerolls are overtaken, and dropped."""
        overtaken = stages[stages.index(stage) :]
        kept = [r for r in self.rerolls if r.depth != depth or r.stage not in overtaken]
        again = Reroll(depth, stage, self.rerolls_on(depth).get(stage, 0) + 1)
        return parse_seed(str(Seed(self.base, (*kept, again))))


@dataclass(frozen=True)
class Seeds:
    """One seed, or a range of numbers that is never held in memory."""

    source: Seed | range

    @property
    def count(self) -> int:
        return 1 if isinstance(self.source, Seed) else self.source.stop - self.source.start

    def __iter__(self) -> Iterator[Seed]:
        if isinstance(self.source, Seed):
            return iter([self.source])
        return (Seed(str(number)) for number in self.source)


def parse_seed(text: str | int | Seed) -> Seed:
    if isinstance(text, Seed):
        return text
    base, *marks = _normalise(str(text)).split("~")
    base = base.strip()
    if not base:
        raise UsageError("a reroll needs a seed before the ~, as in moth~5.corridors.2")
    if _RANGE.fullmatch(base):
        raise UsageError(f"{base} is a range of seeds, and only one seed will do here")
    if base == "daily":
        base = datetime.now(UTC).date().isoformat()
    elif base.isascii() and base.isdigit():
        base = str(int(base))
    return Seed(base, _rerolls(marks))


def without_rerolls(seed: str) -> str:
    """The base of a seed that is in its normal spelling, as a floor's is."""
    return seed.partition("~")[0]


def parse_seeds(text: str) -> Seeds:
    """A seed, or `A..B` with both ends included."""
    if not (ends := _RANGE.fullmatch(_normalise(text))):
        return Seeds(parse_seed(text))
    first, last = int(ends[1]), int(ends[2])
    if first > last:
        raise UsageError(f"the seeds {first}..{last} run backwards; write {last}..{first}")
    return Seeds(range(first, last + 1))


def _normalise(text: str) -> str:
    text = unicodedata.normalize("NFC", unicodedata.normalize("NFC", text.strip()).casefold())
    if not text:
        raise UsageError("the seed is empty; give it some text, such as 42 or moth")
    if len(text) > LONGEST:
        raise UsageError(f"the seed is {len(text)} characters long, and the limit is {LONGEST}")
    if not text.isascii() and any(unicodedata.category(character) == "Cs" for character in text):
        raise UsageError("the seed holds bytes that are not text; type it in UTF-8")
    return text


def _rerolls(marks: list[str]) -> tuple[Reroll, ...]:
    times: dict[tuple[int, str], int] = {}
    for mark in marks:
        if not (parts := _REROLL.fullmatch(mark)):
            raise UsageError(
                f'"~{mark}" in the seed is not a reroll; write ~FLOOR.STAGE.TIMES,'
                " as in moth~5.corridors.2"
            )
        where = int(parts[1]), parts[2]
        times[where] = times.get(where, 0) + int(parts[3])
    return tuple(Reroll(*where, count) for where, count in sorted(times.items()) if count)
