"""The `features` stage: chests, a fountain, shrine or rest point, and perhaps a trader."""

from generation.model.geometry import Pos
from generation.model.things import Chest, Collapsing, Fountain, Rest, Shrine, Trader
from generation.model.tiles import TileSet
from generation.pipeline.draft import FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry

LANDMARKS: dict[str, type[Fountain | Shrine | Rest]] = {
    "fountain": Fountain,
    "shrine": Shrine,
    "rest": Rest,
}
_LOCKED_CHEST = 0.3
_TRAPPED_CHEST = 0.25


@register_stage("features")
def add_features(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """Each stands where it is in nobody's way. The `loot` stage fills the chests."""
    settings, corners = draft.recipe.features, draft.corners()
    for area in draft.reward_areas if settings.reward_chests else ():
        is_blind = len(area) == 1 and area in draft.dead_ends
        if at := draft.free_tile(
            rng, area if is_blind else area & _tiles_for_features(draft) & corners
        ):
            chest = Chest(at, False, rng.chance(_TRAPPED_CHEST), draft.recipe.tier, ())
            draft.place(chest, "Put a chest here, so that the way in is worth opening.")
    open_rooms = draft.away_from_entry() - draft.grid.union(draft.reward_areas)
    _add_landmark(draft, rng, open_rooms)
    _fill_treasure_rooms(draft, rng, corners)
    if settings.trader and draft.entry_room:
        at = _needed_tile(draft, rng, draft.entry_room.ground, corners, "the trader")
        draft.place(Trader(at), "Gave the trader a corner near the way up.")
    for _ in range(max(draft.roll_count(rng, settings.chests, 1), not settings.chests)):
        locked, trapped = rng.chance(_LOCKED_CHEST), rng.chance(_TRAPPED_CHEST)
        at = _needed_tile(draft, rng, open_rooms, corners, "a chest")
        state = " locked" * locked + " and" * (locked and trapped) + " trapped" * trapped
        draft.place(
            Chest(at, locked, trapped, draft.recipe.tier, ()), f"Stood a{state} chest aside."
        )


def _add_landmark(draft: FloorDraft, rng: DeterministicRNG, open_rooms: TileSet) -> None:
    name = draft.recipe.landmark
    if (kind := LANDMARKS.get(name)) is None:
        return
    away_from_walls = draft.ground - draft.ground.inverse().grown()
    rest_rooms = draft.ground_with_role("rest")
    for _ in range(max(1, int(draft.scale / 2)) - len(draft.all(kind))):
        at = _needed_tile(draft, rng, rest_rooms or open_rooms, away_from_walls, f"the {name}")
        if rest_rooms and at not in rest_rooms:
            raise Retry(f"there is no room for the {name} in the room that is meant for it")
        draft.place(kind(at), f"Set the floor's {name} where it is in nobody's way.")


def _fill_treasure_rooms(draft: FloorDraft, rng: DeterministicRNG, corners: TileSet) -> None:
    tier = draft.recipe.tier + 1
    for room in draft.with_role("treasure"):
        for done in range(rng.between(2, 3)):
            space = room.ground & _tiles_for_features(draft)
            if at := draft.free_tile(rng, space & corners, space):
                why = f"Stood a chest of tier {tier}, one above the floor's, in the treasure room."
                draft.place(Chest(at, False, False, tier, ()), why)
            elif not done:
                raise Retry("there is no room for a chest in the treasure room")


def _tiles_for_features(draft: FloorDraft) -> TileSet:
    """Those that are safe to block, less any beside a collapsing floor: it needs a way round."""
    safe, cracks = draft.safe_to_block(), draft.all(Collapsing)
    return safe - draft.grid.tiles(crack.at for crack in cracks).grown() if cracks else safe


def _needed_tile(
    draft: FloorDraft, rng: DeterministicRNG, rooms: TileSet, liked: TileSet, what: str
) -> Pos:
    """In `rooms` and among the `liked` tiles if it can be, and else in any plain room."""
    space = _tiles_for_features(draft) & draft.plain_ground
    if at := draft.free_tile(rng, space & rooms & liked, space & rooms, space):
        return at
    raise Retry(f"there is no free tile for {what}")
