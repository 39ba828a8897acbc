"""The symbol for each thing on a floor. A door is drawn for a passage that runs north."""

from functools import partial

from generation.content.scenery import DecorDef, PropDef
from generation.export.picture.primitives import (
    INK,
    WHITE,
    Circle,
    Colour,
    Shapes,
    centred,
    mix,
    star,
)
from generation.export.picture.symbol_parts import (
    GOLD,
    GREEN,
    RED,
    STEEL,
    VIOLET,
    WATER,
    WOOD,
    Symbol,
    block,
    dot,
    lines,
    solid,
)
from generation.model.terrain import STAIRS_DOWN_ID, STAIRS_UP_ID

STAIRS_SYMBOLS = {STAIRS_UP_ID: "Stairs up", STAIRS_DOWN_ID: "Stairs down"}
"""The names in `SYMBOLS` of the two terrains that are drawn as symbols."""

_FLAME, _FLAME_EDGE = "#f29a4a", "#b8431c"
_JAMBS = lines("-5,0 -3.4,0; 3.4,0 5,0", width=1.3)
_BARREL = "-2.2,-3.8 2.2,-3.8 3.2,-1.5 3.2,1.5 2.2,3.8 -2.2,3.8 -3.2,1.5 -3.2,-1.5"
_HOOPS = "-2.8,-2.4 2.8,-2.4; -2.8,2.4 2.8,2.4"
_PUFFS = ((-0.2, 0.12, 0.16), (0.18, 0.16, 0.12), (0.04, -0.16, 0.2))
_CHEST: Symbol = [
    solid("-3.5,2.6 -3.5,-1.2 -2.4,-2.6 2.4,-2.6 3.5,-1.2 3.5,2.6", WOOD),
    lines("-3.5,-0.3 3.5,-0.3; -2,-2.6 -2,2.6; 2,-2.6 2,2.6", width=0.35),
]
_PIT_SIDES = "-3.4,-3.4 -1.7,-1.7; 3.4,-3.4 1.7,-1.7; 3.4,3.4 1.7,1.7; -3.4,3.4 -1.7,1.7"

