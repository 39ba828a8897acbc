"""Edits a vault or map file in place, keeping its comments, layout, line ends and encoding."""

import re
import unicodedata
from collections.abc import Iterator, MutableMapping, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomli
import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, InlineTable, Item, Table

from generation.authored.legend import entry_keys
from generation.authored.model import MAP_KIND, Vault
from generation.authored.reader import parse_vault
from generation.authored.writer import (
    KEY_ORDER,
    SECTIONS,
    entry_of,
    field_of,
    is_written,
    map_keys,
    toml_field,
    toml_pair,
    toml_statement,
    toml_value,
    write_vault,
)
from generation.textfile import Decoded, decode

Toml = MutableMapping[str, Any]

_LINE_END = re.compile(r"(\r\n|\r|\n)")


def edited_file(data: bytes, vault: Vault) -> bytes:
    """A file that reads as `vault`, in the encoding of `data`."""
    original = decode(data)
    text = edited_text(original.text, vault)
    return data if text == original.text else _encoded(text, original, vault)


def edited_text(text: str, vault: Vault) -> str:
    """Comments, key order, unknown keys and line ends are kept."""
    old = parse_vault(text, vault.id).vault
    if old == vault:
        return text
    source = _LINE_END.sub("\n", text)
    if old:
        with suppress(TOMLKitError, RecursionError):
            if parse_vault(changed := _changed(source, old, vault), vault.id).vault == vault:
                return _with_line_ends(changed, text)
    comments = "".join(f"{line}\n" for line in source.split("\n") if re.match("# +[A-Z]", line))
    return _with_line_ends(comments + write_vault(vault), text)


def _changed(source: str, old: Vault, new: Vault) -> str:
    document = tomlkit.parse(source if source.endswith("\n") else source + "\n")
    before, after, old, new = map_keys(old), map_keys(new), old.as_drawn(), new.as_drawn()
    for key in KEY_ORDER:
        found = _key_in(document, key)
        if field_of(old, key) == field_of(new, key):
            continue
        if key == "map" and found:
            _redraw(document, found, old, new)
        elif found or is_written(new, key):
            _put(document, found or key, toml_field(new, key))
    _change_legend(document, old, new)
    _change_map_keys(document, before, after)
    text = document.as_string()
    return text if source.endswith("\n") else text.removesuffix("\n")


def _key_in(table: Toml, name: str) -> str | None:
    return next((key for key in table if key.strip().casefold() == name), None)


def _put(table: Toml, key: str, source: str) -> None:
    table[key] = tomlkit.value(source)


# The map


def _redraw(document: Toml, key: str, old: Vault, new: Vault) -> None:
    item: Item = document[key]
    if isinstance(item, Array) and not any("\n" in row for row in item):
        for start, end, rows in _row_edits([str(row) for row in item], old, new):
            for index in reversed(range(start + len(rows), end)):
                del item[index]
            for index, row in enumerate(rows, start):
                if index < end:
                    item[index] = row
                else:
                    item.insert(index, row)
    else:
        _put(document, key, _redrawn(item.as_string(), old, new) or toml_field(new, "map"))


def _redrawn(source: str, old: Vault, new: Vault) -> str | None:
    """None unless each row has a line of its own, and the new rows can be quoted as they are."""
    quotes = source[:3]
    if quotes not in ('"""', "'''") or (quotes == "'''" and quotes in "\n".join(new.rows)):
        return None
    lines = source[3:-3].split("\n")
    try:
        typed = [tomli.loads(f"k = {quotes}{line}|{quotes}")["k"][:-1] for line in lines]
    except tomli.TOMLDecodeError:
        return None
    if any("\n" in line for line in typed):
        return None
    for start, end, rows in _row_edits(typed, old, new):
        lines[start:end] = rows if quotes == "'''" else map(_escaped, rows)
    return quotes + "\n".join(lines) + quotes


def _escaped(row: str) -> str:
    return row.replace("\\", "\\\\").replace('"""', '""\\"')


def _row_edits(typed: list[str], old: Vault, new: Vault) -> Iterator[tuple[int, int, list[str]]]:
    """The spans of `typed` to replace, last first, and their new rows, indented like the rest."""
    first = next(index for index, line in enumerate(typed) if line.strip())
    line, row = typed[first], old.rows[0]
    indent = line[: len(line) - len(line.lstrip()) - (len(row) - len(row.lstrip()))]
    before, after = ([row.rstrip() for row in vault.rows] for vault in (old, new))
    for start, end, rows in reversed(list(_differences(before, after))):
        was = typed[first + start] if start < end else ""
        padded = len(was) if was.endswith(" ") else 0
        yield first + start, first + end, [(indent + row).ljust(padded) for row in rows]


def _differences(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int, list[str]]]:
    # Rows repeat, so a matcher may take one changed row for a row moved.
    if len(old) == len(new):
        yield from ((n, n + 1, [new[n]]) for n in range(len(old)) if old[n] != new[n])
        return
    for change, start, end, low, high in SequenceMatcher(None, old, new, False).get_opcodes():
        if change != "equal":
            yield start, end, list(new[low:high])


