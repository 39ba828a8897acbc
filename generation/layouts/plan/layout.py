"""The `plan` layout: it sizes the rooms, arranges them, and digs and furnishes the result."""

from collections.abc import Mapping
from dataclasses import replace
from math import sqrt

from generation.authored.model import Vault
from generation.content.plan import MOST_ROOMS, SMALLEST_ROOM_SIDE, Plan
from generation.content.recipe import Recipe, VaultChoice
from generation.content.schema import BadKey
from generation.content.spans import LARGEST_SIDE, SMALLEST_SIDE, Size, Span
from generation.errors import ContentError
from generation.layouts.plan.arrange import arrange_quickly, arrange_surely
from generation.layouts.plan.construct import link_openings
from generation.layouts.plan.dig import dig_sketch
from generation.layouts.plan.faults import require_buildable
from generation.layouts.plan.furnish import furnish
from generation.layouts.plan.progress import links_by_room, rooms_reached
from generation.layouts.plan.sketch import Form, Sketch, SketchLink, forms_of
from generation.model.tiles import grid_of
from generation.pipeline.draft import FloorDraft
from generation.pipeline.registry import Layout
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.words import counted

_LEAST_AREA_FOR_A_ROOM = 30
_USUAL_FILL = 0.36
_LEAST_ROOM_AREA = 90
"""Of all rooms together, so that they fill a fifth of the smallest floor."""
_WIDER_THAN_TALL = 1.3
_LIKED_LENGTHS = (1, 1, 3, 3, 4, 5)
_QUICK_SHRINKS = (1.0, 0.94, 0.88, 0.82, 0.76, 0.7)
_SURE_SHRINKS = (0.8, 0.66, 0.56, 0.5, 0.46, 0.46)
_SURE_SHRINKS_FREE = (0.9, 0.75, 0.6, 0.4)
"""For each try, the share of their usual area that rooms get. The last is for a size left out."""
_LOOSE_TRIES = 3
_MOST_OF_A_SIDE = 0.65
_MOST_CORRIDOR = 0.25
"""For each tile of room. A quick sketch with more is kept only if nothing else fits."""
_QUICK_WORK = 5000
"""A try costs about the square of the links, so a large plan gets only one by the quick method."""
_RETRY_WORK = 200
"""Divided by the links, how often a later stage may send a plan back to be laid out again."""


def build_plan(draft: FloorDraft, rng: DeterministicRNG) -> None:
    plan = draft.recipe.plan
    assert plan is not None
    if draft.failures > _RETRY_WORK // max(len(plan.links), 10):
        raise _refusal(draft, "size", "no floor of this plan passed; try another size, or none")
    numbers = {name: number for number, name in enumerate(plan.room_ids)}
    vaults = _assign_vaults(draft, rng, plan)
    sketch, method = _arranged(draft, rng, plan, numbers, vaults)
    x, y, width, height = sketch.bounds()
    if draft.recipe.fits_size:
        draft.resize(Size(max(width, SMALLEST_SIDE), max(height, SMALLEST_SIDE)))
    dx, dy = (draft.grid.width - width) // 2 - x, (draft.grid.height - height) // 2 - y
    boxes = [
        room.box._replace(x=room.box.x + dx, y=room.box.y + dy) for room in sketch.rooms.values()
    ]
    draft.note(
        f"Laid {len(numbers)} rooms flat and pulled them into {width}x{height}, by {method}.",
        boxes=boxes,
    )
    dig_sketch(draft, rng, sketch, plan, numbers, vaults, (dx, dy))
    furnish(draft, rng, plan)


def _refusal(draft: FloorDraft, key: str, problem: str) -> ContentError:
    return ContentError(f"{draft.recipe.source or 'the recipe'}: {key}: {problem}")