SYMBOLS: dict[str, Symbol] = {
    "Stairs up": [
        block(8.6, 8.6, WHITE),
        lines(
            "-4.3,-2.6 4.3,-2.6; -4.3,-0.9 4.3,-0.9; -4.3,0.9 4.3,0.9; -4.3,2.6 4.3,2.6", INK, 0.3
        ),
        solid("0,-3.2 2.8,0.2 1,0.2 1,3.2 -1,3.2 -1,0.2 -2.8,0.2", GREEN),
    ],
    "Stairs down": [
        block(8.6, 8.6, WHITE),
        lines("-3.3,-3 3.3,-3; -2.6,-1.5 2.6,-1.5; -1.9,0 1.9,0; -1.2,1.5 1.2,1.5", width=0.8),
        lines("-0.4,3 0.4,3", width=0.8),
    ],
    "Door": [_JAMBS, block(6.8, 3, WHITE)],
    "Open door": [_JAMBS, solid("-3.4,0 1.2,-4.2 2.1,-3.2 -2.5,1", WHITE)],
    "Locked door": [_JAMBS, block(6.8, 3.6, INK), dot(0, 0, 1, GOLD)],
    "Sealed door": [_JAMBS, block(6.8, 3, STEEL), *(dot(x, 0, 0.6, INK) for x in (-2, 0, 2))],
    "Secret door": [
        lines("-5,0 5,0", width=1.3),
        dot(0, 0, 3.2, WHITE, VIOLET),
        centred((0, 0), "S", 0.55, VIOLET),
    ],
    "Key": [
        lines("-1,0 3.6,0; 3.4,0 3.4,1.8; 1.8,0 1.8,1.5", width=1.3),
        lines("-1,0 3.6,0; 3.4,0 3.4,1.8; 1.8,0 1.8,1.5", GOLD, 0.55),
        dot(-2.2, 0, 1.8, GOLD, INK),
        dot(-2.2, 0, 0.6, INK),
    ],
    "Lever": [
        lines("0,2 2,-2.2", width=0.7),
        solid("-3,3.2 -2,1.2 2,1.2 3,3.2", STEEL),
        dot(2.1, -2.4, 1.15, RED, INK),
    ],
    "Door plate": [block(6.4, 6.4, STEEL), dot(0, 0, 1.6, WHITE, INK)],
    "Pit": [block(6.8, 6.8, "#d9d4cc"), lines(_PIT_SIDES, width=0.35), block(3.4, 3.4, INK)],
    "Hidden pit": [
        block(6.8, 6.8, WHITE, RED),
        lines(_PIT_SIDES, RED, 0.35),
        block(3.4, 3.4, RED, RED),
    ],
    "Trapped plate": [
        block(6.4, 6.4, WHITE, RED),
        lines("-1.7,-1.7 1.7,1.7; 1.7,-1.7 -1.7,1.7", RED, 0.7),
    ],
    "Trap": [
        solid("0,-3.6 3.9,3.1 -3.9,3.1", WHITE, RED, 0.6),
        lines("0,-1.2 0,0.7", RED, 0.7),
        dot(0, 1.9, 0.45, RED),
    ],
    "Collapsing floor": [
        lines("-4,-3 -1.5,-1.5 0,0.4 2,-0.6 4,-2.8; 0,0.4 -0.6,2 0.8,4; -1.5,-1.5 -0.6,-4", RED),
        lines("-0.6,2 -3.6,2.6; 2,-0.6 3.6,1.8", RED, 0.35),
    ],
    "Chest": [*_CHEST, dot(0, -0.2, 0.8, GOLD, INK)],
    "Treasure": [
        solid("-1.7,-2 1.7,-2 2.9,-0.5 0,2.8 -2.9,-0.5", GOLD),
        lines("-2.9,-0.5 2.9,-0.5; -0.6,-2 -1.1,-0.5 0,2.8 1.1,-0.5 0.6,-2", width=0.22),
    ],
    "Fountain": [dot(0, 0, 4, WHITE, INK), dot(0, 0, 2.9, WATER, INK), dot(0, 0, 0.9, WHITE, INK)],
    "Shrine": [dot(0, 0, 4, VIOLET, INK), Shapes([star(4, 0.34, 0.11)], GOLD)],
    "Rest point": [
        lines("-3,3.4 3,1.8; -3,1.8 3,3.4", mix(WOOD, INK, 0.5), 1),
        solid("0.2,-3.8 2.2,-0.6 1.8,1 0,1.9 -1.8,1 -2.2,-1.4 -0.9,-0.6", _FLAME, _FLAME_EDGE),
    ],
    "Trader": [
        dot(0, 1, 2.9, GREEN, INK),
        solid("-1.8,-3.7 1.8,-3.7 0.8,-1.7 -0.8,-1.7", GREEN),
        dot(0, 1, 1.2, GOLD, INK),
    ],
    "Monster": [dot(0, 0, 3.8, RED, INK)],
    "Boss": [Shapes([star(10, 0.6, 0.42)], mix(RED, INK, 0.35), INK, 0.04)],
    "Decor": [
        dot(-1.8, 1.2, 1.2, STEEL, INK),
        dot(1.6, 1.8, 0.8, STEEL, INK),
        dot(0.6, -1.4, 1, STEEL, INK),
    ],
    "Prop": [solid(_BARREL, WOOD), lines(_HOOPS, width=0.35)],
    "Gas": [Circle((x, y), r, mix(GREEN, WHITE, 0.6), GREEN, 0.04) for x, y, r in _PUFFS],
}
"""In the order of the key."""

ROOM_SYMBOLS: dict[str, Symbol] = {
    "entrance": SYMBOLS["Stairs up"],
    "guardian": [
        solid("-4,3 -4.4,-3 -2,-0.4 0,-3.8 2,-0.4 4.4,-3 4,3", GOLD),
        dot(0, 1.2, 0.9, RED),
    ],
    "arena": [
        solid("-2.2,1.2 2.8,-3.8 4,-4 3.8,-2.8 -1.2,2.2", STEEL),
        solid("2.2,1.2 -2.8,-3.8 -4,-4 -3.8,-2.8 1.2,2.2", STEEL),
        lines("-3,0.4 -0.4,3; -1.7,1.7 -3.6,3.6; 3,0.4 0.4,3; 1.7,1.7 3.6,3.6", width=0.8),
    ],
    "puzzle": [block(7.4, 7.4, WATER), centred((0, 0), "?", 0.62)],
    "gauntlet": SYMBOLS["Trap"],
    "strength": [dot(0, -2.3, 1.5, None, INK), solid("-2.4,-1.4 2.4,-1.4 3.8,3.5 -3.8,3.5", STEEL)],
    "treasure": SYMBOLS["Chest"],
    "reward": SYMBOLS["Treasure"],
    "sanctuary": SYMBOLS["Rest point"],
    "merchant": SYMBOLS["Trader"],
    "lore": [
        solid("0,-2 -4,-3 -4,2.2 0,3.2; 0,-2 4,-3 4,2.2 0,3.2", WHITE),
        lines("-3,-1.2 -1,-0.7; -3,0.6 -1,1.1; 3,-1.2 1,-0.7; 3,0.6 1,1.1", width=0.3),
    ],
    "encounter": SYMBOLS["Shrine"],
    "font": SYMBOLS["Fountain"],
}
"""The Spire's symbols, by the type of room."""