# The legend


def _change_legend(document: Toml, old: Vault, new: Vault) -> None:
    name = _key_in(document, "legend") or "legend"
    if not isinstance(document.get(name), dict):
        if not new.legend:
            return
        document[name] = tomlkit.table()
    legend = document[name]
    keys = {unicodedata.normalize("NFC", key): key for key in legend}
    # An entry that could not be read goes when its last tile does.
    erased = set("".join(old.rows)) - set("".join(new.rows))
    for glyph in (keys.keys() & {*old.legend, *erased}) - new.legend.keys():
        del document[name][keys[glyph]]
    for glyph, options in new.legend.items():
        if old.legend.get(glyph) != options:
            _put_entry(
                document[name],
                keys.get(glyph, glyph),
                entry_of(options),
                entry_keys(new.kind == MAP_KIND),
            )


def _put_entry(legend: Toml, key: str, entry: str | dict[str, Any], known: set[str]) -> None:
    """Keys that are not `known` are left as they are."""
    was = legend.get(key)
    if isinstance(was, Table) and isinstance(entry, dict):
        for name in [n for n in was if n.casefold() in known - entry.keys()]:
            del was[name]
        for name, value in entry.items():
            if was.get(found := _key_in(was, name) or name) != value:
                _put(was, found, toml_value(value))
        return
    if isinstance(was, InlineTable) and isinstance(entry, dict):
        entry = entry | {k: v for k, v in was.unwrap().items() if k.casefold() not in known}
    _put(legend, key, toml_value(entry))


# What only a map has


def _change_map_keys(document: Toml, old: dict[str, Any], new: dict[str, Any]) -> None:
    for key in sorted(old | new, key=lambda key: SECTIONS.index(key) if key in SECTIONS else -1):
        before, after, name = old.get(key), new.get(key), _key_in(document, key) or key
        typed = document.get(name)
        if before == after:
            continue
        if (
            isinstance(typed, dict)
            and isinstance(after, dict | None)
            and (after or key == "things")
        ):
            _change_table(typed, before or {}, after or {})
        elif isinstance(typed, AoT) and before and after:
            _change_list(typed, before, after)
        else:
            document.pop(name, None)
            if after is not None:
                document[name] = tomlkit.parse(toml_statement(key, after) + "\n")[key]


def _change_table(table: Toml, old: dict[str, Any], new: dict[str, Any]) -> None:
    spelled = {"".join(key.split()).casefold(): key for key in table}
    for key in old | new:
        name = spelled.get(key.casefold(), key)
        if key not in new:
            table.pop(name, None)
        elif old.get(key) == new[key]:
            continue
        elif isinstance(new[key], dict) and "," in key:
            _put_entry(table, name, new[key], entry_keys(on_a_map=True))
        elif isinstance(typed := table.get(name), Array) and isinstance(new[key], list):
            _change_list(typed, old.get(key, []), new[key])
        else:
            _put(table, name, toml_pair(key, new[key]).partition(" = ")[2])


def _change_list(typed: AoT | Array, old: list[Any], new: list[Any]) -> None:
    """Entries that are the same keep their lines."""
    matcher = SequenceMatcher(None, list(map(toml_value, old)), list(map(toml_value, new)), False)
    for change, start, end, low, high in reversed(matcher.get_opcodes()):
        if change == "equal":
            continue
        for index in reversed(range(start + high - low, end)):
            del typed[index]
        for index, entry in enumerate(new[low:high], start):
            if index < end and isinstance(typed, AoT):
                _change_table(typed[index], old[index], entry)
            elif index < end:
                typed[index] = tomlkit.value(toml_value(entry))
            elif isinstance(typed, AoT):
                if index and not typed[index - 1].as_string().endswith("\n\n"):
                    typed[index - 1].add(tomlkit.nl())
                typed.insert(index, tomlkit.parse(toml_statement("k", entry) + "\n\n")["k"])
            else:
                typed.insert(index, tomlkit.value(toml_value(entry)))


# The bytes


def _with_line_ends(text: str, original: str) -> str:
    """A line keeps the end that it had. A new one gets the file's usual end."""
    parts = _LINE_END.split(original)
    old, ends = parts[::2], parts[1::2]
    usual = max(("\n", "\r\n", "\r"), key=ends.count)
    if len(set(ends)) < 2:
        return text.replace("\n", usual)
    lines, ends = text.split("\n"), [*ends, usual]
    kept = list(ends)
    for start, end, rows in reversed(list(_differences(old, lines))):
        kept[start:end] = (ends[start:end] + [usual] * len(rows))[: len(rows)]
    return "".join(map(str.__add__, lines[:-1], kept)) + lines[-1]


def _encoded(text: str, like: Decoded, vault: Vault) -> bytes:
    """What the encoding lacks is written as an escape. Where TOML allows none, it is UTF-8."""
    escaped = "".join(
        character if character.encode(like.encoding, "ignore") else f"\\U{ord(character):08x}"
        for character in text
    )
    data = like.mark + escaped.encode(like.encoding)
    return data if parse_vault(decode(data).text, vault.id).vault == vault else text.encode()
