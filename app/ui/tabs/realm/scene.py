"""The overworld in play. All its land shows, under mist where the hero has not been."""

from collections.abc import Iterator

from app.game.realm.buildings import built_buildings, sites
from app.game.realm.goals.raiding import is_outgrown
from app.game.realm.loop import WorldLoop
from app.game.realm.rematches import modifiers_of
from app.game.realm.state import TOWN_HEALTH
from app.ui.board.scene import DANGER, Scene, creature_sprite, pile_sprite
from app.ui.look import Look
from app.ui.map.cell import Cell
from app.ui.map.colour import BLACK, RGB, WHITE, legible, mix, rgb
from app.ui.map.land import LandPainter, portal_colour, terrain_of
from app.ui.map.sprites import hero_sprite
from app.ui.text import plain
from generation.model.geometry import Pos, neighbours
from generation.realm.model import Entrance, Tile
from generation.words import printable

_FIRE, _GOLD, _AMBER, _GREY = (255, 70, 30), (255, 210, 74), (255, 190, 130), (140, 142, 152)
_LONGEST_LABEL = 12
_HALO = (0.1, 0.2, 0.3, 0.2)
_Label = tuple[Pos, str, RGB]


def tier_sign(game: WorldLoop, entrance: Entrance) -> str:
    return "!" if game.content.realm.templates[entrance.template].last else str(entrance.tier)


def one_column_each(text: str) -> str:
    """A name from a content file, fit to be laid out a character to a column."""
    return "".join(c if plain(c).cell_length == 1 else "?" for c in printable(text))


def portal_cell(game: WorldLoop, painter: LandPainter, entrance: Entrance, frame: int) -> Cell:
    state, colour = game.state, portal_colour(game.content, entrance)
    if state.age.outcome == "won":
        return painter.cooling_portal(colour, 0)
    if state.status(entrance.id) == "occupied":
        return painter.occupied_portal(frame)
    if (due := state.dungeons[entrance.id - 1].respawns_at) is not None:
        return painter.cooling_portal(colour, 1 - (due - state.tick) / game.config.cooldown)
    return painter.ready_portal(colour, tier_sign(game, entrance), frame)


