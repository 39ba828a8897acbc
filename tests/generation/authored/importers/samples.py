"""Small source files in each format, and a way to import one."""

import gzip
import struct
from pathlib import Path
from textwrap import dedent

from generation.authored.importers import parse_maps
from generation.content.loader import load_content

FILES = Path(__file__).parent / "files"
CLEAR = (255, 0, 255)

STONE_SOUP = r"""# A comment that ends in a backslash \
{{
function dress(e)
  e.tags("x")
end
NAME: not_a_map
MAP
}}
default-depth: D:6-9

NAME:   toll_booth
TAGS:   no_rotate
MONS:   rat / bat w:3, \
        nothing
KFEAT:  p = alarm trap
SUBST:  a = d, b : x
: if you.absdepth() > 3 then
NSUBST: q = 1:$ / *:.
: else
SUBST:  . = l
: end
veto {{ return false }}
MAP
xxxxxxx
x1.2.ax
x.bqp.x
xxx@xxx
ENDMAP

NAME:   toll_booth
DEPTH:  Zot, !D:1, D:14
MAP
 ...
..T..
 ...
ENDMAP
"""

ANGBAND = """# Two records.

name:Cell: the first
type:Lesser vault
rows:5
columns:7
min-depth:45
D:%%%%%%%
D:%.1#$~%
D:%..+..%
D:%^:#.9%
D:%%%%%%%

name:Well
D: %%%%%
D:%%.`.%
D:%..*.%
D:%%%%%%
"""

PLAIN = """The Pantry
###@###
#.....#
#m#+#.#
#.#$#.#
#######
"""


def xp(*layers, version=(-1,), transparent="_"):
    """A REXPaint file. Each layer is a list of rows, bottom layer first."""
    data = struct.pack(f"<{len(version) + 1}i", *version, len(layers))
    for rows in layers:
        data += struct.pack("<ii", len(rows[0]), len(rows))
        for column in zip(*rows, strict=True):
            for glyph in column:
                paper = CLEAR if glyph == transparent else (0, 0, 0)
                data += struct.pack("<I6B", glyph.encode("cp437")[0], 9, 9, 9, *paper)
    return gzip.compress(data, mtime=0)


REXPAINT = xp(["╔════╗", "║    ║", "║     ", "╚════╝"], ["______", "_g__$_", "______", "______"])


def maps_in(source, tier=None):
    data = dedent(source).encode() if isinstance(source, str) else source
    return parse_maps(data, "sample.dat", load_content(), tier)


def only(source, tier=None):
    (found,) = maps_in(source, tier)
    return found


def rows_of(source, tier=None):
    found = only(source, tier)
    assert found.reason is None
    return list(found.vault.rows)


def sample(name):
    return (FILES / name).read_bytes()


def terrain_at(found, x, y):
    (piece,) = found.vault.meanings[found.vault.rows[y][x]]
    return piece.id if piece.kind == "terrain" else None


def des(grid, *headers):
    return "\n".join(["NAME: trial", *headers, "MAP", dedent(grid).strip("\n"), "ENDMAP", ""])
