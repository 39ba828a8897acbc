"""The `cyclic` layout. Its plan is invented over a partition's leaves, so it is always planar."""

from dataclasses import replace

from generation.authored.model import Vault
from generation.content.plan import Plan, PlanLink
from generation.content.recipe import Recipe
from generation.content.schema import BadKey
from generation.layouts.cyclic.loops import LoopPlanner
from generation.layouts.plan.dig import dig_sketch
from generation.layouts.plan.furnish import furnish
from generation.layouts.plan.sketch import Form, Sketch, SketchLink, forms_of
from generation.layouts.rooms.partition import capacity, cut_leaves
from generation.model.geometry import Box
from generation.pipeline.draft import FloorDraft
from generation.pipeline.registry import Layout
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry

_ROOMS_IN_A_LOOP = 3
_SPARE_LEAVES = 0.3
_SHORTEST_BORDER = 3
"""Leaves that share this much have floor face to face."""
_SMALLEST_SIDE = 4
_HOSTS_TRIED = 8
_LIKED_LENGTHS = (1, 3, 3, 4)


def cut_with_spares(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """The spare leaves stay solid, and the loops run round them."""
    count = max(draft.room_count, len(draft.vaults) + _ROOMS_IN_A_LOOP)
    spare = rng.about(count * _SPARE_LEAVES / (1 + draft.failures))
    draft.room_count = min(count + spare, capacity(draft.recipe.size))
    cut_leaves(draft, rng)
    draft.room_count = min(count, len(draft.leaves))


def build_loops(draft: FloorDraft, rng: DeterministicRNG) -> None:
    leaves = {str(number): leaf for number, leaf in enumerate(draft.leaves)}
    planner = _invent_plan(draft, rng, leaves)
    plan, sketch = planner.plan, Sketch(draft.grid, Box(0, 0, *draft.recipe.size))
    for name in plan.room_ids:
        _place_room(draft, rng, sketch, int(name), is_large=name == plan.exit)
    for each in plan.links:
        link = SketchLink(int(each.a), int(each.b), rng.choice(_LIKED_LENGTHS))
        sketch.add_link(link)
        if not sketch.route(link):
            raise Retry(f"no corridor can join leaves {link.a} and {link.b}")
    vaults = {}
    for vault, leaf in zip(draft.vaults, draft.vault_leaves, strict=True):
        link = _attach_vault(draft, rng, sketch, plan, vault, leaf)
        plan = replace(plan, links=(*plan.links, PlanLink(str(link.a), str(link.b))))
        vaults[str(link.b)] = vault
    for room in (int(name) for name in plan.room_ids if name not in vaults):
        sketch.settle(room, [sketch.rooms[room].form], sketch.near(room, 2), tries=1)
    dig_sketch(draft, rng, sketch, plan, {name: int(name) for name in leaves}, vaults)
    furnish(draft, rng, plan)


def _invent_plan(draft: FloorDraft, rng: DeterministicRNG, leaves: dict[str, Box]) -> LoopPlanner:
    touching: dict[str, list[str]] = {
        name: [] for name, leaf in leaves.items() if leaf not in draft.vault_leaves
    }
    from_the_left = list(touching)
    for index, a in enumerate(from_the_left, 1):
        for b in from_the_left[index:]:
            if leaves[b].x > leaves[a].x + leaves[a].width:
                break
            if _border(leaves[a], leaves[b]) >= _SHORTEST_BORDER:
                touching[a].append(b)
                touching[b].append(a)
    known = draft.content.patterns
    patterns = [known[name] for name in draft.recipe.patterns or known]
    planner = LoopPlanner(touching, draft.room_count - len(draft.vaults), patterns, rng)
    cure = "ask for fewer vaults, or for a larger size"
    if len(touching) < _ROOMS_IN_A_LOOP or not planner.add_main_loop():
        raise Retry("no leaves make a loop", key="size", cure=cure)
    planner.nest_loops()
    if not planner.add_dead_ends():
        raise Retry("too few leaves touch the loops", key="rooms", cure=cure)
    for number, (pattern, rooms) in enumerate(planner.loops):
        which = "Nested a loop" if number else "Began with a main loop"
        words = pattern.name if pattern else "a plain way round"
        draft.note(f"{which} of {len(rooms)} rooms: {words}.", boxes=map(leaves.__getitem__, rooms))
    return planner


def _border(a: Box, b: Box) -> int:
    """The length of the side that two leaves share."""
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    if across < 0:
        return 0
    down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
    return across + down if down >= 0 else 0


def _gap(a: Box, b: Box) -> int:
    """How far apart two leaves are. It is 0 if they touch."""
    across = max(a.x - b.x - b.width, b.x - a.x - a.width, 0)
    return across + max(a.y - b.y - b.height, b.y - a.y - a.height, 0)


def _place_room(
    draft: FloorDraft, rng: DeterministicRNG, sketch: Sketch, room: int, is_large: bool
) -> None:
    """Some fill their leaf, and some are small in it."""
    leaf = draft.leaves[room]
    share = 1 if is_large else 0.62 + 0.38 * rng.random()
    width, height = (
        min(max(round((side - 2) * share) + draft.recipe.room_size, _SMALLEST_SIDE), side - 2)
        for side in (leaf.width, leaf.height)
    )
    corner = leaf.x + (leaf.width - width) // 2, leaf.y + (leaf.height - height) // 2
    sketch.place(room, Form(width, height), corner)


def _attach_vault(
    draft: FloorDraft, rng: DeterministicRNG, sketch: Sketch, plan: Plan, vault: Vault, leaf: Box
) -> SketchLink:
    """As a dead end, off a room beside its leaf or near it."""
    room, forms = draft.leaves.index(leaf), forms_of(vault, draft.grid)
    plain = (int(name) for name in plan.room_ids if not sketch.rooms[int(name)].form.entrances)
    hosts = sorted(rng.shuffled(plain), key=lambda other: _gap(leaf, draft.leaves[other]))
    for host in hosts[:_HOSTS_TRIED]:
        link = SketchLink(host, room, 1)
        sketch.add_link(link)
        if sketch.settle(room, forms, draft.grid.box(leaf), tries=6):
            return link
        sketch.remove_link(link)
    raise Retry(f"no entrance of {vault.name} faces a room", leaf.tiles())


def _refuse(recipe: Recipe) -> None:
    if "roles" in recipe.stages:
        raise BadKey(("stages",), 'loops have their own entry; list "stairs" in place of "roles"')
    fewest = _ROOMS_IN_A_LOOP + (recipe.vaults.count.high if recipe.vaults.count else 0)
    if recipe.rooms and recipe.rooms.low < fewest:
        raise BadKey(("rooms",), f"a loop needs three, besides vaults; ask for {fewest} or more")


LAYOUT = Layout(
    stages=(("partition", cut_with_spares), ("loops", build_loops)),
    most_rooms=lambda recipe: capacity(recipe.size),
    area_for_a_room=120,
    refuse=_refuse,
    door_density=50,
)
