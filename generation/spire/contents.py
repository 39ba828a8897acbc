"""The stage that fills each room: its monsters, loot, hazards, puzzle or scene."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from generation.content.items import ItemDef
from generation.content.spire import DoorDef, Prize
from generation.errors import GenerationError
from generation.pipeline.rng import DeterministicRNG
from generation.spire.describe import room_contents
from generation.spire.draft import SpireDraft
from generation.spire.model import DOMAIN_FLOORS, Ranked, Room

Fields = dict[str, Any]

_SUPPLIES = ("potion", "scroll", "tool")
_PACK_CHANCE = 0.75
_OWN_EVENT_CHANCE = 0.5
_LOCKS = {"open": 1, "disarm": 2, "solve": 2, "fight": 2}


def fill_rooms(draft: SpireDraft, rng: DeterministicRNG) -> None:
    picker = _ContentPicker(draft, rng)
    for room in draft.rooms[1:]:
        draft.change(room.id, **_FILLERS[room.type](picker, room))
        if draft.trace:
            held = room_contents(draft.content, draft.rooms[room.id])
            draft.note(f"Room {room.id} holds {held}.", rooms=[room.id])
    for index, secret in enumerate(draft.secrets):
        if secret.leads == "reward":
            draft.secrets[index] = replace(secret, loot=picker.gear(1, 1), gold=picker.coins(2))
            draft.note(f"The cache in room {secret.room} is filled.", rooms=[secret.room])


class _ContentPicker:
    """Picks monsters, loot and hazards of the floor's Domain."""

    def __init__(self, draft: SpireDraft, rng: DeterministicRNG) -> None:
        self.draft, self.rng, self.tables = draft, rng, draft.tables
        self.step = (draft.depth - 1) % DOMAIN_FLOORS
        self._monsters = draft.content.monster_pool("spire", draft.tier)
        loot = draft.content.loot_table("spire", draft.tier)
        self._supplies = [item for item in loot if item.kind in _SUPPLIES]
        self._gear = [item for item in loot if item.kind not in _SUPPLIES]
        self._dealt: dict[str, int] = {}
        if not (self._monsters and self._supplies and self._gear):
            raise GenerationError(
                f'the "contents" stage needs Spire monsters, gear and supplies of tier {draft.tier}'
            )

    def door(self, room: Room) -> DoorDef:
        return self.tables.doors[room.colour or "white"]

    def ranked(self, ids: Sequence[str], plus: int = 0) -> tuple[Ranked, ...]:
        return tuple(Ranked(each, self.draft.rank, plus) for each in ids)

    def monsters(self, count: int) -> tuple[Ranked, ...]:
        """Two or more are usually a pack. One with a monster that is retired is never used."""
        pool = {monster.id: monster.weight for monster in self._monsters}
        packs = [pack for pack in self.draft.domain.packs if pool.keys() >= set(pack)]
        chosen: list[str] = []
        if count > 1 and packs and self.rng.chance(_PACK_CHANCE):
            chosen += self.rng.choice(packs)[:count]
        chosen += [self.rng.weighted(list(pool), pool.values()) for _ in range(count - len(chosen))]
        return self.ranked(self.rng.shuffled(chosen))

    def own_warden(self) -> str | None:
        """The creature that keeps this floor, if it is a Domain's second or fourth."""
        wardens = self.draft.shared_rng("wardens", self.draft.tier).shuffled(
            self.draft.domain.wardens
        )
        return wardens[self.step // 2 % len(wardens)] if wardens and self.step % 2 else None

    def monster_group(self, least: int) -> tuple[Ranked, ...]:
        """Arenas fill up towards the top of a Domain."""
        return self.monsters(least + self.rng.chance(self.draft.tables.crowding * self.step / 200))

    def gear(self, count: int, plus: int = 0) -> tuple[Ranked, ...]:
        return self.ranked(self._distinct(self._gear, count), plus)

    def supplies(self, count: int) -> tuple[Ranked, ...]:
        return self.ranked(self._distinct(self._supplies, count))

    def one_item(self, gear_chance: float) -> tuple[Ranked, ...]:
        return self.gear(1) if self.rng.chance(gear_chance) else self.supplies(1)

    def artifact(self) -> tuple[Ranked, ...]:
        ids = sorted(
            item.id
            for item in self.draft.content.items.values()
            if item.rarity == "epic" and "spire" in item.games and self.draft.tier in item.tiers
        )
        return self.ranked([self.rng.choice(ids)]) if ids else self.gear(1, 2)

    def coins(self, purses: float) -> int:
        return round(self.draft.domain.purse * purses * (0.8 + 0.4 * self.rng.random()))

    def hazards(self, room: Room, count: int) -> tuple[str, ...]:
        """Indigo's are magical. Green's nearly all test Vigor, and Yellow's Speed.

        One is of the Domain's own, if it has any.
        """
        pool = self.rng.shuffled(
            hazard
            for hazard in self.tables.hazards.values()
            if hazard.magical == (room.colour == "indigo")
            if hazard.domain in (None, self.draft.rank)
        )
        pool.sort(key=lambda hazard: hazard.domain is None)
        pool[1:] = self.rng.shuffled(pool[1:])
        if leaning := {"green": "vigor", "yellow": "speed"}.get(room.colour or ""):
            pool[1:] = sorted(pool[1:], key=lambda hazard: hazard.calls != leaning)
        return tuple(hazard.id for hazard in self.rng.shuffled(pool[:count]))

    def boons(self, prize: Any, count: int) -> tuple[str, ...]:
        return tuple(self.rng.shuffled(self.tables.prizes[prize])[:count])

    def deal(self, deck: str, ids: Sequence[str]) -> str:
        """From a deck that the whole seed shares, so that a climb seldom meets one twice."""
        if not ids:
            raise GenerationError(f"[spire] has no {deck} to deal; add one")
        drawn = self._dealt[deck] = self._dealt.get(deck, -1) + 1
        order = self.draft.shared_rng(deck).shuffled(sorted(ids))
        return order[(self.draft.depth + drawn * (len(order) // 3 + 1)) % len(order)]

    def _distinct(self, pool: list[ItemDef], count: int) -> list[str]:
        left, chosen = list(pool), list[str]()
        while left and len(chosen) < count:
            item = self.rng.weighted(left, (item.weight for item in left))
            left.remove(item)
            chosen.append(item.id)
        return chosen


def _guardian(picker: _ContentPicker, room: Room) -> Fields:
    if room.rank == "guardian":
        return {
            "monsters": picker.ranked([picker.draft.domain.guardian]),
            "loot": picker.artifact(),
            "boons": picker.boons("blessing", 2),
            "gold": picker.coins(8),
        }
    pay = {"loot": picker.one_item(0.6), "gold": picker.coins(1.5)}
    if warden := picker.own_warden():
        if picker.step < 2:
            return {**pay, "monsters": picker.ranked([warden]), "relics": True}
        escorted = picker.ranked([warden]) + picker.monsters(1)
        return {**pay, "monsters": escorted, "loot": picker.gear(2, 1)}
    title = picker.deal("warden", list(picker.tables.wardens))
    return {**pay, "monsters": picker.monsters(1 + (picker.step >= 2)), "feature": title}


def _arena(picker: _ContentPicker, room: Room) -> Fields:
    """A straight fight is the hardest, and pays the best."""
    if room.colour == "red":
        return {
            "monsters": picker.monster_group(2),
            "loot": picker.one_item(0.6),
            "gold": picker.coins(1),
        }
    return {
        "monsters": picker.monster_group(1) if room.colour == "orange" else picker.monsters(2),
        "hazards": picker.hazards(room, 1) if room.colour == "orange" else (),
        "loot": picker.one_item(0.2) if picker.rng.chance(0.6) else (),
        "gold": picker.coins(0.7),
    }


def _puzzle(picker: _ContentPicker, room: Room) -> Fields:
    families, taken = picker.door(room).puzzles, {each.puzzle for each in picker.draft.rooms}
    family = picker.rng.choice([each for each in families if each not in taken] or families)
    return {
        "puzzle": family,
        "feature": picker.deal("riddle", list(picker.tables.riddles)) if family == "riddle" else "",
        "loot": picker.one_item(0.15) if picker.rng.chance(0.35) else (),
        "gold": picker.coins(0.5),
    }


def _gauntlet(picker: _ContentPicker, room: Room) -> Fields:
    hazards = picker.hazards(room, picker.rng.between(3, 4))
    return {"hazards": hazards, "loot": picker.one_item(0.35), "gold": picker.coins(0.7)}


def _strength(picker: _ContentPicker, room: Room) -> Fields:
    obstacle = picker.rng.choice(sorted(picker.tables.obstacles))
    return {"feature": obstacle, "loot": picker.one_item(0.4), "gold": picker.coins(0.7)}


def _treasure(picker: _ContentPicker, room: Room) -> Fields:
    lock = picker.rng.weighted(list(_LOCKS), _LOCKS.values())
    if room.colour == "gold":
        haul = picker.artifact() + picker.gear(2, 2)
    else:
        haul = picker.gear(2, 1) if room.colour == "copper" else picker.gear(3, 2)
    richest = max(picker.door(other).purses for other in picker.draft.inner)
    fields = {"feature": lock, "loot": haul, "gold": picker.coins(2 + 1.5 * richest)}
    if lock == "solve":
        return {**fields, "puzzle": picker.rng.choice(("levers", "gems", "conduit"))}
    if lock == "disarm":
        return {**fields, "hazards": picker.hazards(room, 3)}
    return {**fields, "monsters": picker.monster_group(2) if lock == "fight" else ()}


def _reward(picker: _ContentPicker, room: Room) -> Fields:
    """Whatever the prize, coins may be taken in its place."""
    draft, door = picker.draft, picker.door(room)
    prizes = [
        each for each in door.prizes if each != "warp" or draft.depth + 2 <= draft.guardian_floor
    ]
    prize: Prize = picker.rng.choice(prizes or ["coins"])
    fields: Fields = {"feature": prize, "gold": picker.coins(door.purses * 0.7)}
    match prize:
        case "coins":
            fields["gold"] = picker.coins(door.purses)
        case "item":
            fields["loot"] = picker.gear(1, 1)
        case "choice":
            fields["loot"] = picker.gear(3, 1)
        case "artifact":
            fields["loot"] = picker.artifact()
        case "warp":
            fields["warp"] = draft.depth + 2
        case _:
            fields["boons"] = picker.boons(prize, 3)
    return fields


def _merchant(picker: _ContentPicker, room: Room) -> Fields:
    climb, pedlar = picker.tables.climb, room.colour == "copper"
    rare = [climb.bell] * picker.rng.chance(climb.bell_stocked / 100)
    others = [ware for ware in picker.supplies(4) if ware.id != climb.staple]
    wares = (*picker.ranked([climb.staple]), *others[: 2 if pedlar else 3])
    return {"loot": wares + (picker.gear(2) if pedlar else picker.gear(2, 1)) + picker.ranked(rare)}


def _scene(picker: _ContentPicker, room: Room) -> Fields:
    golden = room.colour == "gold"
    deck, scenes = f"{'golden ' * golden}{room.type}", picker.tables.scenes
    fitting = [each for each in scenes.values() if each.room == room.type and each.golden == golden]
    ids = [each.id for each in fitting if each.domain is None]
    own = [each.id for each in fitting if each.domain == picker.draft.rank]
    if own and (not ids or picker.rng.chance(_OWN_EVENT_CHANCE)):
        deck, ids = f"{picker.draft.rank} {deck}", own
    scene = scenes[picker.deal(deck, ids)]
    ends = [end for choice in scene.choices for end in (choice.then, choice.otherwise)]
    pays = any(end.loot or end.fight or end.puzzle for end in ends)
    return {
        "feature": scene.id,
        "monsters": picker.monsters(2) if any(end.fight for end in ends) else (),
        "loot": (picker.artifact() if golden else picker.gear(1, 1)) if pays else (),
    }


_FILLERS: dict[str, Callable[[_ContentPicker, Room], Fields]] = {
    "guardian": _guardian,
    "arena": _arena,
    "puzzle": _puzzle,
    "gauntlet": _gauntlet,
    "strength": _strength,
    "treasure": _treasure,
    "reward": _reward,
    "merchant": _merchant,
    **dict.fromkeys(("sanctuary", "font", "lore", "encounter"), _scene),
}
