"""Puts a plan's stairs, doors, keys, levers and terrain on its dug floor."""

from generation.content.plan import Plan, PlanLink
from generation.content.terrain import TerrainDef
from generation.layouts.plan.progress import rooms_reached
from generation.model.floor import Corridor
from generation.model.geometry import Pos, manhattan
from generation.model.things import Door, Key, Lever, Secret
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.stages.secrets import secret_dc

_SHORTEST_WITH_TWO_SECRETS = 3


def furnish(draft: FloorDraft, rng: DeterministicRNG, plan: Plan) -> None:
    rooms, in_the_open = {room.id: room for room in draft.rooms}, rooms_reached(plan)
    for link, corridor in zip(plan.links, draft.corridors, strict=True):
        _add_planned_door(draft, link, corridor, in_the_open)
    _place_stairs(draft, rng, rooms[plan.entry_id], rooms[plan.exit] if plan.exit else None)
    for name, asked in plan.rooms.items():
        room = rooms[name]
        for wire in asked.lever:
            safe = _open_floor(draft, room) & draft.safe_to_block()
            at = _needed_tile(draft, rng, room, "a lever", safe & draft.corners(), safe)
            draft.place(Lever(at, wire), f'Set a lever on the {wire} wire in "{name}".')
        for lock in asked.key:
            floor = _open_floor(draft, room)
            at = _needed_tile(draft, rng, room, "a key", floor - draft.passages.grown(), floor)
            draft.place(Key(at, lock), f'Left the {lock} key in "{name}".')
        if asked.terrain:
            _lay_planned_terrain(draft, room, draft.content.terrain[asked.terrain])


def _add_planned_door(
    draft: FloorDraft, link: PlanLink, corridor: Corridor, in_the_open: set[str]
) -> None:
    path, between = corridor.path, f'between "{link.a}" and "{link.b}"'
    if link.door == "secret":
        dc = secret_dc(draft.content, draft.recipe)
        sides = ((link.a, path[0]), (link.b, path[-1]))
        ends = [at for name, at in sides if name in in_the_open] or [path[0]]
        for at in ends if len(path) >= _SHORTEST_WITH_TWO_SECRETS else ends[:1]:
            draft.place(Secret(at, dc), f"Hid the way {between}.")
    elif link.door:
        door = Door(path[-1], link.door, link.lock, link.wire)
        draft.place(door, f"Hung a door {between}, {link.door} as planned.")


def _place_stairs(
    draft: FloorDraft, rng: DeterministicRNG, first: DraftRoom, last: DraftRoom | None
) -> None:
    safe = draft.safe_to_block()
    draft.entry = up = _needed_tile(
        draft, rng, first, "the way up", first.ground & safe, first.ground
    )
    draft.reserve(up)
    draft.note(f'Put the way up in "{first.id}".', (up,), (first.index,))
    if last is None:
        others = [room for room in draft.plain_rooms if room is not first]
        last = others[draft.distances_from(up).furthest([room.ground for room in others])[0]]
    draft.exit = down = _needed_tile(
        draft, rng, last, "the way down", last.ground & safe, last.ground
    )
    draft.entry_room, draft.last_room = first, last
    draft.reserve(down)
    draft.note(f'Put the way down in "{last.id}".', (down,), (last.index,))


def _open_floor(draft: FloorDraft, room: DraftRoom) -> TileSet:
    """In a vault, only what lies before its own doors and secret walls."""
    if room.vault is None:
        return room.ground
    return draft.grid.tiles(room.ways_in).flood(room.ground - draft.taken) & room.ground


def _needed_tile(
    draft: FloorDraft, rng: DeterministicRNG, room: DraftRoom, what: str, *choices: TileSet
) -> Pos:
    if at := draft.free_tile(rng, *choices):
        return at
    raise Retry(f'"{room.id}" has no free tile for {what}', key="plan", cure="make it larger")


def _lay_planned_terrain(draft: FloorDraft, room: DraftRoom, terrain: TerrainDef) -> None:
    """Safe terrain covers the room. Any other spreads from the middle, and leaves a way round."""
    laid = room.ground - draft.taken
    if not terrain.walkable or terrain.harmful or terrain.fragile:
        whole, laid = room.ground, draft.grid.empty
        for at in sorted(whole, key=lambda at: manhattan(at, room.box.centre))[: len(whole) // 3]:
            if at in draft.safe_to_block():
                laid = laid.adding(at)
                draft.ground -= laid
        draft.ground |= laid
        draft.taken |= laid
    if not laid:
        raise Retry(f'"{room.id}" has no space for its terrain', key="plan", cure="make it larger")
    draft.lay_terrain(terrain, laid)
    draft.note(f'Laid {terrain.name.lower()} in "{room.id}".', laid, (room.index,))
