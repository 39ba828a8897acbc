"""Deals phrases from the tables, so that none comes twice while another is still unused."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

from generation.content.descriptions import BLANK, PhraseTable, RoomPurpose
from generation.content.model import Content
from generation.model.floor import Floor
from generation.pipeline.rng import DeterministicRNG, Domain
from generation.words import a, capitalised

T = TypeVar("T", bound=Hashable)

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class PhraseDealer:
    """For one floor. Phrases of the floor's own theme are dealt before the common ones."""

    def __init__(self, floor: Floor, content: Content, seed: str) -> None:
        tables = [table for _, table in sorted(content.descriptions.items())]
        self._groups = (
            [table for table in tables if floor.theme in table.themes],
            [table for table in tables if not table.themes],
        )
        # Only what a map file keeps, so that a floor reads the same once it is saved as one.
        key = "words", floor.theme, *floor.entry
        self._rng = DeterministicRNG(seed, Domain.DUNGEON, *key)
        self._uses: Counter[Any] = Counter()

    def deal(self, among: Callable[[PhraseTable], Iterable[T]]) -> T | None:
        """One of the least used of what `among` takes from each table. None if there is none."""
        groups = [[each for table in group for each in among(table)] for group in self._groups]
        uses = self._uses
        fewest = min((uses.get(each, 0) for group in groups for each in group), default=0)
        for group in groups:
            if fresh := [each for each in group if uses.get(each, 0) == fewest]:
                chosen = self._rng.choice(fresh)
                uses[chosen] += 1
                return chosen
        return None

    def place_called(self, name: str) -> RoomPurpose | None:
        """The place of this name, with or without an epithet before it."""
        tables = [table for group in self._groups for table in group]
        places = {p.name: p for t in reversed(tables) for p in (*t.places, *t.rooms, *t.caves)}
        bare = (name.removeprefix(f"{epithet} ") for t in tables for epithet in t.epithets)
        return next((places[each] for each in (name, *bare) if each in places), None)

    def sentence(self, table: str, key: str | None = None, **blanks: str) -> str:
        """A phrase of `table`, or of its entry `key`, filled in. Empty if there is none."""
        phrase = self.deal(
            lambda each: getattr(each, table).get(key, ()) if key else getattr(each, table)
        )
        return capitalised(BLANK.sub(lambda blank: blanks.get(blank[1], ""), phrase or ""))


def number_of(count: int, noun: str) -> str:
    """Such as `a skull`, `two patches of moss` or `many pillars`."""
    if count == 1:
        return a(noun)
    head, of, rest = noun.partition(" of ")
    plural = head + ("es" if head.endswith(("s", "x", "ch", "sh")) else "s")
    return f"{_NUMBERS[count - 2] if count - 2 < len(_NUMBERS) else 'many'} {plural}{of}{rest}"
