"""What the glyphs mean in each kind of file that is laid out like Angband's `vault.txt`."""

from string import ascii_letters

from generation.authored.importers.source_map import (
    CHASM,
    FLOOR,
    MONSTER,
    MONSTER_ON_ITEM,
    RUBBLE,
    SHALLOW_WATER,
    SOFT_WALL,
    STAIRS,
    TREASURE,
    TREE,
    WALL,
    Meaning,
    by_glyph,
)

_DEEPER_MONSTER = Meaning("m", "monsters from deeper levels became the tier's own")
_SECRET_DOOR = Meaning("%")
_RUBBLE = RUBBLE._replace(lost="rubble slows, but no longer blocks the way")
_SHARED = {
    " ": Meaning(" "),
    ".": FLOOR,
    "#": WALL,
    "%": Meaning(SOFT_WALL),
    "^": Meaning("^", "traps that were only sometimes there are always there"),
}

VAULT_GLYPHS = _SHARED | by_glyph(
    {
        ascii_letters: MONSTER,
        "xX": FLOOR,
        "@": WALL,
        "*": Meaning("#", "veins of treasure became wall"),
        ":": _RUBBLE,
        "`": Meaning("~"),
        "/": SHALLOW_WATER,
        ";": TREE,
        "+": _SECRET_DOOR,
        "<>": STAIRS,
        "1": Meaning("m"),
        "260": _DEEPER_MONSTER,
        "489": Meaning(MONSTER_ON_ITEM),
        "357&": Meaning("!"),
        '$]|="!?_-,': TREASURE,
        "~": Meaning("$"),
    }
)
OLDER_VAULT_GLYPHS = VAULT_GLYPHS | by_glyph(
    {"X": WALL, "&@": Meaning("m"), "*": Meaning("!"), ",": Meaning(MONSTER_ON_ITEM)}
)
SIL_GLYPHS = _SHARED | by_glyph(
    {
        ascii_letters + "@": MONSTER,
        "$": Meaning(SOFT_WALL),
        "%": Meaning("#", "veins of quartz became wall"),
        ":": _RUBBLE,
        ",": Meaning(".", "sunlight became floor"),
        ";": Meaning(".", "glyphs of warding became floor"),
        "<>": STAIRS,
        "+": Meaning("+"),
        "s": _SECRET_DOOR,
        "S": Meaning(".", "skeletons became floor"),
        "0": Meaning(".", "forges became floor"),
        "7": CHASM,
        "1234": _DEEPER_MONSTER,
        "*&!": Meaning("!"),
        "~": Meaning("$"),
        "?": Meaning(MONSTER_ON_ITEM),
    }
)

_DOOR_NUMBERS = "123456"
_OPTIONAL = "its optional walls are always built"
_TEMPLATE_GLYPHS = _SHARED | by_glyph(
    {
        _DOOR_NUMBERS: WALL,
        "+": Meaning("+"),
        "x)": Meaning("#", _OPTIONAL),
        "(": Meaning("%", _OPTIONAL),
        "89": Meaning(MONSTER_ON_ITEM),
        "[": TREASURE,
    }
)


def room_template_glyphs(rows: list[str]) -> dict[str, Meaning]:
    """The game makes secret doors of one number, at random, and wall of the rest."""
    numbers = sorted(set("".join(rows)).intersection(_DOOR_NUMBERS))
    note = "of its numbered places for secret doors, the lowest number is always used"
    return _TEMPLATE_GLYPHS | dict.fromkeys(numbers[:1], Meaning("%", note))
