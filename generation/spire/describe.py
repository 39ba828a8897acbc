"""The names and signs of rooms, and what each holds, in words."""

from typing import NamedTuple

from generation.content.model import Content
from generation.content.spire import Family
from generation.spire.model import Ranked, Room, Secret
from generation.words import listed


class RoomLabel(NamedTuple):
    sign: str
    word: str
    """At most six letters, to fit a room on the chart."""
    title: str


KINDS = {
    "bare": RoomLabel(" ", "", "Bare room"),
    "entrance": RoomLabel(" ", "Start", "Entrance"),
    "guardian": RoomLabel("*", "Warden", "Warden's Hall"),
    "arena": RoomLabel("x", "Arena", "Combat Arena"),
    "puzzle": RoomLabel("%", "Puzzle", "Puzzle Chamber"),
    "gauntlet": RoomLabel("^", "Traps", "Trap Gauntlet"),
    "strength": RoomLabel("#", "Force", "Strength Challenge"),
    "treasure": RoomLabel("=", "Vault", "Treasure Vault"),
    "reward": RoomLabel("!", "Reward", "Reward"),
    "sanctuary": RoomLabel("+", "Rest", "Sanctuary"),
    "merchant": RoomLabel("&", "Trader", "Merchant"),
    "lore": RoomLabel('"', "Lore", "Lore Repository"),
    "encounter": RoomLabel(":", "Event", "Spire Encounter"),
    "font": RoomLabel("~", "Font", "Mana Font"),
}
PUZZLE_NAMES: dict[Family, str] = {
    "levers": "Lamps and Levers",
    "gems": "The Gem Lock",
    "procession": "The Procession",
    "conduit": "The Conduit",
    "wards": "The Wards",
    "riddle": "A Riddle",
    "crowns": "Crowns",
}
ENTRANCE_COLOUR = "#9fb4b0"
GUARDIAN_COLOUR = "#ff6fae"
BARE_COLOUR = "#8a8a94"


def kind_of(room: Room) -> RoomLabel:
    return RoomLabel("*", "Boss", "Spire Guardian") if room.rank == "guardian" else KINDS[room.type]


def door_sign(content: Content, room: Room) -> str:
    """One character that tells doors apart without colour."""
    if room.colour:
        return content.spire.doors[room.colour].sign
    return {"entrance": "E", "guardian": "*"}.get(room.type, ".")


def door_colour(content: Content, room: Room) -> str:
    if room.colour:
        return content.spire.doors[room.colour].colour
    return {"entrance": ENTRANCE_COLOUR, "guardian": GUARDIAN_COLOUR}.get(room.type, BARE_COLOUR)


def promise(content: Content, room: Room) -> str:
    if room.colour:
        return content.spire.doors[room.colour].promise
    return f"the {room.rank}, and the way up" if room.rank else "where you came in"


def loot_name(content: Content, item: Ranked) -> str:
    return content.items[item.id].name + (f" {item.plus:+}" if item.plus else "")


def room_contents(content: Content, room: Room) -> str:
    tables, parts = content.spire, []
    monsters = [content.monsters[monster.id].name for monster in room.monsters]
    if room.rank == "warden" and room.feature:
        monsters[0] = f"{tables.wardens[room.feature].title} {monsters[0]}"
    elif room.type == "strength" and room.feature:
        parts.append(tables.obstacles[room.feature].name)
    elif room.type in ("sanctuary", "font", "lore", "encounter") and room.feature:
        parts.append(tables.scenes[room.feature].name)
    parts += [PUZZLE_NAMES[room.puzzle]] if room.puzzle else []
    parts += monsters + [tables.hazards[hazard].name for hazard in room.hazards]
    parts += [tables.boons[boon].name for boon in room.boons]
    parts += [f"a warp to floor {room.warp}"] if room.warp else []
    parts += ["a choice of relics"] * room.holds_relics
    parts += [loot_name(content, item) for item in room.loot]
    return listed(parts + [f"{room.gold} gold"] * (room.gold > 0))


def secret_words(content: Content, secret: Secret) -> str:
    if secret.leads == "reward":
        held = [loot_name(content, item) for item in secret.loot]
        return f"a cache of {listed([*held, f'{secret.gold} gold'])}" if held else "a cache"
    where = "a shortcut to room" if secret.leads == "shortcut" else "a stair to floor"
    return f"{where} {secret.to}"
