"""Digs a finished sketch into the draft, giving each plain room a shape that suits its doors."""

from collections.abc import Mapping

from generation.authored.model import Vault
from generation.authored.stamp import stamp_of
from generation.content.plan import Plan, PlanRoom
from generation.layouts.plan.sketch import Sketch
from generation.layouts.shapes import SHAPES, SMALLEST_SHAPED, shape_tiles
from generation.model.geometry import Box, Pos, step
from generation.model.tiles import TileSet
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.rng import DeterministicRNG
from generation.stages.vaults import stamp_vault

_SHAPES_TRIED = 8


def dig_sketch(
    draft: FloorDraft,
    rng: DeterministicRNG,
    sketch: Sketch,
    plan: Plan,
    numbers: Mapping[str, int],
    vaults: Mapping[str, Vault],
    offset: Pos = (0, 0),
) -> None:
    """`numbers` gives each room's number in the sketch. The corridors keep the links' order."""
    for name in dict.fromkeys(link.lock or link.wire for link in plan.links):
        if name:
            draft.unique_name(name)  # A vault's own locks must take other names.
    paths = {
        (link.a, link.b): tuple(step(at, offset) for at in path)
        for link, path in sketch.paths.items()
    }
    paths |= {(b, a): path[::-1] for (a, b), path in paths.items()}
    doors = draft.grid.tiles(path[0] for path in paths.values())
    rooms: dict[str, DraftRoom] = {}
    for name in plan.room_ids:
        (form, (x, y, *sides), *_), asked = sketch.rooms[numbers[name]], plan.room(name)
        box = Box(*step((x, y), offset), *sides)
        if vault := vaults.get(name):
            stamp = stamp_of(vault.rows, form.orientation, draft.grid)
            room = stamp_vault(draft, rng, vault, stamp, (box.x - 1, box.y - 1), box.grown())
        else:
            ground, words = _shape(draft, rng, box, doors, asked)
            whole = draft.grid.box(box)
            room = draft.dig_room_in(box, box.grown(), ground, whole)
            text = f'Dug "{name}" ({box.width}x{box.height}), a chamber{words}.'
            draft.note(text, whole, (room.index,))
        room.id, room.name, room.text = name, asked.name, asked.text
        room.monsters, room.items = asked.all_monsters, asked.all_items
        rooms[name] = room
    for link in plan.links:
        a, b, path = rooms[link.a], rooms[link.b], paths[numbers[link.a], numbers[link.b]]
        draft.add_corridor(a, b, path)
        way = f"a corridor of {len(path)} tiles" if len(path) > 1 else "a gap in their wall"
        draft.note(f'Joined "{link.a}" and "{link.b}" by {way}.', path, (a.index, b.index))


def _shape(
    draft: FloorDraft, rng: DeterministicRNG, box: Box, doors: TileSet, asked: PlanRoom
) -> tuple[TileSet, str]:
    """A room's floor, with words for it. It fills its box if no shape meets all its doors."""
    style, whole = draft.room_style, draft.grid.box(box)
    is_plain = asked.size or asked.terrain or asked.lever  # Among pillars, a lever bars the way.
    may_shape = min(box.width, box.height) >= SMALLEST_SHAPED and not is_plain
    if may_shape and rng.below(100) < style.shaped:
        doorsteps = doors.neighbours() & whole
        for _ in range(_SHAPES_TRIED):
            name = rng.choice(style.shapes)
            variant = rng.below(SHAPES[name].variants)
            floor, hazard = shape_tiles(draft.grid, name, box.width, box.height, variant)
            ground = (floor | hazard).shifted(box.x, box.y)
            is_whole = not hazard or len(list(ground.regions())) == 1
            if is_whole and doorsteps <= ground and len(ground) >= asked.least_area:
                return ground, "" if hazard else f" {SHAPES[name].words}"
    return whole, ""
