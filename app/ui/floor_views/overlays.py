"""The overlays for a floor of tiles."""

from collections import Counter
from functools import cached_property
from itertools import islice, pairwise

from app.ui.floor_views.base import Overlay
from app.ui.floor_views.walking import gate_tiles, path_to
from app.ui.map.cell import Cells
from app.ui.map.colour import RGB
from app.ui.map.floor_drawing import terrain_layers
from app.ui.map.highlight import (
    ALARM,
    GOLD,
    VIOLET,
    badge,
    fade,
    hue,
    outline,
    ramp,
    wash,
    wash_by_share,
)
from generation.checks.survey import Survey
from generation.checks.terrain import usable_share, usable_tiles
from generation.content.model import Content
from generation.model.floor import Floor
from generation.model.gas import gas_cover
from generation.model.geometry import DIRECTIONS, Pos, heading, line
from generation.model.things import (
    Chest,
    Key,
    Lever,
    Monster,
    Pit,
    Plate,
    Prop,
    Secret,
    Thing,
    Trap,
)
from generation.words import counted, listed

_NEAR_TO_FAR: tuple[RGB, ...] = ((60, 214, 190), (70, 130, 240), (190, 80, 220), (255, 110, 70))
_CALM_TO_DEADLY: tuple[RGB, ...] = ((120, 110, 30), (240, 150, 30), ALARM)
_LINK: RGB = (96, 168, 255)
_ARROWS = dict(zip(DIRECTIONS, "↑→↓←", strict=True))
_THREAT_REACH = 4
_CONTOUR_STEPS = 5


