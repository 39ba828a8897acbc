"""Which rooms are joined to which."""


class Groups:
    """A union-find over the numbers from 0, each of which begins in a group of its own."""

    def __init__(self, size: int) -> None:
        self._group_of = [[member] for member in range(size)]
        self.count = size

    def together(self, a: int, b: int) -> bool:
        return self._group_of[a] is self._group_of[b]

    def join(self, a: int, b: int) -> None:
        kept, merged = self._group_of[a], self._group_of[b]
        if kept is not merged:
            kept += merged
            for member in merged:
                self._group_of[member] = kept
            self.count -= 1

    def members(self) -> list[list[int]]:
        """Each group, with the one that holds 0 first."""
        return list({id(group): group for group in self._group_of}.values())