class LandScene(Scene):
    """Its `frame` turns the portals."""

    def __init__(self, game: WorldLoop, look: Look) -> None:
        super().__init__(game.outdoor_view, look)
        self._game, self.painter = game, LandPainter(game.land, look, terrain_of(game.content))
        self._mapped, self._sunlit = self.painter.rows("unknown"), self.painter.rows("lit")
        self._shown, self._sites = self.view.grid.empty, sites(game.land)
        self._ranges = game.land.terrain.grid.matching(game.land.rows, Tile.MOUNTAIN)
        """A range shows whole once any of it is seen, since nobody will ever see its middle."""
        self._columns = range(self.view.grid.width)
        """Those that are on the screen."""

    def fit_labels(self, columns: range) -> bool:
        """Keep the labels within these columns. Returns whether that moves any."""
        before = list(self._placed_labels())
        self._columns = range(columns.start, min(columns.stop, self.view.grid.width))
        return list(self._placed_labels()) != before

    def draw(self) -> list[list[Cell]]:
        game, view, painter = self._game, self.view, self.painter
        shown = view.seen | (view.seen & self._ranges).flood(self._ranges)
        for x, y in shown - self._shown:
            self._mapped[y][x] = painter.ground((x, y))
        self._shown, outdoors = shown, game.dungeon_world is None
        cells = [row.copy() for row in self._mapped]
        visible = view.visible if outdoors else view.grid.empty
        for x, y in visible:
            cells[y][x] = self._sunlit[y][x]
        self._places(cells)
        sprites = [(pile.at, pile_sprite(view, pile)) for pile in view.piles()]
        sprites += [
            (monster.at, creature_sprite(view, monster, self.look))
            for monster in game.outdoor_world.state.monsters
            if monster.at in view.seen or monster.home is None
        ]
        raiders = {m.at for m in game.outdoor_world.state.monsters if m.home is None}
        for (x, y), sprite in sprites:
            dim = (x, y) not in visible and (x, y) not in raiders
            cells[y][x] = painter.put(cells[y][x], sprite.text, sprite.colour, dim=dim)
            if (x, y) in raiders:
                cells[y][x] = cells[y][x].tinted(_FIRE, 0.35)
        if outdoors:
            x, y = view.hero.at
            ink, ground = (BLACK, WHITE) if self.look.dark else (WHITE, BLACK)
            cells[y][x] = Cell(hero_sprite(view.hero.facing, self.look).text, ink, ground, True)
            for x, y in view.marked():
                cells[y][x] = self.tiles.mark(cells[y][x], DANGER, "×")
        return cells

    def _places(self, cells: list[list[Cell]]) -> None:
        game, view = self._game, self.view
        self._town(cells)
        for start, text, ink in self._placed_labels():
            self._write(cells, start, text, ink)
        for camp, due in zip(game.land.camps, game.state.camps_refill_at, strict=True):
            if camp.at in view.seen:
                cells[camp.at[1]][camp.at[0]] = self.painter.camp(due is None, self.frame)
        for entrance in game.land.entrances:
            cells[entrance.at[1]][entrance.at[0]] = portal_cell(
                game, self.painter, entrance, self.frame
            )
            if game.state.status(entrance.id) != "cooling" and game.state.age.outcome != "won":
                glow = rgb(portal_colour(game.content, entrance))
                for x, y in neighbours(entrance.at):
                    cells[y][x] = cells[y][x].tinted(glow, _HALO[self.frame % 4])

    def _town(self, cells: list[list[Cell]]) -> None:
        """Houses burn out as the town's health falls, and flicker while it is besieged."""
        game, age, painter = self._game, self._game.state.age, self.painter
        houses = self._sites[:8]
        ruined = len(houses) * (TOWN_HEALTH - age.town_health) // TOWN_HEALTH
        for x, y in houses[::-1][:ruined]:
            cells[y][x] = Cell("..", _GREY, mix(cells[y][x].bg, BLACK, 0.6))
        for (x, y), each in zip(self._sites, built_buildings(game.content, age), strict=False):
            if age.town_health:
                cells[y][x] = painter.put(cells[y][x], each.sign, each.colour)
        if any(band.siege_ticks for band in age.bands):
            for number, (x, y) in enumerate(houses):
                cells[y][x] = cells[y][x].tinted(_FIRE, 2 * _HALO[(self.frame + number) % 4])

    def _labels(self) -> Iterator[_Label]:
        """Under each lit portal go its modifiers, and over a portal or a camp, its bounty."""
        game, state = self._game, self._game.state
        for entrance, dungeon in zip(game.land.entrances, state.dungeons, strict=True):
            if dungeon.respawns_at is None and state.age.outcome != "won":
                ink, (x, y) = _GREY if is_outgrown(game.now, entrance) else _AMBER, entrance.at
                for row, modifier in enumerate(modifiers_of(game.content, dungeon), y + 1):
                    yield (x, row), modifier.name, ink
        if bounty := state.orders.bounty:
            yield (bounty[0], bounty[1] - 1), "Bounty", _GOLD

    def _placed_labels(self) -> Iterator[_Label]:
        """Each by its first tile. It shows whole, or not at all if its place is off the screen."""
        columns = self._columns
        for (x, y), name, ink in self._labels():
            if x in columns:
                text = one_column_each(name)[:_LONGEST_LABEL]
                width = (len(text) + 1) // 2
                yield (max(columns.start, min(x - width // 2, columns.stop - width)), y), text, ink

    def _write(self, cells: list[list[Cell]], start: Pos, text: str, ink: RGB) -> None:
        (left, y), grid = start, self.view.grid
        pairs = [text[n : n + 2].ljust(2) for n in range(0, len(text), 2)]
        for x, pair in enumerate(pairs, left):
            if grid.holds((x, y)) and (x, y) not in self._sites:
                ground = mix(cells[y][x].bg, self.painter.paper, 0.75)
                cells[y][x] = Cell(pair, legible(ink, self.look.dark), ground)
