"""Floors that are made when they are first read, so that a run can begin before all exist."""

from collections.abc import Sequence
from typing import overload

from generation.adventure.model import Adventure
from generation.model.floor import Floor


class LazyFloors(Sequence[Floor]):
    """The same as `adventure.floors(seed)`, but a floor that cannot be made raises only then."""

    def __init__(self, adventure: Adventure, seed: str) -> None:
        self._adventure, self._seed = adventure, adventure.accept(seed)
        self._made: dict[int, Floor] = {}

    def __len__(self) -> int:
        return len(self._adventure.specs)

    @overload
    def __getitem__(self, index: int) -> Floor: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Floor]: ...

    def __getitem__(self, index: int | slice) -> Floor | Sequence[Floor]:
        if isinstance(index, slice):
            return tuple(self)[index]
        index = range(len(self))[index]
        if index not in self._made:
            self._made[index] = self._adventure.floor(self._adventure.specs[index], self._seed)
        return self._made[index]
