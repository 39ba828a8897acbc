"""The key to the map, for a page of help."""

from collections.abc import Sequence

from textual.content import Content

from app.ui.board.chain_display import HARMLESS
from app.ui.board.panels import icon
from app.ui.board.scene import DANGER
from app.ui.look import Look
from app.ui.map.air import DARK_FLOOR, cloud_sprite, has_shades
from app.ui.map.cell import Sprite
from app.ui.map.sprites import ART, ITEMS, art, boss_sprite, item_sprite, prop_sprite
from app.ui.map.tileset import terrain_sprite
from app.ui.text import fit, line, lines, plain
from generation.content.loader import load_content
from generation.content.model import Content as Tables
from generation.model.terrain import FLOOR_ID, STAIRS_UP_ID, WALL_ID

_NOT_IN_CRAWL = ("secret", "chasm", "collapsing", "rest", "rest.used")
_OBVIOUS = (WALL_ID, FLOOR_ID, STAIRS_UP_ID)


def map_key(look: Look, tables: Tables | None = None) -> Content:
    """It lists the terrain, clouds and props of `tables`, or else the shipped ones."""
    tables = tables or load_content()
    terrains = tables.terrain.values()
    entries = [
        (Sprite("gz", "#90c070"), "asleep"),
        (Sprite("g?", "#90c070"), "has not seen you"),
        (Sprite("g ", "#90c070"), "hunting you"),
        (Sprite("g!", "#90c070"), "readying an attack"),
        (Sprite("g~", "#90c070"), "helpless"),
        (Sprite("g<", "#90c070"), "fleeing"),
        (Sprite("g+", "#90c070"), "on your side"),
        (Sprite("g|", "#90c070"), "shielding another"),
        (boss_sprite("G", "#ffe0a0", look), "a boss"),
        (Sprite("·×", DANGER), "struck next turn"),
        (Sprite("·2", DANGER), "struck in 2 turns"),
        (Sprite(f"·{HARMLESS}", "#b8e8ff"), "would change"),
        *[(Sprite(DARK_FLOOR, "#85858f"), "unlit floor")] * (not has_shades(look)),
        *((terrain_sprite(t, look), t.name.lower()) for t in terrains if t.id not in _OBVIOUS),
        *((cloud_sprite(cloud, look), cloud.name) for cloud in tables.clouds.values()),
        *((prop_sprite(prop, look), prop.name) for prop in tables.props.values()),
        *((art(name, look), ART[name].name) for name in ART if name not in _NOT_IN_CRAWL),
        *((item_sprite(kind), kind) for kind in ITEMS if kind not in ("helm", "boots")),
    ]
    return legend(entries, look)


def legend(entries: Sequence[tuple[Sprite, str]], look: Look) -> Content:
    cells = [line(icon(sprite, look), " ", fit(name, 20)) for sprite, name in entries]
    rows = (line(*cells[n : n + 3]) for n in range(0, len(cells), 3))
    return lines(plain("The map", "bold $primary"), *rows)
