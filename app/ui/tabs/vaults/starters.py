"""The valid maps that a new vault begins with."""

from dataclasses import replace

from generation.authored.model import BOSS_SIZE, Piece, Vault
from generation.content.model import Content

ROOM = (
    "####@####",
    "#.......#",
    "#.......#",
    "@.......@",
    "#.......#",
    "#.......#",
    "####@####",
)

_BOSS_ROOMS = (
    "###############",
    "#.............#",
    "#......B......#",
    "#.............#",
    "#.............#",
    "#.............#",
    "#######+#######",
    "#...#.....#...#",
    "#.&.+..^..%.c.#",
    "#...#.....#...#",
    "#######+#######",
    "#####.....#####",
    "#####..<..#####",
    "###############",
)


def with_starter_map(vault: Vault, content: Content) -> Vault:
    """A plain room, or for a boss floor one of everything that such a floor must have."""
    if vault.kind != "boss":
        return replace(vault, rows=ROOM, legend={})
    rows = [row.center(BOSS_SIZE, "#") for row in _BOSS_ROOMS]
    above = (BOSS_SIZE - len(rows)) // 2
    solid = ["#" * BOSS_SIZE] * BOSS_SIZE
    bosses = (m for m in content.monsters.values() if m.boss and "crawl" in m.games)
    boss = next((m.id for m in sorted(bosses, key=lambda m: -m.tier)), None)
    prize = [item.id for item in content.items.values() if "crawl" in item.games][:1]
    return replace(
        vault,
        rows=tuple([*solid[:above], *rows, *solid][:BOSS_SIZE]),
        legend={"B": (Piece("monster", boss),), "c": (Piece("chest", items=tuple(prize)),)},
    )
