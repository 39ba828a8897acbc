"""Where an explorer goes: to unseen ground, loot, levers and plates, and over old ground again."""

from app.game.grid.commands import GridCommand, Interact, Move, Turn, Wait
from app.game.grid.view import HeroView
from generation.model.geometry import Pos, heading, step
from generation.model.things import Door, Key, Lever, Plate, Thing
from generation.model.tiles import TileSet


def walk(view: HeroView, goals: TileSet, avoiding: TileSet | None = None) -> Move | None:
    """One step towards the nearest goal, or None if no way to any is known."""
    route = view.route(goals, first_only=True, avoiding=avoiding)
    return Move(heading(view.hero.at, route[0])) if route else None


def heeding_clouds(view: HeroView, command: GridCommand) -> GridCommand:
    """For a bot: wait for a harmful cloud in the way to clear, unless it is in one already."""
    if not isinstance(command, Move) or command.sure or not (clouds := view.harmful_clouds):
        return command
    ahead = step(view.hero.at, command.direction)
    if ahead not in clouds or any(m.at == ahead and not m.on_hero_side for m in view.monsters()):
        return command
    return Move(command.direction, sure=True) if view.hero.at in clouds else Wait()


def face_and_use(view: HeroView, at: Pos, choice: str) -> GridCommand:
    """For a thing beside the hero."""
    way = heading(view.hero.at, at)
    return Interact(choice) if view.hero.facing == way else Turn(way)


def loot_tiles(view: HeroView) -> TileSet:
    """Items and keys on safe ground, and the locked doors whose keys the hero has."""
    wanted = [pile.at for pile in view.piles() if not pile.left]
    wanted += (key.at for key in view.unspent(Key))
    if view.keys:
        wanted += (door.at for door in view.unspent(Door) if can_unlock(view, door))
    tiles = view.grid.tiles(wanted)
    return tiles and tiles - (view.passable - view.walkable)


def can_unlock(view: HeroView, door: Door) -> bool:
    return door.state == "locked" and door.lock in view.keys


def untried_switches(view: HeroView) -> list[Thing]:
    """Levers and door plates. Of levers that go in order, only those that may be next."""
    levers = [
        lever
        for lever in view.unspent(Lever)
        if (clue := view.clue(lever.at)) is None or clue.due in clue.turns
    ]
    plates = [p for p in view.unspent(Plate) if p.wire and p.at not in view.harmful_terrain]
    return [*levers, *plates]


def switch_tiles(view: HeroView) -> TileSet:
    return view.grid.tiles(switch.at for switch in untried_switches(view))


def sweep(view: HeroView, swept: TileSet) -> tuple[Move | None, TileSet]:
    """Look over explored ground again, for monsters that have moved.

    Returns a step and the tiles looked over so far. At the end, it is no step and no tiles.
    """
    swept |= view.visible
    move = walk(view, view.walkable - swept)
    return move, swept if move else view.grid.empty
