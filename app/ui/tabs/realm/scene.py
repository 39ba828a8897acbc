"""The overworld in play. All its land shows, under mist where the hero has not been."""

from app.game.realm.loop import WorldLoop
from app.ui.board.scene import DANGER, Scene, creature_sprite, pile_sprite
from app.ui.look import Look
from app.ui.map.cell import Cell
from app.ui.map.colour import BLACK, WHITE, rgb
from app.ui.map.land import LandPainter, portal_colour, terrain_of
from app.ui.map.sprites import hero_sprite
from generation.model.geometry import neighbours
from generation.realm.model import Entrance, Tile

_HALO = (0.1, 0.2, 0.3, 0.2)


def portal_cell(game: WorldLoop, painter: LandPainter, entrance: Entrance, frame: int) -> Cell:
    state, colour = game.state, portal_colour(game.content, entrance)
    if state.status(entrance.id) == "occupied":
        return painter.occupied_portal(frame)
    if (due := state.dungeons[entrance.id - 1].respawns_at) is not None:
        return painter.cooling_portal(colour, 1 - (due - state.tick) / game.config.cooldown)
    return painter.ready_portal(colour, entrance.tier, frame)


class LandScene(Scene):
    """Its `frame` turns the portals."""

    def __init__(self, game: WorldLoop, look: Look) -> None:
        super().__init__(game.outdoor_view, look)
        self._game, self.painter = game, LandPainter(game.land, look, terrain_of(game.content))
        self._mapped, self._sunlit = self.painter.rows("unknown"), self.painter.rows("lit")
        self._shown = self.view.grid.empty
        self._ranges = game.land.terrain.grid.matching(game.land.rows, Tile.MOUNTAIN)
        """A range shows whole once any of it is seen, since nobody will ever see its middle."""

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
            if monster.at in view.seen
        ]
        for (x, y), sprite in sprites:
            dim = (x, y) not in visible
            cells[y][x] = painter.put(cells[y][x], sprite.text, sprite.colour, dim=dim)
        if outdoors:
            x, y = view.hero.at
            ink, ground = (BLACK, WHITE) if self.look.dark else (WHITE, BLACK)
            cells[y][x] = Cell(hero_sprite(view.hero.facing, self.look).text, ink, ground, True)
            for x, y in view.marked():
                cells[y][x] = self.tiles.mark(cells[y][x], DANGER, "×")
        return cells

    def _places(self, cells: list[list[Cell]]) -> None:
        game, view = self._game, self.view
        for camp, due in zip(game.land.camps, game.state.camps_refill_at, strict=True):
            if camp.at in view.seen:
                cells[camp.at[1]][camp.at[0]] = self.painter.camp(due is None, self.frame)
        for entrance in game.land.entrances:
            cells[entrance.at[1]][entrance.at[0]] = portal_cell(
                game, self.painter, entrance, self.frame
            )
            if game.state.status(entrance.id) != "cooling":
                glow = rgb(portal_colour(game.content, entrance))
                for x, y in neighbours(entrance.at):
                    cells[y][x] = cells[y][x].tinted(glow, _HALO[self.frame % 4])
