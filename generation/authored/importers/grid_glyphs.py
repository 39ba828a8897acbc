"""What the glyphs mean in a grid that has no fixed legend: typed text, or a REXPaint picture.

The vault glyphs mean what they do in a vault. Every other reading is a guess, and is reported.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from generation.authored.importers.source_map import (
    BARREL,
    BARRICADE,
    BRAZIER,
    BRIDGE,
    CHASM,
    DEEP_WATER,
    FLOOR,
    FUNGUS,
    GRASS,
    ICE,
    MIASMA,
    MONSTER,
    OIL,
    POWDER,
    RUBBLE,
    SHALLOW_WATER,
    SMOKE,
    STAIRS,
    TREE,
    WALL,
    WEB,
    Meaning,
    SkippedMap,
    SourceMap,
    by_glyph,
    edge_glyphs,
    skip_unreadable,
    translate,
    unknown_glyph,
)
from generation.authored.importers.working_map import regions
from generation.authored.model import GLYPHS
from generation.model.geometry import Pos, neighbours

Cells = dict[Pos, str]

OUTSIDE = "\0"
"""A blank that is known not to be floor."""
WALLS = "#■⬛-|" + "".join(map(chr, range(0x2500, 0x25A0)))
FLOORS = ".·∙•⋅□⬜"

_NEVER_FLOOR = "~$!m+%@=<>"
_MEANINGS = {glyph: Meaning(glyph) for glyph in GLYPHS} | by_glyph(
    {OUTSIDE: Meaning(" "), WALLS: WALL, FLOORS: FLOOR, "<>": STAIRS, "♣♠": TREE}
)
_MEANINGS |= {
    glyph: meaning._replace(lost=f"{glyph} was read as {name}")
    for glyphs, name, meaning in (
        ("'/", "a door", Meaning("+")),
        ("*?)[]♦", "treasure", Meaning("!")),
        ("~", "lava", Meaning("~")),
        ("≈", "shallow water", SHALLOW_WATER),
        (",:;", "rubble", RUBBLE),
        ('"', "tall grass", GRASS),
    )
    for glyph in glyphs
}
_LEGEND_WORDS = {
    "secret": Meaning("%"),
    "locked": Meaning("="),
    "door|gate": Meaning("+"),
    "entrance|entry|exit|start|player": Meaning("@"),
    "stair|staircase": STAIRS,
    "monster|enemy|enemies|guard|boss": MONSTER,
    "chest": Meaning("$"),
    "treasure|item|loot|gold": Meaning("!"),
    "trap|pit": Meaning("^"),
    "fountain": Meaning("{"),
    "altar|shrine": Meaning("&"),
    "powder|gunpowder|explosive": POWDER,
    "barrel|keg|cask": BARREL,
    "brazier|campfire": BRAZIER,
    "gas|miasma|fume": MIASMA,
    "smoke|fog|mist": SMOKE,
    "oil|grease|tar": OIL,
    "barricade": BARRICADE,
    "bridge": BRIDGE,
    "deep water": DEEP_WATER,
    "water|pool|river": SHALLOW_WATER,
    "lava|magma": Meaning("~"),
    "chasm|abyss": CHASM,
    "ice": ICE,
    "web|cobweb": WEB,
    "grass|plant|bush": GRASS,
    "fungus|mushroom": FUNGUS,
    "rubble|debris": RUBBLE,
    "tree": TREE,
    "floor|corridor|ground|path|empty": FLOOR,
    "wall|rock|pillar|column|statue": WALL,
}
"""The first that a legend's description holds gives the meaning."""


def legend_meaning(description: str) -> Meaning | None:
    """What a line such as `~ = deep water` says that its glyph is."""
    for words, meaning in _LEGEND_WORDS.items():
        if re.search(rf"\b({words})(e?s)?\b", description, re.IGNORECASE):
            return meaning
    return None


def words_in(text: str, shortest: int = 4) -> list[str]:
    """The runs of letters that read as words, and not as a line of monsters or of wall."""
    return [
        word
        for word in re.findall(rf"[^\W\d_]{{{shortest},}}", text)
        if (re.search("[aeiouy]", word, re.IGNORECASE) or not word.isascii())
        and word[1:] in (word[1:].lower(), word[1:].upper())
        and len(set(word.casefold())) > max(2, len(word) / 4)
    ]


def is_drawing(rows: list[str], legend: Mapping[str, Meaning]) -> bool:
    """Whether these rows are mostly wall and floor, and have the shape of a map."""
    sample = [row[:300].rstrip() for row in rows[:300]]
    trimmed = [row.strip() for row in sample]
    if len(sample) < 3 or sum(len(row) >= 3 for row in trimmed) < 0.6 * len(sample):
        return False
    guessed = _guess_wall_and_floor(sample) | dict(legend)
    walls = WALLS + "+" + "".join(glyph for glyph in guessed if guessed[glyph].tile == "#")
    drawn, edge = "".join("".join(sample).split()), edge_glyphs(sample)
    inside = "".join(row[1:-1] for row in trimmed[1:-1])
    known = sum(glyph in walls + FLOORS + "~" or glyph in guessed for glyph in drawn) / len(drawn)
    if not inside.strip(walls) or len(set(drawn)) < (1 if drawn[0] in walls else 2):
        return False
    if sum(glyph in walls for glyph in edge) > 0.6 * len(edge):
        return known >= (0.8 if drawn.isalnum() else 0.5)
    # With no wall round it, only an even block of mostly floor can be told from other text.
    is_even = len(set(map(len, sample))) == 1 or " " not in "".join(trimmed)
    floor = sum(glyph in FLOORS or glyph in guessed for glyph in drawn) / len(drawn)
    return is_even and known >= 0.5 and floor >= 0.2


