"""Writes a `Vault` as TOML that reads back as the same vault."""

import re
import textwrap
import unicodedata
from typing import Any

import tomli_w

from generation.authored.item_pieces import item_details
from generation.authored.maps.details_table import details_table
from generation.authored.model import (
    EMPTY,
    GLYPH_OF_PIECE,
    INSCRIPTION,
    VAULT_FORMAT,
    Options,
    Piece,
    Vault,
)
from generation.authored.wire_pieces import wired_table

SECTIONS = ("things", "rooms", "passages", "recipe")
"""A map's tables, in the order in which they are written."""
_LINE_WIDTH = 96
_LONGEST_ID = 60
_DEVICE_NAMES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")

OPTIONAL: dict[str, Any] = {"notes": "", "weight": 1.0, "orient": True, "dark": False, "tags": ()}
"""The keys that are left out when they hold these values."""

KEY_ORDER = ("name", "tier", "kind", "weight", "orient", "dark", "tags", "notes", "map")


def write_vault(vault: Vault) -> str:
    """The text of a new file. Rock round the edge of the map is not kept."""
    more, vault = map_keys(vault), vault.as_drawn()
    sections = [key for key in SECTIONS if is_section(more.get(key))]
    lines = [f"format = {VAULT_FORMAT}"]
    lines += (f"{key} = {toml_field(vault, key)}" for key in KEY_ORDER if is_written(vault, key))
    lines[-1:-1] = (toml_statement(key, more[key]) for key in more if key not in sections)
    lines += (f"{toml_key(key)} = {toml_value(value)}" for key, value in vault.extra.items())
    if vault.legend:
        lines += ["", "[legend]"]
        lines += (f"{toml_key(g)} = {toml_value(entry_of(o))}" for g, o in vault.legend.items())
    lines += (f"\n{toml_statement(key, more[key])}" for key in sections)
    return "\n".join(lines) + "\n"


def map_keys(vault: Vault) -> dict[str, Any]:
    """The top-level keys that only a map has, with their values."""
    things = {
        f"{x},{y}": entry_of(options, tables=True) for (x, y), options in vault.listed.items()
    }
    return details_table(vault.details) | ({"things": things} if things else {})


def is_section(value: Any) -> bool:
    """Whether it is written under a heading of its own."""
    return isinstance(value, dict) or (isinstance(value, list) and isinstance(value[0], dict))


def toml_statement(key: str, value: Any) -> str:
    """A top-level key and its value, laid out to be read."""
    if isinstance(value, dict):
        return "\n".join([f"[{key}]", *(toml_pair(name, item) for name, item in value.items())])
    if is_section(value):
        return "\n\n".join(toml_statement(f"[{key}]", entry) for entry in value)
    return toml_pair(key, value)


def toml_pair(key: str, value: Any) -> str:
    """A long list is spread over lines."""
    if key in ("hook", "text") and isinstance(value, str):
        return f"{key} = {_toml_notes(value)}"
    line = f"{toml_key(key)} = {toml_value(value)}"
    if len(line) <= _LINE_WIDTH or not isinstance(value, list | tuple):
        return line
    rows = [""]
    for item in map(toml_value, value):
        if rows[-1] and (item.startswith("{") or len(f"  {rows[-1]} {item},") > _LINE_WIDTH):
            rows.append("")
        rows[-1] += f" {item},"
    return "\n".join([f"{toml_key(key)} = [", *(f" {row}" for row in rows), "]"])


def id_for(name: str) -> str:
    """A vault id that is a safe file name on every system, whatever the name holds."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold().replace("'", ""))
    if words[:1] == ["the"] and words[1:]:
        del words[0]
    found = unicodedata.normalize("NFC", "_".join(words))[:_LONGEST_ID].strip("_") or "vault"
    return f"{found}_vault" if _DEVICE_NAMES.fullmatch(found) else found


def field_of(vault: Vault, key: str) -> Any:
    """The vault's value for a top-level TOML key."""
    return vault.rows if key == "map" else getattr(vault, key)


