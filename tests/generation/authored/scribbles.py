"""Paints vaults at random, with a taste for the awkward."""

from dataclasses import replace
from random import Random

from generation.authored.model import GLYPHS, Piece, Vault
from generation.authored.validate import crawl_can_deal, validate

LEGEND = {
    "a": (Piece("lever", link="chain"),),
    "p": (Piece("plate", link="chain"),),
    "A": (Piece("door", link="chain", state="sealed"),),
    "k": (Piece("key", link="brass"),),
    "K": (Piece("door", link="brass", state="locked"),),
    "w": (Piece("terrain", "shallow_water"),),
    "v": (Piece("terrain", "chasm"),),
    "H": (Piece("terrain", "barricade"),),
    "b": (Piece("terrain", "bridge"),),
    "0": (Piece("prop", "oil_barrel"),),
    "g": (Piece("gas", "smoke", volume=5),),
    "r": (Piece("monster", terrain="rubble"),),
    "1": (GLYPHS["#"], GLYPHS["."]),
    "2": (GLYPHS["$"], GLYPHS["m"], GLYPHS["~"]),
    "3": (GLYPHS["+"], GLYPHS["="], GLYPHS["%"]),
}
STROKES = ["#", "#", "~", "$", "m", "m", "^", "_", "!", "1", "2", "3", "%", "=", "=", "+", "{", "&"]
STROKES += ["aA", "pA", "kK", "wall", "wall", "@", "w", "v", "H", "r", "b", "b", "0", "g"]


def scribble(seed, tier, content):
    """Start from a bare room, and keep each random stroke that the validator allows."""
    random = Random(seed)
    width, height = (13 if random.random() < 0.5 else random.randint(3, 13) for _ in range(2))
    tiles = {
        (x, y): "." if 0 < x < width - 1 and 0 < y < height - 1 else "#"
        for x in range(width)
        for y in range(height)
    }
    tiles[random.randint(1, width - 2), 0] = "@"
    orient = random.random() < 0.6
    vault = Vault(id=f"scribble{seed}", name="X", tier=tier, rows=(), legend=LEGEND, orient=orient)

    def drawn(tiles):
        rows = ("".join(tiles[x, y] for x in range(width)) for y in range(height))
        return replace(vault, rows=tuple(rows))

    for _ in range(random.choice((10, 40, 90))):
        tried = tiles | _stroke(random, tiles, width, height)
        problems = validate(drawn(tried), content)
        if crawl_can_deal(drawn(tried)) and all(p.level == "warning" for p in problems):
            tiles = tried
    return drawn(tiles)


def _stroke(random, tiles, width, height):
    stroke = random.choice(STROKES)
    x, y = random.randint(1, width - 2), random.randint(1, height - 2)
    if stroke == "@":
        return {random.choice([(x, 0), (x, height - 1), (0, y), (width - 1, y)]): "@"}
    if stroke == "wall":
        across = [(n, y) for n in range(1, width - 1)]
        line = random.choice([across, [(x, n) for n in range(1, height - 1)]])
        return dict.fromkeys(line, "#") | {(x, y): random.choice(".+=%3")}
    inside = [(x, y) for x, y in tiles if 0 < x < width - 1 and 0 < y < height - 1]
    doors = [at for at in inside if tiles[at] in "+="] or inside
    return {random.choice(doors if glyph in "AK" else inside): glyph for glyph in stroke}
