"""What works each wire of a floor, and what it does, in words for a game master."""

from collections import Counter, defaultdict
from collections.abc import Callable

from generation.content.model import Content
from generation.export.picture.things import name_of
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.model.things import Door, Lever, Monster, Plate
from generation.model.wiring import WirePart
from generation.words import a, counted, listed

_TILES_LISTED = 4


class WireNotes:
    def __init__(self, floor: Floor, content: Content, place: Callable[[Pos], str]) -> None:
        self._floor, self._content, self._place = floor, content, place

    def switches(self, wire: str) -> str:
        """Such as `the lever in room 2 and the death of the ghoul in room 3`."""
        floor = self._floor
        seen = (t for t in floor.things if isinstance(t, Lever | Plate) and t.wire == wire)
        found = Counter((thing.kind, self._where(thing.at)) for thing in seen)
        means = [f"the {k if n == 1 else counted(n, k)} {where}" for (k, where), n in found.items()]
        parts = [part for part in floor.wiring if part.wire == wire]
        means += (self._death(part) for part in parts if part.kind == "death")
        if areas := dict.fromkeys(self._area(part) for part in parts if part.kind == "enter"):
            means.append(f"entering {' or '.join(areas)}")
        return listed(means)

    def outcomes(self, wire: str) -> str:
        """Such as `opens the door in room 4 and wakes the monsters in room 4`."""
        floor, laid, brought = self._floor, defaultdict(list), defaultdict(list)
        doors = (t for t in floor.things if isinstance(t, Door) and t.wire == wire)
        outcomes = [f"opens the door {self._where(door.at)}" for door in doors]
        for part in (part for part in floor.wiring if part.wire == wire):
            if part.kind == "terrain":
                laid[part.id or ""].append(part.at)
            elif part.kind == "monster":
                brought[name_of(self._content.monsters, part.id or "")].append(part.at)
            elif outcome := self._outcome(part):
                outcomes.append(outcome)
        for name, tiles in brought.items():
            outcomes.append(f"brings {a(name)} to {'each of ' * (len(tiles) > 1)}{_tiles(tiles)}")
        for id, tiles in laid.items():
            turned = f"turns {_tiles(tiles)} to {name_of(self._content.terrain, id).lower()}"
            outcomes.append(turned)
        return listed(outcomes)

    def _outcome(self, part: WirePart) -> str | None:
        content, id = self._content, part.id or ""
        match part.kind:
            case "gas":
                return f"fills {self._area(part)} with {name_of(content.clouds, id)}"
            case "wake":
                return f"wakes the monsters in {self._area(part)}"
        return part.text and f"says “{part.text}”"

    def _death(self, part: WirePart) -> str:
        there = (t for t in self._floor.things if isinstance(t, Monster) and t.at == part.at)
        names = (t.name or f"the {name_of(self._content.monsters, t.id)}" for t in there)
        return f"the death of {next(names, 'the monster')} {self._where(part.at)}"

    def _area(self, part: WirePart) -> str:
        if part.radius is None:
            return self._place(part.at)
        near = f"the ground within {counted(part.radius, 'step')} of " * bool(part.radius)
        return near + _tiles([part.at])

    def _where(self, at: Pos) -> str:
        place = self._place(at)
        return f"{'at' if place.startswith('[') else 'in'} {place}"


def _tiles(tiles: list[Pos]) -> str:
    names = [f"[{x},{y}]" for x, y in sorted(tiles)]
    if len(names) <= _TILES_LISTED:
        return listed(names)
    return f"{len(names)} tiles from {names[0]} to {names[-1]}"
