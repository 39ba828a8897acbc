"""Tells a file's format from its content, and reads every floor in it as a map."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from generation.authored.importers.convert import Converted
from generation.authored.importers.formats import OtherFormat, source_maps, text_of
from generation.authored.importers.other_formats import (
    ONE_PAGE_DUNGEON,
    OWN_JSON,
    TILED,
    other_binary_format,
    other_text_format,
)
from generation.authored.importers.rexpaint import is_rexpaint
from generation.authored.importers.source_map import (
    FILE_LIMIT,
    LEGEND,
    LONGEST_NAME,
    MONSTER_ON_ITEM,
    SOFT_WALL,
    SkippedMap,
    SourceMap,
)
from generation.authored.maps.check import check_map
from generation.authored.maps.convert import map_from_floor
from generation.authored.maps.importers.builder import MapBuilder
from generation.authored.maps.importers.completion import add_openers, add_way_in
from generation.authored.maps.importers.floor_json import read_floor_json
from generation.authored.maps.importers.floor_text import is_floor_text, read_floor_text
from generation.authored.maps.importers.one_page_dungeon import read_one_page_dungeon
from generation.authored.maps.importers.tile_words import Legend
from generation.authored.maps.importers.tiled import read_tiled
from generation.authored.model import GLYPHS, Piece, Vault
from generation.authored.writer import id_for
from generation.content.model import Content
from generation.errors import VaultError
from generation.model.floor import Floor
from generation.textfile import Unreadable, read_bytes
from generation.words import printable

_ADVICE = (
    "give a Tiled map, a One Page Dungeon, our own JSON, or what a vault can be imported from,"
    " such as a grid of text"
)
_SOURCE_GLYPHS = {**GLYPHS, **LEGEND, SOFT_WALL: GLYPHS["#"], MONSTER_ON_ITEM: GLYPHS["m"]}


def read_floors(path: Path, content: Content, legend: Legend | None = None) -> list[Converted]:
    """Raises `VaultError`, which is a `tiled.UnknownTiles` if a `legend` would mend it."""
    try:
        found = list(_floors(path, read_bytes(path, FILE_LIMIT), content, legend or {}))
        if not found:
            raise Unreadable("there is no map in it")
    except OtherFormat as fault:
        raise VaultError(f"{path}: {fault.what}; {_ADVICE}") from None
    except Unreadable as fault:
        raise VaultError(f"{path}: {fault}") from None
    return found


def _floors(path: Path, data: bytes, content: Content, legend: Legend) -> Iterator[Converted]:
    text = "" if is_rexpaint(data) or other_binary_format(data) else text_of(data)
    format_ = other_text_format(text)
    if format_ == TILED:
        builder, objects = read_tiled(path, text, content, legend)
        yield _finished(builder, path, content, objects.with_rooms)
        return
    found: Iterator[Floor | MapBuilder | SourceMap | SkippedMap]
    if format_ == ONE_PAGE_DUNGEON:
        found = iter([read_one_page_dungeon(text, path.stem)])
    elif format_ == OWN_JSON:
        found = read_floor_json(text, content)
    elif is_floor_text(text):
        found = read_floor_text(text, path.stem, content)
    else:
        found = iter(source_maps(data, path.stem))
    for each in found:
        if isinstance(each, SkippedMap):
            yield Converted(printable(each.name), None, printable(each.reason), (), each.damaged)
        elif isinstance(each, Floor):
            yield _checked(map_from_floor(each, content), path, content, [])
        else:
            yield _finished(
                _builder_of(each) if isinstance(each, SourceMap) else each, path, content
            )


def _builder_of(source: SourceMap) -> MapBuilder:
    """A vault's source at its full size. Its first entrance is the way in."""
    builder = MapBuilder(source.name, source.tier)
    builder.lost += source.lost
    entrances = []
    for y, row in enumerate(source.rows):
        for x, glyph in enumerate(row):
            if glyph != " ":
                builder.put((x, y), _SOURCE_GLYPHS[glyph])
            if glyph == "@":
                entrances.append((x, y))
            elif glyph == MONSTER_ON_ITEM:
                builder.note("treasure under a monster was left out")
    if entrances:
        builder.put(entrances[0], Piece("up"))
    return builder


def _finished(
    builder: MapBuilder,
    path: Path,
    content: Content,
    with_rooms: Callable[[Vault], Vault] = lambda vault: vault,
) -> Converted:
    try:
        add_way_in(builder, content)
        add_openers(builder, content)
        vault = with_rooms(builder.build())
    except Unreadable as fault:
        return Converted(printable(builder.name[:LONGEST_NAME]), None, str(fault))
    return _checked(vault, path, content, builder.lost)


def _checked(vault: Vault, path: Path, content: Content, lost: list[str]) -> Converted:
    """A map that would not open is skipped. What its checks only warn of is left to the editor."""
    name = printable(vault.name[:LONGEST_NAME]).strip()
    notes = f"Imported from {printable(path.name)}."
    vault = replace(vault, id=id_for(name), name=name, notes=notes)
    errors = [problem for problem in check_map(vault, content) if problem.level == "error"]
    if errors:
        return Converted(name, None, printable(errors[0].message))
    return Converted(name, vault, lost=tuple(map(printable, lost)))