def read_grid(
    name: str, rows: list[str], origin: str, legend: Mapping[str, Meaning]
) -> SourceMap | SkippedMap:
    """`legend` holds what the file itself says of its glyphs, which overrides every guess."""
    if skipped := skip_unreadable(name, rows):
        return skipped
    for number, row in enumerate(rows, 1):
        if word := next((w for w in words_in(row) if not legend.keys() >= set(w)), None):
            reason = f'row {number} holds the word "{word[:20]}"; if it is a map, remove its labels'
            return SkippedMap(name, reason, damaged=True)
    cells = _cells(rows)
    width = max(x for x, _ in cells) + 1
    meanings = _MEANINGS | _guess_wall_and_floor(rows)
    if _has_hash_corridors(cells):
        meanings["#"] = Meaning(".", "# was read as corridor, as the walls are lines")
    meanings |= legend
    by_place = dict.fromkeys(_wall_joints(cells), WALL)
    floors = {glyph for glyph, meaning in meanings.items() if meaning.tile == "."} - set("<>")
    blanks = _enclosed_blanks(cells) if floors & set(cells.values()) else _inner_blanks(cells)
    by_place |= dict.fromkeys(blanks, Meaning(".", "blanks between walls were read as floor"))

    def meaning(at: Pos) -> Meaning:
        glyph = cells.get(at, " ")
        return by_place.get(at) or meanings.get(glyph) or _guess(glyph)

    tiles, lost = translate((meaning((x, y)) for x in range(width)) for y in range(len(rows)))
    return SourceMap(name, tiles, origin, lost)


def _cells(rows: list[str]) -> Cells:
    return {(x, y): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row.rstrip())}


def _guess(glyph: str) -> Meaning:
    if glyph.isalpha():
        return Meaning("m", f"the letter {glyph} was read as a monster")
    return unknown_glyph(glyph)


def _guess_wall_and_floor(rows: list[str]) -> dict[str, Meaning]:
    """Other glyphs for `#` and `.`: what most of the edge is made of, and most of the inside."""
    drawn = [trimmed for row in rows if (trimmed := row.strip(f" {OUTSIDE}"))]
    if len(drawn) < 3:
        return {}
    edge = Counter(edge_glyphs(drawn))
    ((wall, count),) = edge.most_common(1)
    if count <= 0.6 * edge.total() or not (wall.isalnum() or wall in WALLS + "*%"):
        return {}
    guesses = {} if wall in WALLS else {wall: Meaning("#", f"{wall} was read as wall")}
    inside = Counter("".join(row[1:-1] for row in drawn[1:-1]).replace(wall, ""))
    if inside and inside.keys().isdisjoint(FLOORS):
        ((floor, count),) = inside.most_common(1)
        may_be_floor = floor not in WALLS + _NEVER_FLOOR + " " + OUTSIDE or floor in "-░"
        if may_be_floor and count >= inside.total() / 2 and wall != "|":
            guesses[floor] = Meaning(".", f"{floor} was read as floor")
    return guesses


def _has_hash_corridors(cells: Cells) -> bool:
    """As in Rogue and NetHack: rooms are walled with lines, and `#` runs through the blank."""
    beside_floor = Counter(
        cells.get(near) for at, glyph in cells.items() if glyph in FLOORS for near in neighbours(at)
    )
    lines = sum(beside_floor[glyph] for glyph in WALLS if glyph != "#")
    return lines > 4 * beside_floor["#"] and all(
        any(cells.get(near, " ") == " " for near in neighbours(at))
        for at, glyph in cells.items()
        if glyph == "#"
    )


def _wall_joints(cells: Cells) -> Iterator[Pos]:
    """Each `+` at which lines of wall meet or end, as in `+--+`. Any other is a door."""
    for at, glyph in cells.items():
        if glyph == "+":
            north, east, south, west = (cells.get(near, " ") for near in neighbours(at))
            down, across = "|" in (north, south), "-" in (east, west)
            in_line = {north, south} if down else {east, west}
            if (down and across) or ((down or across) and " " in in_line):
                yield at


def _inner_blanks(cells: Cells) -> Iterator[Pos]:
    """The blanks that have something drawn on both sides, across or down."""
    width, height = (max(axis) + 1 for axis in zip(*cells, strict=True))
    rows = [[(x, y) for x in range(width)] for y in range(height)]
    for line in (*rows, *zip(*rows, strict=True)):
        drawn = [n for n, at in enumerate(line) if cells.get(at, " ") not in (" ", OUTSIDE)]
        if drawn:
            yield from (at for at in line[drawn[0] : drawn[-1]] if cells.get(at, " ") == " ")


def _enclosed_blanks(cells: Cells) -> Iterator[Pos]:
    """The blanks that are inside the map, with no wall between them and its floor."""
    for blanks in regions(at for at, glyph in cells.items() if glyph == " "):
        around = {cells.get(near, OUTSIDE) for at in blanks for near in neighbours(at)}
        if OUTSIDE not in around and not around.isdisjoint(FLOORS) and around & set(WALLS):
            yield from blanks