def monster_symbol(letters: str, boss: bool) -> Symbol:
    size = 0.48 if len(letters) == 1 else 0.38
    return [*SYMBOLS["Boss" if boss else "Monster"], centred((0, 0), letters, size, WHITE)]


def letter_badge(letter: str) -> Symbol:
    """The letter that pairs a door with what opens it."""
    return [
        dot(4, -4, 2.1, GOLD, INK),
        centred((0.4, -0.4), letter, 0.3 if len(letter) == 1 else 0.22),
    ]


def prop_symbol(prop: PropDef, letters: str) -> Symbol:
    """A bowl of fire if its character in a terminal looks like one, or else a lettered barrel."""
    if prop.glyph in "YV":
        return [
            solid("0.2,-4.2 1.8,-1.8 1.6,-0.4 -1.6,-0.4 -2,-2.4 -0.8,-1.8", _FLAME, _FLAME_EDGE),
            lines("-1,1.4 -2.4,4; 1,1.4 2.4,4; 0,1.4 0,3.6", width=0.45),
            solid("-3.2,-0.6 3.2,-0.6 1.8,1.6 -1.8,1.6", STEEL),
        ]
    barrel = solid(_BARREL, mix(prop.colour, WHITE, 0.35))
    return [barrel, lines(_HOOPS, width=0.35), centred((0, 0), letters, 0.4 / len(letters) ** 0.4)]


def decor_symbol(decor: DecorDef) -> Symbol:
    """A drawing that resembles the decor's character in a terminal."""
    drawn = _decor(mix(decor.colour, WHITE, 0.45), mix(decor.colour, INK, 0.5))
    return drawn.get(decor.symbol or "") or drawn.get(decor.glyph) or drawn[":"]


def _decor(fill: Colour, ink: Colour) -> dict[str, Symbol]:
    thin = 0.3
    shape = partial(solid, fill=fill, ink=ink, width=thin)
    return {
        ":": [
            shape("-3,1 -1.8,-0.2 -0.4,0.8 -1,2.4 -2.6,2.4; 0,-2.6 1.8,-2.4 2,-0.8 0.2,-0.8"),
            shape("1.4,1.2 2.8,1 2.6,2.4 1.4,2.2"),
        ],
        ",": [
            lines("-2.8,-1.4 -0.6,-2.2; 0.8,-0.8 2.6,0.6; -2,1 -0.4,2.4; 1.4,2.4 2,2.2", ink, 0.55)
        ],
        "-": [shape("-3.4,1.2 2.8,-2.4 3.4,-1.2 -2.8,2.4")],
        '"': [
            lines("-1.5,0 -1.5,2.4; 1.8,1 1.8,2.6", ink),
            shape("-3.3,0 -2.5,-1.7 -0.5,-1.7 0.3,0; 0.5,1.2 1.1,0 2.5,0 3.1,1.2"),
        ],
        "'": [shape("-0.8,-0.6 0.8,-0.6 0.8,2.6 -0.8,2.6; 0,-3.2 0.7,-1.8 0,-1.2 -0.7,-1.8")],
        "`": [Shapes([star(4, 0.24, 0.07)], fill, ink, thin / 10)],
        "°": [
            shape("-2,-1 -1,-2.3 1,-2.3 2,-1 1.8,0.8 1,1.1 1,2.2 -1,2.2 -1,1.1 -1.8,0.8"),
            dot(-0.8, -0.3, 0.5, ink),
            dot(0.8, -0.3, 0.5, ink),
        ],
        "◦": [shape("-3.2,0 -2,-1.6 0,-1.2 1.8,-2 3.2,-0.4 2.2,1.5 0,1.2 -2,1.9")],
        "¤": [
            Shapes([star(6, 0.27, 0.19)], fill, ink, 0.025),
            lines("0,-3.4 0,3.4; -2.9,-1.7 2.9,1.7; 2.9,-1.7 -2.9,1.7", ink, 0.25),
        ],
        "◇": [shape("0,-3 3,0 0,3 -3,0"), dot(0, 0, 0.8, ink)],
        "╪": [
            lines("-5,-1.5 5,-1.5; -5,1.5 5,1.5; -2.5,-2.6 -2.5,2.6; 2.5,-2.6 2.5,2.6", ink, 0.4)
        ],
        "░": [block(8, 8, fill, None), lines("0,-2 2,0 0,2 -2,0 0,-2", ink, 0.25)],
        "≡": [
            solid("-2.4,-2 1.4,-2.8 2.4,2 -1.4,2.8", WHITE, ink, thin),
            lines("-1.2,-0.9 0.9,-1.3; -0.8,0.9 1.3,0.5", ink, 0.25),
        ],
        "¶": [block(6, 4.6, fill, ink), lines("-1.8,-0.9 1.8,-0.9; -1.8,0.9 0.6,0.9", ink, 0.4)],
    }
