"""The `puzzle` stage, which follows `roles`: sealed doors, and the levers and plates for them."""

from generation.model.things import Door, Lever, Plate
from generation.pipeline.draft import DraftRoom, FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.stages.doors import WIRES, doorways, hang_plain_doors, only_way_into, supply_openers


@register_stage("puzzle")
def set_puzzle(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """Seal the treasure room, the boss chamber or both, and then hang the plain doors."""
    puzzle = draft.recipe.puzzle
    (controls,), (treasure,), (boss,) = map(draft.with_role, ("puzzle", "treasure", "boss"))
    wires = [draft.unique_name(wire) for wire in rng.shuffled(WIRES)]
    switches = [Lever] * puzzle.levers + [Plate] * puzzle.plates
    _seal(draft, rng, boss if puzzle.seals == "boss" else treasure, wires[0], controls, switches)
    if puzzle.seals == "chain":
        _seal(draft, rng, boss, wires[1], treasure, [Lever])
    supply_openers(draft, rng)
    if not draft.is_all_within_reach():
        raise Retry("a seal shuts away what opens it")
    hang_plain_doors(draft, rng)


def _seal(
    draft: FloorDraft,
    rng: DeterministicRNG,
    room: DraftRoom,
    wire: str,
    controls: DraftRoom,
    switches: list[type[Lever] | type[Plate]],
) -> None:
    if (way_in := only_way_into(draft, room, doorways(draft))) is None:
        raise Retry(f"one sealed door cannot shut the {room.role} room", room.ways_in)
    draft.place(Door(way_in, "sealed", wire=wire), f"Sealed the {room.role} room with a {wire}.")
    for kind in switches:
        safe = controls.ground & draft.safe_to_block()
        apart = controls.ground - draft.taken.grown()
        choices = (safe & draft.corners(), safe) if kind is Lever else (apart, controls.ground)
        if (at := draft.free_tile(rng, *choices)) is None:
            raise Retry(f"room {controls.index} is too small for its mechanism")
        switch = kind(at, wire=wire)
        draft.place(switch, f"Set a {switch.kind} on the {wire}, in the {controls.role} room.")
