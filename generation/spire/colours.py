"""The stage that gives each room its door's colour, its type and its name."""

from generation.content.spire import CHALLENGE_HUES, METALS, Hue, RoomType
from generation.pipeline.rng import DeterministicRNG
from generation.pipeline.runner import Retry
from generation.spire.draft import SpireDraft
from generation.spire.model import DOMAIN_FLOORS, MOST_PUZZLES, Room
from generation.words import a

_PUZZLE_HUES: tuple[Hue, ...] = ("blue", "indigo", "violet")
_VAULT_CHANCE = 0.3
_SECOND_VAULT_CHANCE = 0.2
_STRAY_FONT_CHANCE = 0.2


def colour_rooms(draft: SpireDraft, rng: DeterministicRNG) -> None:
    _place_refuge(draft, rng)
    _place_rewards(draft, rng)
    if _is_chosen_floor(draft, "lore"):
        _set_room(
            draft, rng, rng.choice(_uncoloured(draft)).id, "indigo", "lore", "each Domain has one"
        )
    if _uncoloured(draft) and rng.chance(_STRAY_FONT_CHANCE):
        _set_room(draft, rng, rng.choice(_uncoloured(draft)).id, "white", "font", "a stray one")
    _colour_challenges(draft, rng)


def _is_chosen_floor(draft: SpireDraft, purpose: str) -> bool:
    """Whether this is its Domain's one floor for `purpose`, in whatever order floors are made."""
    floors_below = draft.shared_rng(purpose, draft.tier).between(1, DOMAIN_FLOORS - 2)
    return draft.depth == draft.guardian_floor - floors_below


def _uncoloured(draft: SpireDraft) -> list[Room]:
    """Rooms next to the entrance are left out, since they must be challenges."""
    return [room for room in draft.inner if room.colour is None and room.at[1] > 1]


def _place_refuge(draft: SpireDraft, rng: DeterministicRNG) -> None:
    if draft.depth == draft.guardian_floor or rng.chance(draft.tables.refuge / 100):
        room = rng.choice(sorted(draft.graph[draft.guardian]))
        kind = (
            "sanctuary" if draft.depth == draft.guardian_floor else _roll_type(draft, rng, "white")
        )
        _set_room(draft, rng, room, "white", kind, "a refuge before the guardian")


def _place_rewards(draft: SpireDraft, rng: DeterministicRNG) -> None:
    """Rewards go to dead ends first, so that each is a detour to be weighed."""
    trading = _is_chosen_floor(draft, "merchant")
    spare = sorted(
        rng.shuffled(_uncoloured(draft)),
        key=lambda room: (
            draft.links_of(room.id) > 1,
            room.id in draft.main_path,
            room.branch == room.id,  # A long dead end needs its prize more than a short one.
        ),
    )
    dead_ends = sum(draft.links_of(room.id) == 1 for room in spare)
    count = min(4, max(dead_ends, 3 if trading else rng.between(2, 3)))
    odds = draft.tables.metal_odds(draft.depth)
    metals = {room.id: rng.weighted(METALS, odds) for room in spare[:count]}
    kinds: dict[int, RoomType] = {}
    if trading:
        if not (below_gold := [room for room, metal in metals.items() if metal != "gold"]):
            raise Retry("every reward door came up gold, and no merchant trades behind one")
        kinds[rng.choice(below_gold)] = "merchant"
    if draft.depth == draft.guardian_floor:
        vaults = 1 + rng.chance(_SECOND_VAULT_CHANCE)
    else:
        vaults = rng.chance(_VAULT_CHANCE)
    for room in rng.shuffled(room for room in metals if room not in kinds)[:vaults]:
        kinds[room] = "treasure"
    for room, metal in metals.items():
        kind = kinds.get(room) or _roll_type(draft, rng, metal, barred="treasure")
        why = "a dead end" if draft.links_of(room) == 1 else "it lies on the way"
        _set_room(draft, rng, room, metal, kind, why)


def _colour_challenges(draft: SpireDraft, rng: DeterministicRNG) -> None:
    """Layer by layer, so that every branch has its share of the few puzzles allowed."""
    at_entrance: list[Hue] = []
    for room in sorted(rng.shuffled(draft.inner), key=lambda room: room.at[1]):
        if room.colour:
            continue
        opening = draft.rooms[room.branch or 0].colour
        if room.at[1] == 1:
            enough_puzzles = sum(hue in _PUZZLE_HUES for hue in at_entrance) >= 2
            hue = _roll_hue(draft, rng, (*at_entrance, *(_PUZZLE_HUES if enough_puzzles else ())))
            at_entrance.append(hue)
            why = "no two of the entrance's doors are alike"
        elif opening and opening in CHALLENGE_HUES and rng.chance(draft.tables.loyalty / 100):
            hue, why = opening, "it follows its branch"
        else:
            hue, why = _roll_hue(draft, rng, ()), "by chance"
        kind = _roll_type(draft, rng, hue)
        if kind == "puzzle" and sum(r.type == "puzzle" for r in draft.rooms) >= MOST_PUZZLES:
            hue, why = _roll_hue(draft, rng, _PUZZLE_HUES), "the floor has its four puzzles"
            kind = _roll_type(draft, rng, hue, barred="puzzle")
        _set_room(draft, rng, room.id, hue, kind, why)


def _roll_hue(draft: SpireDraft, rng: DeterministicRNG, barred: tuple[Hue, ...]) -> Hue:
    hues = [hue for hue in CHALLENGE_HUES if hue not in barred]
    weights = (
        draft.tables.doors[hue].weight * draft.domain.door_weights.get(hue, 100) for hue in hues
    )
    return rng.weighted(hues, weights)


def _roll_type(draft: SpireDraft, rng: DeterministicRNG, hue: Hue, barred: str = "") -> RoomType:
    weights = {kind: n for kind, n in draft.tables.doors[hue].types.items() if kind != barred}
    return rng.weighted(list(weights), weights.values())


def _set_room(
    draft: SpireDraft, rng: DeterministicRNG, room: int, hue: Hue, kind: RoomType, why: str
) -> None:
    taken = {other.name for other in draft.rooms}
    for _ in range(10):
        name = f"{rng.choice(draft.domain.epithets)} {rng.choice(draft.tables.doors[hue].places)}"
        if name not in taken:
            break
    draft.change(room, colour=hue, type=kind, name=name)
    draft.note(f"Room {room} is {a(hue)} {kind} room: {why}.", rooms=[room])