def is_written(vault: Vault, key: str) -> bool:
    """False for an optional key that holds its default."""
    return key not in OPTIONAL or field_of(vault, key) != OPTIONAL[key]


def toml_field(vault: Vault, key: str) -> str:
    if key == "map":
        return _toml_map([row.rstrip() for row in vault.rows])
    if key == "notes":
        return _toml_notes(vault.notes)
    value = field_of(vault, key)
    return toml_value(int(value) if key == "weight" and value == int(value) else value)


def toml_value(value: Any) -> str:
    """Any TOML value, on one line."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{toml_key(key)} = {toml_value(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    return tomli_w.dumps({"k": value}).removeprefix("k = ").removesuffix("\n")


def toml_key(key: str) -> str:
    return key if re.fullmatch("[A-Za-z0-9_-]+", key) else toml_value(key)


def entry_of(options: Options, tables: bool = False) -> str | dict[str, Any]:
    """The reverse of `legend.read_entry`. With `tables`, a built-in thing is spelled out too."""
    if tables and len(options) == 1 and options[0].kind not in ("wall", "floor"):
        return _table(options[0])
    entries = [GLYPH_OF_PIECE.get(piece) or _table(piece) for piece in options]
    return entries[0] if len(entries) == 1 else {"one_of": entries}


def _table(piece: Piece) -> dict[str, Any]:
    table: dict[str, Any]
    match piece.kind:
        case "monster":
            table = {"monster": piece.id or True, "stance": piece.state, "wire": piece.link}
        case "chest":
            contents = list(piece.items) or True
            table = {"chest": contents, "locked": piece.locked, "trapped": piece.trapped}
            table["key"] = piece.link
        case "trader":
            table = {"trader": list(piece.items) or True}
        case "door":
            table = {"door": piece.state, "wire" if piece.state == "sealed" else "lock": piece.link}
        case "plate":
            table = {"plate": piece.link or True, "trap": piece.id}
        case "trap":
            table = {"trap": piece.id or True}
        case "decor":
            plain = piece.id == INSCRIPTION and piece.text
            table = {"decor": None if plain else piece.id, "inscription": piece.text}
        case "gas":
            table = {"gas": piece.id, "volume": piece.volume if piece.volume > 1 else None}
        case "wired":
            table = wired_table(piece)
        case _:
            table = {piece.kind: piece.id or piece.link or piece.state or True}
    return _with_details(piece, {key: value for key, value in table.items() if value})


def _with_details(piece: Piece, table: dict[str, Any]) -> dict[str, Any]:
    if piece.kind == "trap" and piece.state:
        table["hidden"] = False
    if piece.state == EMPTY:
        table["empty"] = True
    own = (
        (key, getattr(piece, key))
        for key in ("name", "health", "drops", "group", "tier", "boss", "dc", "radius")
    )
    table |= {key: value for key, value in own if value is not None}
    table |= item_details(piece)
    if piece.terrain:
        table["terrain"] = piece.terrain
    return table


def _toml_map(rows: list[str]) -> str:
    """Escapes would push a row out of line, so a map that needs them is quoted another way."""
    drawn = "\n".join(rows)
    if '"""' not in drawn and "\\" not in drawn:
        return f'"""\n{drawn}\n"""'
    if "'''" not in drawn:
        return f"'''\n{drawn}\n'''"
    return "[\n" + "".join(f"    {toml_value(row)},\n" for row in rows) + "]"


def _toml_notes(notes: str) -> str:
    if "\n" not in notes and len(f"notes = {toml_value(notes)}") <= _LINE_WIDTH:
        return toml_value(notes)
    wrapper = textwrap.TextWrapper(_LINE_WIDTH, break_long_words=False, break_on_hyphens=False)
    paragraphs = (toml_value(paragraph)[1:-1] for paragraph in notes.split("\n"))
    folded = (p if "  " in p else " \\\n".join(wrapper.wrap(p)) for p in paragraphs)
    return '"""\n' + "\n".join(folded) + '"""'