class TileOverlays:
    """Each public method but `all` is an `Overlay.draw`."""

    def __init__(self, floor: Floor, content: Content, paper: RGB) -> None:
        self.floor, self.content, self.paper = floor, content, paper
        self.monsters = [thing for thing in floor.things if isinstance(thing, Monster)]

    def all(self) -> list[Overlay]:
        partitioned = any(room.leaf != room.box.grown() for room in self.floor.rooms)
        return [
            *([Overlay("partition", self.partition)] if partitioned else []),
            Overlay("room graph", self.room_graph),
            Overlay("distance", self.distance),
            Overlay("route", self.route),
            Overlay("danger", self.danger),
            Overlay("hidden", self.hidden),
            Overlay("locks", self.locks),
            Overlay("terrain", self.terrain),
        ]

    @cached_property
    def _survey(self) -> Survey:
        return Survey(self.floor)

    def partition(self, cells: Cells) -> str:
        for index, room in enumerate(self.floor.rooms):
            outline(cells, room.leaf, hue(index), self.paper, 0)
            wash(cells, room.leaf.tiles(), hue(index), 0.3)
            badge(cells, room.box.centre, str(index % 100), hue(index))
        return f"The grid was cut into cells, one for each of its {len(self.floor.rooms)} rooms."

    def room_graph(self, cells: Cells) -> str:
        fade(cells, self.paper, 0.65)
        rooms, loops = self.floor.rooms, 0
        joined = [{index} for index in range(len(rooms))]
        for one, other in (corridor.rooms for corridor in self.floor.corridors):
            loop = other in joined[one]
            loops += loop
            group = joined[one] | joined[other]
            joined = [group if n in group else old for n, old in enumerate(joined)]
            path = line(rooms[one].box.centre, rooms[other].box.centre)
            wash(cells, path, hue(2) if loop else _LINK, 0.55, "○" if loop else "•")
        for index, room in enumerate(rooms):
            badge(cells, room.box.centre, str(index % 100), GOLD if room.vault else (226, 232, 244))
        return (
            f"Corridors (•) join the rooms, and make {counted(loops, 'loop')} (○). Vaults are gold."
        )

    def distance(self, cells: Cells) -> str:
        survey = self._survey
        fade(cells, self.paper, but=survey.in_the_open)
        waves = list(survey.start.waves(survey.in_the_open))
        furthest = len(waves) - 1
        for steps, wave in enumerate(waves):
            colour = ramp(steps / max(furthest, 1), _NEAR_TO_FAR)
            wash(cells, wave, colour, 0.6)
            if steps and not steps % _CONTOUR_STEPS:
                for at in wave - survey.occupied - survey.stairs:
                    badge(cells, at, f"{steps % 100:02}", colour)
        return f"Steps from the entry, with doors open and secrets shut. The most is {furthest}."

    def route(self, cells: Cells) -> str:
        survey = self._survey
        stairs = survey.way_down
        goal = stairs or next((monster.at for monster in self.monsters if monster.boss), None)
        path = path_to(survey, goal) if goal else []
        if not path:
            return "No way leads from the entry to the stairs or to a boss."
        fade(cells, self.paper, 0.5, but=path)
        for at, following in pairwise(path):
            wash(cells, [at], GOLD, 0.5, _ARROWS[heading(at, following)])
        wash(cells, path[-1:], GOLD, 0.9)
        beside = survey.grid.tiles(path).grown()
        return (
            f"The shortest way to the {'stairs' if stairs else 'boss'} is"
            f" {counted(len(path) - 1, 'step')}, and brushes past"
            f" {counted(sum(monster.at in beside for monster in self.monsters), 'monster')}."
        )

    def danger(self, cells: Cells) -> str:
        survey = self._survey
        threat: Counter[Pos] = Counter()
        for monster in self.monsters:
            kind = self.content.monsters.get(monster.id)
            waves = survey.grid.tile(monster.at).waves(survey.ground - survey.secrets)
            for steps, wave in enumerate(islice(waves, _THREAT_REACH)):
                level = kind.level if kind else 1
                threat.update(dict.fromkeys(wave, level * (_THREAT_REACH - steps)))
        layers = terrain_layers(self.floor.terrain, self.content)
        harmful = {terrain.name: tiles for terrain, tiles in layers if terrain.harmful and tiles}
        hazards = [thing.at for thing in self.floor.things if _harms(thing)]
        hazards += survey.grid.union(harmful.values())
        fade(cells, self.paper, but=[*threat, *hazards])
        wash_by_share(cells, threat, _CALM_TO_DEADLY)
        wash(cells, hazards, VIOLET, 0.55, "×")
        return (
            f"The reach of {counted(len(self.monsters), 'monster')}, by level, from . to ! at its"
            f" worst. {listed(['Traps', 'pits', *map(str.lower, harmful)])} are marked ×."
        )

    def hidden(self, cells: Cells) -> str:
        survey = self._survey
        found = [thing for thing in self.floor.things if _is_hidden(thing)]
        open_to_all = survey.start.flood(survey.walls.inverse() - survey.secrets)
        behind = survey.ground - survey.secrets - open_to_all
        fade(cells, self.paper, 0.65, but=[*behind, *(thing.at for thing in found)])
        wash(cells, behind, VIOLET, 0.35, ":")
        for thing in found:
            wash(cells, [thing.at], VIOLET if type(thing) is Secret else ALARM, 0.8, "?")
        kinds = Counter(_HIDDEN_NAMES[type(thing)] for thing in found)
        summary = listed(counted(count, kind) for kind, count in kinds.items())
        return f"Hidden from a player (?): {summary}. What only a secret leads to is marked :."

    def locks(self, cells: Cells) -> str:
        survey = self._survey
        opened, shut = survey.progress.opened, survey.progress.shut
        if not opened and not shut:
            return "Nothing on this floor is locked or sealed."
        fade(cells, self.paper, 0.6)
        walkable = survey.in_the_open - gate_tiles(survey)
        reached = survey.start.flood(walkable)
        signs = {t.at: _OPENERS[type(t)] for t in self.floor.things if type(t) in _OPENERS}
        signs |= {p.at: _HIDDEN_OPENERS[p.kind] for p in self.floor.wiring if p.is_switch}
        order = list(dict.fromkeys(gate.wire or gate.at for gate in opened))
        numbered = [(order.index(gate.wire or gate.at), gate) for gate in opened]
        for index, gate in numbered:
            beyond = survey.grid.tile(gate.at).flood(walkable) - reached
            reached |= beyond
            wash(cells, beyond, hue(index), 0.3)
        for index, gate in reversed(numbered):
            number = (index + 1) % 10
            badge(cells, gate.at, f"{number}=", hue(index))
            for at in survey.grid.union(gate.needs) & survey.grid.tiles(signs):
                badge(cells, at, f"{number}{signs[at]}", hue(index))
        for gate in (gate for gate in shut if gate.at not in survey.laid):
            badge(cells, gate.at, "×=", ALARM)
        said = "Doors (=) in opening order, each with its key (k), lever (/) or plate (_)."
        return said + " A wire may wait for a death (m) or an entering (e)." * bool(
            self.floor.wiring
        )

    def terrain(self, cells: Cells) -> str:
        floor, survey = self.floor, self._survey
        usable = usable_tiles(survey) | survey.grid.union(gas_cover(floor).values())
        layers = terrain_layers(floor.terrain, self.content)
        fragile = survey.grid.union(tiles for terrain, tiles in layers if terrain.fragile)
        fade(cells, self.paper, 0.65, but=usable)
        wash(cells, survey.tiles_of(Prop), GOLD, 0.4)
        wash(cells, fragile, ALARM, 0.3, "!")
        mood = self.content.moods.get(floor.mood or "")
        return (
            f"{f'{mood.text} ' if mood else ''}{usable_share(survey)}% of plain rooms have terrain,"
            f" a prop or gas to use.{' Footing that can burn or melt is marked !.' * bool(fragile)}"
        )


_OPENERS = {Key: "k", Lever: "/", Plate: "_"}
_HIDDEN_OPENERS = {"death": "m", "enter": "e"}
_HIDDEN_NAMES = {
    Secret: "secret wall",
    Pit: "pit",
    Trap: "trap",
    Plate: "trapped plate",
    Chest: "trapped chest",
}


def _harms(thing: Thing) -> bool:
    return isinstance(thing, Pit | Trap) or (_is_hidden(thing) and type(thing) is not Secret)


def _is_hidden(thing: Thing) -> bool:
    match thing:
        case (
            Secret()
            | Pit(hidden=True)
            | Trap(hidden=True)
            | Plate(trap=str())
            | Chest(trapped=True)
        ):
            return True
    return False