def _arranged(
    draft: FloorDraft,
    rng: DeterministicRNG,
    plan: Plan,
    numbers: Mapping[str, int],
    vaults: Mapping[str, Vault],
) -> tuple[Sketch, str]:
    """Return the first sketch that fits, and words for how it was made."""
    recipe = draft.recipe
    limit = Size(LARGEST_SIDE, LARGEST_SIDE) if recipe.fits_size else recipe.size
    quick = _QUICK_SHRINKS[: _QUICK_WORK // len(plan.links) ** 2 + 1]
    sure = _SURE_SHRINKS_FREE if recipe.fits_size else _SURE_SHRINKS
    too_large, sprawling = [], None
    for done, shrink in enumerate(quick + sure):
        forms = _forms(draft, rng, plan, vaults, shrink)
        liked = _LIKED_LENGTHS if done < min(len(quick), _LOOSE_TRIES) else (1, 1, 3)
        links = [SketchLink(numbers[it.a], numbers[it.b], rng.choice(liked)) for it in plan.links]
        frame = _frame_for(forms) if recipe.fits_size else limit
        arrange = arrange_quickly if done < len(quick) else arrange_surely
        if not (sketch := arrange(forms, links, frame, rng)):
            continue
        size, is_quick = Size(*sketch.bounds()[2:]), arrange is arrange_quickly
        found = sketch, f"the {'quick' if is_quick else 'slow'} method on try {done + 1}"
        if size.width > limit.width or size.height > limit.height:
            too_large.append(Size(max(size.width, limit.width), max(size.height, limit.height)))
        elif is_quick and len(sketch.dug) > _MOST_CORRIDOR * len(sketch.floors):
            sprawling = found
        else:
            return found
    if sprawling:
        return sprawling
    needed = min(too_large, key=lambda size: size.area)
    problem = f"the plan took {needed}, and does not fit in {limit}"
    if recipe.fits_size:
        raise _refusal(draft, "plan", f"{problem}; give it smaller rooms or fewer loops")
    raise _refusal(draft, "size", f"{problem}; enlarge it, or leave it out")


def _frame_for(forms: list[list[Form]]) -> Size:
    area = sum(each[0].width * each[0].height for each in forms) / _USUAL_FILL
    sides = sqrt(area * _WIDER_THAN_TALL), sqrt(area / _WIDER_THAN_TALL)
    return Size(*(min(int(side), LARGEST_SIDE - 4) for side in sides))


def _forms(
    draft: FloorDraft, rng: DeterministicRNG, plan: Plan, vaults: Mapping[str, Vault], shrink: float
) -> list[list[Form]]:
    """A room that the plan does not size is larger if it has many links."""
    style, ways = draft.room_style, links_by_room(plan)
    largest = grid_of(LARGEST_SIDE, LARGEST_SIDE)
    forms = {name: forms_of(vault, largest) for name, vault in vaults.items()}
    forms |= {name: [Form(*room.size)] for name, room in plan.rooms.items() if room.size}
    sides = {}
    for name in plan.room_ids:
        if name not in forms:
            more = draft.recipe.room_size + (2 if len(ways[name]) > 3 or name == plan.exit else 0)
            sides[name] = rng.shuffled(
                rng.choice(each) + more for each in (style.long, style.short)
            )
    fixed = sum(each[0].width * each[0].height for each in forms.values())
    free = sum(width * height for width, height in sides.values())
    if draft.recipe.fits_size:
        wanted = max(free * shrink, _LEAST_ROOM_AREA - fixed)
    else:
        wanted = max(draft.recipe.size.area * _USUAL_FILL * shrink - fixed, 0)
    for name, usual in sides.items():
        room = plan.room(name)
        least = SMALLEST_ROOM_SIDE + bool(room.lever or room.terrain) + bool(room.terrain)
        width, height = (max(round(side * sqrt(wanted / free)), least) for side in usual)
        if not draft.recipe.fits_size:
            width, height = _within(draft.recipe.size, width, height)
        while width * height < room.least_area:
            width, height = (width + 1, height) if width <= height else (width, height + 1)
        forms[name] = [Form(width, height)]
    return [forms[name] for name in plan.room_ids]


def _within(size: Size, width: int, height: int) -> tuple[int, int]:
    """A room that would span a narrow floor lies along it instead."""
    widest, tallest = (int(side * _MOST_OF_A_SIDE) for side in size)
    if width > widest:
        return widest, min(width * height // widest, tallest)
    if height > tallest:
        return min(width * height // tallest, widest), tallest
    return width, height


def _assign_vaults(draft: FloorDraft, rng: DeterministicRNG, plan: Plan) -> dict[str, Vault]:
    """By room. A vault that no room names takes one of which the plan says nothing."""
    ways, spare = links_by_room(plan), rng.shuffled(_rooms_free_for_vaults(plan))
    named = {room.vault: name for name, room in plan.rooms.items() if room.vault}
    assigned = {}
    for vault in sorted(draft.vaults, key=_most_links):
        entrances = _most_links(vault)
        fitting = (room for room in spare if len(ways[room]) <= entrances and room not in assigned)
        if (name := named.get(vault.id) or next(fitting, None)) is None:
            cure = "add a dead end to the plan"
            raise Retry(f"no room of the plan can be {vault.name}", key="vaults", cure=cure)
        if len(ways[name]) > entrances:
            most = counted(entrances, "link")
            problem = f'"{vault.id}" can take {most}, not {len(ways[name])}; remove some'
            raise _refusal(draft, f"plan.rooms.{name}.vault", problem)
        assigned[name] = vault
    return assigned


def _most_links(vault: Vault) -> int:
    """Entrances that lie side by side serve as one."""
    return min(
        len(link_openings(form)) for form in forms_of(vault, grid_of(LARGEST_SIDE, LARGEST_SIDE))
    )


def _rooms_free_for_vaults(plan: Plan) -> list[str]:
    """With no exit given, one is kept back for the way down."""
    usable = rooms_reached(plan) - {plan.entry_id, plan.exit} - set(plan.rooms)
    free = [name for name in plan.room_ids if name in usable]
    return free if plan.exit else free[:-1]


def _refuse(recipe: Recipe) -> None:
    if (plan := recipe.plan) is None:
        raise BadKey(("plan",), 'this layout needs one; add [plan] with links = [["gate", "hall"]]')
    require_buildable(plan)
    if "roles" in recipe.stages:
        raise BadKey(("stages",), 'a plan has its own entry; list "stairs" in place of "roles"')
    count = len(plan.room_ids)
    if recipe.rooms and not recipe.rooms.holds(count):
        raise BadKey(("rooms",), f"the plan has {count}; leave this out")
    needed = count * _LEAST_AREA_FOR_A_ROOM
    if not recipe.fits_size and recipe.size.area < needed:
        raise BadKey(("size",), f"{count} rooms need {needed} tiles; enlarge it, or leave it out")
    asked = recipe.vaults
    if plan.vault_ids and asked.count and asked.count.high and not asked.named:
        raise BadKey(("vaults",), "the plan names vaults, so list any others by id")
    loose = len(set(asked.named) - set(plan.vault_ids)) if asked.named else (asked.count or [0])[-1]
    if loose > (free := len(_rooms_free_for_vaults(plan))):
        raise BadKey(("vaults",), f"the plan has space for {free}; ask for that many at most")


def _complete(recipe: Recipe) -> Recipe:
    """A plan holds no vault that was not asked for."""
    assert recipe.plan is not None
    count, vaults = len(recipe.plan.room_ids), recipe.vaults
    if recipe.plan.vault_ids or not vaults.count:
        vaults = VaultChoice.from_toml([*vaults.named, *recipe.plan.vault_ids])
    return replace(recipe, rooms=Span(count, count), vaults=vaults)


LAYOUT = Layout(
    stages=(("plan", build_plan),),
    most_rooms=lambda recipe: min(recipe.size.area // _LEAST_AREA_FOR_A_ROOM, MOST_ROOMS),
    refuse=_refuse,
    complete=_complete,
    door_density=60,
)
