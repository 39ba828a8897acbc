"""The overlays for a floor of tiles."""

from collections import Counter
from functools import cached_property
from itertools import islice, pairwise

from app.ui.floor_views.base import Overlay
from app.ui.floor_views.paint import ALARM, GOLD, Cells, badge, fade, hue, outline, ramp, wash
from app.ui.map.colour import RGB
from generation.content.model import Content
from generation.grid.bits import Mask
from generation.grid.survey import Survey
from generation.model.floor import STAIRS_DOWN, Floor
from generation.model.geometry import DIRECTIONS, Pos, heading, line, neighbours
from generation.model.things import Chest, Key, Lever, Monster, Pit, Plate, Secret, Thing, Trap
from generation.words import counted, listed

_NEAR_TO_FAR: tuple[RGB, ...] = ((60, 214, 190), (70, 130, 240), (190, 80, 220), (255, 110, 70))
_CALM_TO_DEADLY: tuple[RGB, ...] = ((120, 110, 30), (240, 150, 30), ALARM)
_LINK: RGB = (96, 168, 255)
_SECRET: RGB = (206, 130, 255)
_ARROWS = dict(zip(DIRECTIONS, "↑→↓←", strict=True))
_REACH = 4
_CONTOUR = 5


class TileOverlays:
    def __init__(self, floor: Floor, content: Content, paper: RGB) -> None:
        self.floor, self.content, self.paper, self.grid = floor, content, paper, floor.grid

    def all(self) -> list[Overlay]:
        return [
            Overlay("partition", self.partition),
            Overlay("room graph", self.room_graph),
            Overlay("distance", self.distance),
            Overlay("route", self.route),
            Overlay("danger", self.danger),
            Overlay("hidden", self.hidden),
            Overlay("locks", self.locks),
        ]

    @cached_property
    def survey(self) -> Survey:
        return Survey(self.floor, (self.grid.width, self.grid.height))

    def partition(self, cells: Cells) -> str:
        for index, room in enumerate(self.floor.rooms):
            outline(cells, room.leaf, hue(index), self.paper, 0)
            wash(cells, room.leaf.tiles(), hue(index), 0.3)
            badge(cells, room.box.centre, str(index), hue(index))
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
            badge(cells, room.box.centre, str(index), GOLD if room.vault else (226, 232, 244))
        return (
            f"Corridors (•) join the rooms, and make {counted(loops, 'loop')} (○). Vaults are gold."
        )

    def distance(self, cells: Cells) -> str:
        survey = self.survey
        fade(cells, self.paper, but=self.grid.tiles(survey.in_the_open))
        furthest = len(survey.waves) - 1
        for steps, wave in enumerate(survey.waves):
            colour = ramp(steps / max(furthest, 1), _NEAR_TO_FAR)
            wash(cells, self.grid.tiles(wave), colour, 0.6)
            if steps and not steps % _CONTOUR:
                for at in self.grid.tiles(wave & ~survey.occupied):
                    if self.floor.glyph_at(at) != STAIRS_DOWN:
                        badge(cells, at, f"{steps % 100:02}", colour)
        return f"Steps from the entry, with doors open and secrets shut. The most is {furthest}."

    def route(self, cells: Cells) -> str:
        survey = self.survey
        stairs = self.floor.find(STAIRS_DOWN)
        goal = stairs or next((m.at for m in survey.all(Monster) if m.boss), None)
        path = self._path_to(goal) if goal else []
        if not path:
            return "No way leads from the entry to the stairs or to a boss."
        fade(cells, self.paper, 0.5, but=path)
        for at, following in pairwise(path):
            wash(cells, [at], GOLD, 0.5, _ARROWS[heading(at, following)])
        wash(cells, path[-1:], GOLD, 0.9)
        near = self.grid.around(self.grid.mask(path)) & survey.tiles_of(Monster)
        return (
            f"The shortest way to the {'stairs' if stairs else 'boss'} is"
            f" {counted(len(path) - 1, 'step')}, and brushes past"
            f" {counted(near.bit_count(), 'monster')}."
        )

    def _path_to(self, goal: Pos) -> list[Pos]:
        survey, grid = self.survey, self.grid
        waves = list(grid.waves(survey.start, survey.ground & ~survey.secrets & ~survey.blocked))
        steps = next((n for n, wave in enumerate(waves) if grid.has(wave, goal)), None)
        if steps is None:
            return []
        path = [goal]
        for wave in reversed(waves[:steps]):
            path.append(next(at for at in neighbours(path[-1]) if grid.has(wave, at)))
        return path[::-1]

    def danger(self, cells: Cells) -> str:
        survey, grid = self.survey, self.grid
        threat: Counter[Pos] = Counter()
        levels = [self.content.monsters[m.id].level for m in survey.all(Monster)]
        for monster, level in zip(survey.all(Monster), levels, strict=True):
            waves = grid.waves(grid.bit(monster.at), survey.ground & ~survey.secrets)
            for steps, wave in enumerate(islice(waves, _REACH)):
                threat.update(dict.fromkeys(grid.tiles(wave), level * (_REACH - steps)))
        hazards = [t.at for t in self.floor.things if _harms(t)] + list(grid.tiles(survey.lava))
        fade(cells, self.paper, but=[*threat, *hazards])
        worst = max(threat.values(), default=1)
        for at, amount in threat.items():
            share = amount / worst
            sign = ".:!"[min(int(share * 3), 2)]
            wash(cells, [at], ramp(share, _CALM_TO_DEADLY), round(0.3 + 0.5 * share, 1), sign)
        wash(cells, hazards, _SECRET, 0.55, "×")
        return (
            f"The reach of {counted(len(levels), 'monster')}, by level, from . to ! at its worst."
            f" Traps, pits and lava are marked ×."
        )

    def hidden(self, cells: Cells) -> str:
        survey, grid = self.survey, self.grid
        found = [thing for thing in self.floor.things if _is_hidden(thing)]
        open_to_all = grid.flood(survey.start, (survey.ground | survey.lava) & ~survey.secrets)
        behind = list(grid.tiles(survey.ground & ~open_to_all & ~survey.secrets))
        fade(cells, self.paper, 0.65, but=[*behind, *(thing.at for thing in found)])
        wash(cells, behind, _SECRET, 0.35, ":")
        for thing in found:
            wash(cells, [thing.at], _SECRET if type(thing) is Secret else ALARM, 0.8, "?")
        kinds = Counter(_HIDDEN_NAMES[type(thing)] for thing in found)
        summary = listed(counted(count, kind) for kind, count in kinds.items())
        return f"Hidden from a player (?): {summary}. What only a secret leads to is marked :."

    def locks(self, cells: Cells) -> str:
        survey, grid = self.survey, self.grid
        opened, shut = survey.progress.opened, survey.progress.shut
        if not opened and not shut:
            return "Nothing on this floor is locked or sealed."
        fade(cells, self.paper, 0.6)
        walkable: Mask = survey.ground & ~survey.secrets & ~grid.mask(g.at for g in opened + shut)
        reached = grid.flood(survey.start, walkable)
        signs = {t.at: _OPENERS[type(t)] for t in self.floor.things if type(t) in _OPENERS}
        for index, gate in enumerate(opened):
            beyond = grid.flood(grid.bit(gate.at), walkable) & ~reached
            reached |= beyond
            wash(cells, grid.tiles(beyond), hue(index), 0.3)
        for index, gate in reversed(list(enumerate(opened))):
            badge(cells, gate.at, f"{index + 1}=", hue(index))
            for at in (at for need in gate.needs for at in grid.tiles(need)):
                badge(cells, at, f"{index + 1}{signs[at]}", hue(index))
        for gate in shut:
            badge(cells, gate.at, "×=", ALARM)
        return "Doors (=) in opening order, each with its key (k), lever (/) or plate (_)."


_OPENERS = {Key: "k", Lever: "/", Plate: "_"}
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
