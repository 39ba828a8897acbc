"""The sentences that say what a room looks like and what is in plain sight in it."""

from collections import defaultdict
from collections.abc import Iterator

from generation.content.model import Content
from generation.describe.exits import COMPASS, Exit
from generation.describe.phrases import PhraseDealer, number_of
from generation.describe.room_view import FEET_A_SQUARE, RoomView
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID, WALL_ID
from generation.model.things import (
    Chest,
    Collapsing,
    Decor,
    Door,
    Fountain,
    Gas,
    Lever,
    Pit,
    Plate,
    Prop,
    Rest,
    Shrine,
    Thing,
    Trader,
    Trap,
)
from generation.words import listed

_MOST_TERRAINS = 3
_MOST_DECOR = 3
_SMALL, _LARGE = 24, 70
"""In tiles."""
_STAIRS = (STAIRS_UP_ID, STAIRS_DOWN_ID)
_DOOR_NOUNS = {"open": "open door", "sealed": "handleless door"}


class RoomWriter:
    """Each method gives sentences for one part of a room's text."""

    def __init__(self, floor: Floor, content: Content, phrases: PhraseDealer) -> None:
        self._content, self._phrases, self._grid = content, phrases, floor.grid
        self._layers = floor.terrain.layers()
        self._visible = [
            (thing, *words) for thing in floor.things if (words := self._in_plain_sight(thing))
        ]

    def shape(self, view: RoomView) -> Iterator[str]:
        long, short = sorted((view.box.width, view.box.height), reverse=True)
        size = f"{long * FEET_A_SQUARE} feet " + (
            "across" if long == short else f"by {short * FEET_A_SQUARE}"
        )
        yield self._phrases.sentence("shapes", view.shape, size=size, kind=kind_of(view))
        if view.pillars:
            noun = "column of rock" if view.shape == "cave" else "pillar"
            yield self._feature("pillars", number_of(view.pillars, noun))
        if view.alcoves > 1 and view.shape != "cave":
            yield self._feature("alcoves", number_of(view.alcoves, "niche"))

    def terrain(self, view: RoomView) -> Iterator[str]:
        """The most widespread kinds, and any that borders the room and cannot be walked on."""
        patches = []
        for terrain_id, tiles in self._layers.items():
            terrain = self._content.terrain.get(terrain_id)
            harmless = bool(terrain and terrain.walkable)
            seen = tiles & (view.tiles if harmless else view.tiles | view.tiles.neighbours())
            if seen and terrain_id not in (WALL_ID, FLOOR_ID, *_STAIRS):
                name = terrain.name.lower() if terrain else terrain_id.replace("_", " ")
                patches.append((harmless, -len(seen), terrain_id, name, view.where(seen)))
        for *_, terrain_id, name, where in sorted(patches)[:_MOST_TERRAINS]:
            own = self._phrases.sentence("terrain", terrain_id, what=name, where=where)
            yield own or self._phrases.sentence("terrain", "other", what=name, where=where)

    def things(self, view: RoomView) -> Iterator[str]:
        groups: dict[tuple[str, str], list[Pos]] = defaultdict(list)
        for thing, key, noun in self._visible:
            if thing.at in view.tiles:
                groups[key, noun].append(thing.at)
        decor = []
        for (key, noun), places in groups.items():
            what, where = number_of(len(places), noun), view.where(self._grid.tiles(places))
            if key == "decor":
                decor.append(what)
            else:
                yield self._feature(key, noun if key == "gas" else what, where)
        if decor:
            yield self._feature("decor", listed(decor[:_MOST_DECOR]))
        if view.inner_doors:
            what = number_of(len(view.inner_doors), "inner door")
            yield self._feature("inner_door", what, view.where(view.inner_doors))
        for stairs in _STAIRS:
            if tiles := self._layers.get(stairs, self._grid.empty) & view.tiles:
                yield self._feature(stairs, "stairs", view.where(tiles))

    def exits(self, view: RoomView) -> str:
        if view.inner_doors and not view.exits:
            return ""
        sides: dict[str, list[str]] = defaultdict(list)
        for each in view.exits:
            sides[_exit_noun(each)].append(COMPASS[each.direction])
        ways = [
            f"{noun + 's' if len(set(where)) > 1 else number_of(len(where), noun)}"
            f" to the {listed(dict.fromkeys(where))}"
            for noun, where in sides.items()
        ]
        what = f"{', '.join(ways[:-1])}, and {ways[-1]}" if len(ways) > 1 else "".join(ways)
        key = ("none", "one", "several")[min(len(view.exits), 2)]
        return self._phrases.sentence("exits", key, what=what)

    def _feature(self, key: str, what: str, where: str = "") -> str:
        return self._phrases.sentence("features", key, what=what, where=where)

    def _in_plain_sight(self, thing: Thing) -> tuple[str, str] | None:
        """Its key in `features`, and its noun. A kind that is not listed here is never told."""
        content = self._content
        match thing:
            case Chest() | Lever() | Fountain() | Shrine() | Trader():
                return thing.kind, thing.kind
            case Rest():
                return "rest", "hearth"
            case Plate(wire=str()):
                return "plate", "pressure plate"
            case Pit(hidden=False):
                return "pit", "open pit"
            case Collapsing():
                return "collapsing", "cracked slab"
            case Trap(hidden=False) if thing.id in content.traps:
                return "trap", content.traps[thing.id].name.lower()
            case Decor(text=str()):
                return "inscription", "inscription"
            case Decor() if thing.id in content.decor:
                return "decor", content.decor[thing.id].name
            case Prop() if thing.id in content.props:
                return "prop", content.props[thing.id].name
            case Gas() if thing.id in content.clouds:
                return "gas", content.clouds[thing.id].name
        return None


def kind_of(view: RoomView) -> str:
    """The plain noun for a room of its size."""
    nouns = ("hollow", "cave", "cavern") if view.shape == "cave" else ("room", "chamber", "hall")
    return nouns[(len(view.tiles) > _SMALL) + (len(view.tiles) > _LARGE)]


def _exit_noun(way_out: Exit) -> str:
    """A locked door looks like any other."""
    if isinstance(way_out.door, Door):
        return _DOOR_NOUNS.get(way_out.door.state, "door")
    return "passage" if len(way_out.tiles) == 1 else "wide opening"
