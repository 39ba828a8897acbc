"""A stand-in for the Crawl's generator, whose floors and traces are written out here.

Every floor has one plan, and a reroll only moves its loot. So tests and snapshots that use it do
not change when the real generator does.
"""

from msgspec.structs import replace

from generation.generator import Generator
from generation.model import things as t
from generation.model.floor import Corridor, Floor, Room
from generation.model.geometry import Box, line
from generation.model.terrain import TerrainMap
from generation.pipeline.trace import Step

SIDE = 30
THEMES = ("catacombs", "mines", "sanctum", "abyss")
ROOMS = (
    Room(Box(2, 2, 7, 5), Box(0, 0, 14, 10), None),
    Room(Box(17, 2, 9, 6), Box(14, 0, 16, 10), None),
    Room(Box(3, 12, 8, 6), Box(0, 10, 14, 10), None),
    Room(Box(17, 12, 7, 7), Box(14, 10, 16, 10), "ossuary"),
    Room(Box(2, 23, 6, 4), Box(0, 20, 14, 10), None),
    Room(Box(16, 23, 10, 5), Box(14, 20, 16, 10), None),
)
CORRIDORS = tuple(
    Corridor(rooms, tuple(line(start, end)))
    for rooms, start, end in [
        ((0, 1), (9, 4), (16, 4)),
        ((0, 2), (5, 7), (5, 11)),
        ((1, 3), (20, 8), (20, 11)),
        ((2, 3), (11, 15), (16, 15)),
        ((2, 4), (4, 18), (4, 22)),
        ((3, 5), (20, 19), (20, 22)),
    ]
)
ENTRY, EXIT, POOL = (3, 3), (24, 26), ((19, 14), (20, 14), (21, 14))
MONSTER = t.Monster((8, 14), "skeleton", 1, False)
THINGS = {
    "locks": [t.Door((9, 4), "closed"), t.Door((20, 22), "locked", "iron"), t.Key((24, 3), "iron")],
    "secrets": [t.Secret((4, 18), 12), t.Pit((13, 15), True)],
    "monsters": [
        MONSTER,
        t.Monster((22, 5), "rat", 1, False),
        t.Monster((18, 25), "rat", 1, False),
    ],
    "loot": [t.Chest((2, 26), False, True, 1, ("dagger",)), t.Loot((7, 2), "dagger", 1)],
    "decor": [t.Fountain((10, 12)), t.Shrine((23, 18))],
}


class FixedGenerator(Generator):
    game = "crawl"
    stages = ("partition", "rooms", "corridors", "stairs", *THINGS)
    rules = {"walled": "The edge is all wall.", "keys": "Each key comes before its lock."}  # noqa: RUF012

    def depths(self, seed):
        return range(1, 13)

    def stages_of(self, depth):
        return () if depth == 12 else self.stages

    def build(self, seed, depth, trace):
        steps = _steps(seed, depth, self.sources.content.crawl.riches)
        if trace is not None:
            trace.steps += steps
        return steps[-1].frame

    def check(self, floor):
        return {name: [] for name in self.rules}

    def metrics(self, floor):
        number = sum(map(ord, floor.seed)) + floor.depth
        return {"rooms": len(floor.rooms), "walk": 40 + number % 9, "monsters": 2 + number % 4}

    def census(self, floor):
        return {"vault": ["ossuary"] * (floor.depth % 2), "monster": ["skeleton", "rat"]}

    def text(self, floor):
        return "\n".join(floor.rows)


def _steps(seed, depth, riches):
    tier = (depth + 2) // 3
    blank = Floor(
        seed=str(seed),
        depth=depth,
        tier=tier,
        theme=THEMES[tier - 1],
        rows=("#" * SIDE,),
        entry=ENTRY,
    )
    glyphs, parts, steps = {}, {"rooms": (), "corridors": (), "things": ()}, []

    def record(stage, text, tiles, glyph=None, *, failed=False, boxes=(), **added):
        glyphs.update(dict.fromkeys(tiles, glyph) if glyph else {})
        parts.update({name: (*parts[name], part) for name, part in added.items()})
        rows = tuple("".join(glyphs.get((x, y), "#") for x in range(SIDE)) for y in range(SIDE))
        frame = replace(blank, rows=rows, terrain=TerrainMap.from_plain_rows(rows), **parts)
        marks = {"tiles": tuple(tiles), "boxes": boxes, "failed": failed, "undone": failed}
        steps.append(Step(stage=stage, attempt=1, text=text, frame=frame, **marks))

    record("partition", "Began with solid rock.", list(Box(0, 0, SIDE, SIDE).tiles()))
    record("partition", "Gave up: the cells are too narrow.", (), failed=True)
    record("partition", "Cut the grid into six cells.", (), boxes=tuple(r.leaf for r in ROOMS))
    for index, room in enumerate(ROOMS):
        text = f"Dug room {index}, which is {room.box.width} wide and {room.box.height} high."
        record("rooms", text, list(room.box.tiles()), ".", rooms=room)
    record("rooms", "Poured a pool.", POOL, "~")
    for way in CORRIDORS:
        record(
            "corridors", "Joined rooms {} and {}.".format(*way.rooms), way.path, ".", corridors=way
        )
    record("stairs", "Put the way up in room 0.", [ENTRY], "<")
    record("stairs", "Put the way down in room 5.", [EXIT], ">")
    for stage, things in THINGS.items():
        for thing in things if stage != "loot" or riches >= 100 else ():
            shift = len(seed.rerolls_on(depth)) if stage == "loot" else 0
            moved = replace(thing, at=(thing.at[0] + shift, thing.at[1]))
            record(stage, f"Placed a {thing.kind}.", [moved.at], things=moved)
    return steps
