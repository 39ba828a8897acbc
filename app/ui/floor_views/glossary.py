"""What each game's metrics and parameters mean, in a few words."""

from typing import Any

from generation.generator import Generator

_TILE_METRICS = {
    "rooms": "Rooms, less closets.",
    "corridors": "Corridors between rooms.",
    "loops": "Corridors beyond those needed to join the rooms.",
    "area": "Tiles of ground.",
    "walk": "Steps from the entry to the furthest room.",
    "seals": "Doors that levers or plates open.",
    "secrets": "Secret walls.",
    "chests": "Chests, locked or not.",
    "monsters": "Monsters, wherever they stand.",
    "worth": "The price of all the loot, in gold.",
    "usable_terrain": "The percentage of plain rooms with terrain, a prop or gas to use.",
    "props": "Barrels and braziers.",
    "gas": "Pockets of gas.",
    "dark": "Dark rooms.",
    "mood": "1 if the floor has a mood, such as flooded.",
}

METRICS = {
    "crawl": {
        **_TILE_METRICS,
        "vaults": "Rooms that are authored vaults.",
        "turns": "Corridors with a bend.",
        "doors": "Doors of every kind.",
        "locks": "Doors that need a key.",
        "pits": "Pits, hidden or not.",
        "traps": "Traps and trapped plates.",
        "traders": "Traders with wares to sell.",
        "wanderers": "Monsters that begin in a corridor.",
        "stragglers": "Monsters of the tier before.",
        "grouped": "Monsters that belong to a group.",
        "bosses": "Bosses, in a lair or on the last floor.",
        "uniques": "Named monsters, each of which comes once in a run.",
        "danger": "The sum of the monsters' levels.",
    },
    "spire": {
        "rooms": "Rooms, from the entrance to the guardian's.",
        "links": "Two-way teleporters.",
        "branches": "Branches off the main path.",
        "loops": "Links beyond those needed to join the rooms.",
        "dead_ends": "Rooms with one door.",
        "shortest": "Rooms to cross on the shortest way to the guardian.",
        "doors": "Doors out of the entrance.",
        "loyalty": "The percentage of challenges that keep their branch's colour.",
        "refuge": "1 if a white room lies beside the guardian's.",
        "secrets": "Secret exits.",
        "monsters": "Monsters in all the rooms.",
        "coins": "The gold in all the rooms.",
        "arenas": "Rooms with a fight.",
        "puzzles": "Rooms with a puzzle.",
        "vaults": "Treasure rooms.",
        "encounters": "Rooms with an event.",
        "fonts": "Rooms with a font.",
        **{metal: f"Rooms behind {metal} doors." for metal in ("copper", "silver", "gold")},
    },
    "realm": {
        **_TILE_METRICS,
        "land": "Tiles that can be walked on.",
        "road": "Tiles of road.",
        "bridges": "Tiles of bridge.",
        "entrances": "Ways into dungeons.",
        "nearest": "Steps from town to the nearest dungeon.",
        "furthest": "Steps from town to the furthest dungeon.",
        "camps": "Camps of monsters in the open.",
        "difficulty": "How hard the dungeon is meant to be.",
        "traps": "Traps, hidden or not.",
        "collapsing": "Tiles that give way.",
        "switches": "Levers and plates.",
    },
}
METRICS["dungeon"] = METRICS["crawl"]

PARAMETERS = {
    "crawl": {
        "room_size": "Tiles added to each side of a plain room, where there is space.",
        "loops": "Corridors to try for, beyond those that join the rooms. Only so many fit.",
        "crowding": "Monsters in plain rooms, as a percentage of the usual.",
        "riches": "Loose loot in plain rooms, as a percentage of the usual.",
        "locks": "The percent chance that a spare dead end is locked.",
        "mechanisms": "The percent chance that a spare dead end gets a sealed door.",
        "shortcuts": "The percent chance of trying for a secret shortcut.",
        "wanderers": "The percent chance of a monster in each corridor.",
        "uniques": "The percent chance of a unique on a floor with no lair, from floor 2.",
        "stragglers": "How often a monster is of the tier before; most on a tier's first floor.",
    },
    "spire": {
        "fewest_rooms": "The size of the smallest floor.",
        "most_rooms": "The size of the largest floor.",
        "loops": "The percent chance that a branch joins another at its far end.",
        "crossings": "The most further links between branches.",
        "loyalty": "The percent chance that a room keeps its branch's colour.",
        "refuge": "The percent chance of a white room beside a warden.",
        "secrets": "The percent chance of a secret exit.",
        "crowding": "The percent chance of one more monster in an arena.",
    },
    "realm": {
        "room_size": "Tiles added to each side of a dungeon's rooms.",
        "loops": "Loops added to those that a dungeon's template asks for, where they fit.",
        "crowding": "Monsters added to each group in a dungeon.",
        "rematch": "Hundredths of difficulty that a dungeon gains each time it respawns.",
        "rematches": "How many respawns make a dungeon harder.",
        "level": "The hero's level on first entering a dungeon.",
        "generation": "How often a dungeon has respawned.",
    },
}


def metric_meaning(generator: Generator[Any], name: str) -> str:
    return generator.metric_meanings.get(name) or METRICS.get(generator.game, {}).get(name, "")


def parameter_meaning(game: str, name: str) -> str:
    return PARAMETERS.get(game, {}).get(name, "")
