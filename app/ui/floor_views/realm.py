"""The Realm in the Seeds tab: its overworld, and its dungeons as floors of tiles."""

from collections.abc import Sequence
from functools import partial

from app.ui.floor_views.base import Overlay
from app.ui.floor_views.tile_floor import TileFloorView, name_in
from app.ui.links import Play
from app.ui.map.cell import Cells
from app.ui.map.colour import rgb
from app.ui.map.highlight import GOLD, badge, fade, hue, ramp, wash
from app.ui.map.land import LandPainter, portal_colour, terrain_of
from app.ui.map.pixels import Pixels
from app.ui.map.sprites import sprite_of
from app.ui.tabs.realm.legend import realm_key
from app.ui.text import Text
from generation.model.floor import GROUND, ROLES, Floor
from generation.model.geometry import Pos, manhattan
from generation.model.things import Monster
from generation.model.tiles import TileSet
from generation.realm.model import WALKABLE, Instance, Overworld, Tile
from generation.words import listed

_CONTOUR = 10


class RealmView(TileFloorView):
    starts_anywhere = False

    def title(self, floor: Floor) -> str:
        if isinstance(floor, Instance):
            return f"{self.content.realm.templates[floor.template].name}, tier {floor.tier}"
        return "Overworld"

    def draw(self, frame: Floor, floor: Floor) -> Cells:
        if not isinstance(frame, Overworld):
            return super().draw(frame, floor)
        painter = LandPainter(frame, self.look, terrain_of(self.content))
        cells = painter.rows()
        for entrance in frame.entrances:
            colour, (x, y) = portal_colour(self.content, entrance), entrance.at
            cells[y][x] = painter.ready_portal(colour, entrance.tier)
        for thing in frame.things:
            if isinstance(thing, Monster):
                sprite, (x, y) = sprite_of(thing, self.content, self.look), thing.at
                cells[y][x] = painter.put(cells[y][x], sprite.text, sprite.colour)
        return cells

    def thumbnail(self, floor: Floor) -> Pixels:
        if not isinstance(floor, Overworld):
            return super().thumbnail(floor)
        land = terrain_of(self.content)
        colours = {tile.value: rgb(terrain.ground) for tile, terrain in land.items()}
        colours |= {Tile.TOWN: GOLD, Tile.DUNGEON_ENTRANCE: rgb(land[Tile.DUNGEON_ENTRANCE].ink)}
        del colours[Tile.WATER]
        return [[colours.get(glyph) for glyph in row] for row in floor.rows]

    def describe(self, floor: Floor, at: Pos) -> list[str]:
        if not isinstance(floor, Overworld):
            return super().describe(floor, at)
        realm, waves = self.content.realm, _waves_from_town(floor)
        walk = next((steps for steps, wave in enumerate(waves) if at in wave), None)
        found = [
            f"Entrance {each.id}: {realm.templates[each.template].name}, tier {each.tier}"
            for each in floor.entrances
            if each.at == at
        ]
        found += [
            f"{realm.camps[camp.id].name}, grade {camp.grade}"
            for camp in floor.camps
            if camp.at == at
        ]
        found += [
            name_in(self.content.monsters, thing.id)
            for thing in floor.things
            if isinstance(thing, Monster) and thing.at == at
        ]
        place = terrain_of(self.content)[Tile(floor.glyph_at(at))].name
        return [*found, f"{place}, {walk} steps from town" if walk else place]

    def key(self) -> Text:
        return realm_key(self.look, terrain_of(self.content))

    def overlays(self, floor: Floor) -> Sequence[Overlay]:
        if not isinstance(floor, Overworld):
            return [*super().overlays(floor), Overlay("roles", partial(self._roles, floor))]
        return [
            Overlay("distance", partial(self._distance, floor)),
            Overlay("tiers", partial(self._tiers, floor)),
            Overlay("danger", partial(self._danger, floor)),
        ]

    def play(self, floor: Floor, at: Pos) -> Play:
        """A Realm always begins in town."""
        return Play(game="realm", seed=floor.seed, sources=self.generator.sources)

    def _roles(self, floor: Floor, cells: Cells) -> str:
        ground = floor.grid.matching(floor.rows, GROUND)
        for room in floor.rooms:
            if room.role:
                colour = hue(ROLES.index(room.role))
                tiles = room.area(floor.grid)
                wash(cells, tiles, colour, 0.35)
                middle = min(tiles & ground or tiles, key=partial(manhattan, room.box.centre))
                badge(cells, middle, _tag(room.role), colour)
        return f"Each room's role: {', '.join(f'{_tag(role)} {role}' for role in ROLES)}."

    def _distance(self, world: Overworld, cells: Cells) -> str:
        waves = _waves_from_town(world)
        for steps, wave in enumerate(waves):
            sign = "" if steps % _CONTOUR else str(steps // _CONTOUR % 10)
            wash(cells, wave, ramp(1 - steps / len(waves)), 0.6, sign)
        return f"The walk from town, in tens of steps. The furthest shore is {len(waves) - 1} away."

    def _tiers(self, world: Overworld, cells: Cells) -> str:
        starts = {each.tier: each.distance for each in reversed(world.entrances)}
        for steps, wave in enumerate(_waves_from_town(world)):
            if tier := max((tier for tier, start in starts.items() if start <= steps), default=0):
                sign = str(tier) if steps == starts[tier] else ""
                wash(cells, wave, hue(tier - 1), 0.4, sign)
        for entrance in world.entrances:
            badge(cells, entrance.at, f"#{entrance.id}"[-2:], hue(entrance.tier - 1))
        steps_out = listed(str(start) for _, start in sorted(starts.items()))
        return f"Entrances by number. The tiers begin {steps_out} steps from town."

    def _danger(self, world: Overworld, cells: Cells) -> str:
        fade(cells, self.paper)
        grid = world.terrain.grid
        for camp in world.camps:
            colour = ramp(0.9 - 0.2 * camp.grade)
            wash(cells, grid.tile(camp.at).grown().neighbours(), colour, 0.5)
            badge(cells, camp.at, f"A{camp.grade}", colour)
        return "Camps, by the grade of the materials that they drop."


def _waves_from_town(world: Overworld) -> list[TileSet]:
    """The tiles that can be walked to, by their distance."""
    grid = world.terrain.grid
    return list(grid.tile(world.town).waves(grid.matching(world.rows, WALKABLE)))


def _tag(role: str) -> str:
    return {"entry": "In", "trap": "^^", "treasure": "$$"}.get(role, role[:2].title())
