"""The `traps` stage: pits in corridors, and plates and hidden traps in rooms."""

from generation.model.things import Pit, Plate, Trap
from generation.model.tiles import TileSet
from generation.pipeline.draft import FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.stages.odds import trap_pool
from generation.words import a

_USUAL_PLATES = 1.5
_TRAPPED_ROLES = (None, "enemies", "puzzle", "treasure")


@register_stage("traps")
def set_traps(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """Every trap in a room lies where it can be stepped round."""
    _set_vault_traps(draft, rng)
    _dig_pits(draft, rng)
    rooms = draft.ground_with_role(*_TRAPPED_ROLES) & draft.away_from_entry()
    _lay_plates(draft, rng, rooms)
    _hide_traps(draft, rng, rooms)


def _set_vault_traps(draft: FloorDraft, rng: DeterministicRNG) -> None:
    for at, piece, vault in draft.vault_slots["traps"]:
        trap = piece.id or rng.choice(trap_pool(draft.content, draft.recipe)).id
        hidden = piece.state != "open"
        thing = Plate(at, trap=trap) if piece.kind == "plate" else Trap(at, trap, hidden)
        draft.place(thing, f"{vault.name} has a trap here: {draft.content.traps[trap].name}.")


def _dig_pits(draft: FloorDraft, rng: DeterministicRNG) -> None:
    asked, grid = draft.recipe.traps.pits, draft.grid
    corridors = draft.corridor_tiles
    # Where rooms share their walls, the only corridors are doorways.
    apart = halls = corridors - draft.footprints
    if not draft.recipe.has_straight_corridors and len(halls) < len(draft.corridors):
        apart = halls = corridors - draft.vault_tiles
    for done in range(draft.roll_count(rng, asked, 0.5 + draft.recipe.tier)):
        if at := draft.free_tile(rng, apart, halls if asked else apart):
            draft.place(Pit(at, hidden=True), "Hid a pit in a corridor.")
            apart -= grid.tile(at).grown().grown()
        elif asked and done < asked.low:
            cause = f"the corridors are too short to hold {asked} pits"
            raise Retry(cause, key="traps.pits", cure=f"ask for {done} at most")


def _lay_plates(draft: FloorDraft, rng: DeterministicRNG, rooms: TileSet) -> None:
    asked = draft.recipe.traps.plates
    in_the_way = rooms & draft.safe_to_block() & draft.ground.flanked()
    for done in range(draft.roll_count(rng, asked, _USUAL_PLATES)):
        if at := draft.free_tile(rng, in_the_way, rooms):
            trap = rng.choice(trap_pool(draft.content, draft.recipe))
            why = f"Laid a pressure plate that fires a trap: {trap.name}."
            draft.place(Plate(at, trap=trap.id), why)
        elif asked and done < asked.low:
            cure = f"ask for {done} at most"
            raise Retry("there is no free tile for a plate", key="traps.plates", cure=cure)


def _hide_traps(draft: FloorDraft, rng: DeterministicRNG, rooms: TileSet) -> None:
    """If there is a room of traps, every other one goes there."""
    for done in range(rng.between(*draft.recipe.traps.hidden)):
        where = rooms if done % 2 else draft.ground_with_role("trap") or rooms
        thresholds = draft.passages.neighbours()
        clear = where - thresholds - draft.taken.grown()
        in_the_way = thresholds.neighbours() | draft.ground.shrunk()
        if at := draft.free_tile(rng, clear & in_the_way, clear, clear if done else where):
            trap = rng.choice(trap_pool(draft.content, draft.recipe))
            draft.place(Trap(at, trap.id, hidden=True), f"Hid {a(trap.name)}.")
