"""Makes a source map into a vault that passes validation, or says why it cannot be one."""

import re
import unicodedata
from collections.abc import Container
from typing import NamedTuple

from generation.authored.importers.connect import connect_parts
from generation.authored.importers.doors_and_monsters import (
    limit_monsters,
    narrow_wide_doors,
    remove_buried_secrets,
    remove_invalid_doors,
)
from generation.authored.importers.outline import add_outer_wall, cut_entrances, fit_outline
from generation.authored.importers.source_map import (
    LEGEND,
    LONGEST_NAME,
    MONSTER_ON_ITEM,
    RUBBLE,
    SkippedMap,
    SourceMap,
    over_limit,
)
from generation.authored.importers.working_map import (
    IMPASSABLE,
    SOLID,
    CannotRepair,
    WorkingMap,
)
from generation.authored.model import MAP_LIMIT, Options, Problem, Vault
from generation.authored.validate import FIRST_SHRINE_TIER, crawl_objections, validate
from generation.authored.writer import id_for
from generation.content.model import Content
from generation.model.geometry import Box
from generation.model.terrain import plain_glyph
from generation.words import printable

_FEW_TILES = 8
_AS_A_MAP = '; "undercroft map import" takes it whole'
_ACTS_LIKE = {"prop": "{", "gas": "."}
_TO_SHRINE = "{", "&", "fountains became shrines, to suit the tier"
_TO_FOUNTAIN = "&", "{", "altars became fountains, to suit the tier"


class Converted(NamedTuple):
    """What became of one source map."""

    name: str
    vault: Vault | None
    """Valid, unless there is a `reason`. Then it is the map as drawn, for a person to mend."""
    reason: str | None = None
    lost: tuple[str, ...] = ()
    damaged: bool = False
    """Whether the reason is a fault in the source file."""


def convert(
    found: SourceMap | SkippedMap, file: str, content: Content, tier: int | None
) -> Converted:
    name = printable(unicodedata.normalize("NFC", found.name[:LONGEST_NAME])).strip()
    if isinstance(found, SkippedMap):
        return Converted(name, None, printable(found.reason), damaged=found.damaged)
    tier = tier or found.tier
    drawn = set("".join(found.rows))
    swaps, lost = {}, [printable(loss) for loss in found.lost]
    tables: dict[str, Container[str | None]] = {
        "terrain": content.terrain,
        "prop": content.props,
        "gas": content.clouds,
    }
    legend: dict[str, Options] = {
        glyph: (piece,) for glyph, piece in LEGEND.items() if piece.id in tables[piece.kind]
    }
    for glyph in sorted(drawn & (LEGEND.keys() - legend.keys())):
        swaps[glyph] = "."
        lost.append(f"the content has no {LEGEND[glyph].id}, so it became floor")
    wrong_landmark, landmark, loss = _TO_SHRINE if tier >= FIRST_SHRINE_TIER else _TO_FOUNTAIN
    if wrong_landmark in drawn:
        swaps[wrong_landmark] = landmark
        lost.append(loss)
    rows = tuple(row.translate(str.maketrans(swaps)) for row in found.rows)
    vault = Vault(
        id=id_for(name),
        name=re.sub("_+", " ", name).strip().title() if "_" in name else name,
        tier=tier,
        kind="encounter" if {"m", MONSTER_ON_ITEM} & set("".join(rows)) else "reward",
        notes=f"Imported from {printable(file)} ({found.origin}).",
        rows=rows,
        legend=legend,
        orient=found.orient,
        tags=("imported",),
    )
    repaired = repair_vault(vault, content)
    return repaired._replace(name=name, lost=(*lost, *repaired.lost))


def repair_vault(vault: Vault, content: Content) -> Converted:
    """Give a map an outer wall and entrances, connect it, and drop surplus doors and monsters."""
    work = WorkingMap(vault.rows, _stand_ins(vault, content))
    has_rubble = vault.legend.get(RUBBLE.tile) == (LEGEND[RUBBLE.tile],)
    try:
        rows = _repaired_rows(work, RUBBLE.tile if has_rubble else ".")
        repaired = vault.redrawn(rows, vault.legend)
        lost = tuple(work.losses())
        if (errors := _errors(repaired, content)) and (
            firm := _without_fragile_terrain(repaired, content)
        ):
            repaired, errors = firm, _errors(firm, content)
            lost += ("bridges and ice became floor, as a way depended on them",)
        if objections := errors or crawl_objections(repaired):
            raise CannotRepair(objections[0].message + _AS_A_MAP * (not errors))
    except CannotRepair as why:
        return _as_drawn(vault, str(why))
    return Converted(vault.name, repaired, lost=lost)


def _errors(vault: Vault, content: Content) -> list[Problem]:
    return [problem for problem in validate(vault, content) if problem.level == "error"]


def _without_fragile_terrain(vault: Vault, content: Content) -> Vault | None:
    """With floor in place of all that can burn or melt, or None if it has none of that."""
    fragile = {
        ord(glyph): "."
        for glyph, (piece, *_) in vault.legend.items()
        if piece.kind == "terrain" and piece.id in content.terrain
        if content.terrain[piece.id].fragile
    }
    rows = (row.translate(fragile) for row in vault.rows)
    return vault.redrawn(rows, vault.legend) if fragile else None


def _stand_ins(vault: Vault, content: Content) -> dict[str, str]:
    """The built-in glyph that acts like each glyph of the legend that is a terrain, prop or gas."""
    found = {}
    for glyph, (piece, *others) in vault.legend.items():
        if piece.kind == "terrain" and piece.id in content.terrain and not others:
            found[glyph] = plain_glyph(content.terrain[piece.id])
        elif piece.kind in _ACTS_LIKE and not others:
            found[glyph] = _ACTS_LIKE[piece.kind]
    return found


def _repaired_rows(work: WorkingMap, causeway: str) -> tuple[str, ...]:
    _require_floor(work)
    area = len(work.all_but(SOLID))
    if max(drawn := Box.around(work.tiles)[2:]) > MAP_LIMIT and max(work.inside()[2:]) > MAP_LIMIT:
        raise CannotRepair(over_limit(*drawn))
    narrow_wide_doors(work)
    remove_buried_secrets(work)
    _require_floor(work)
    fit_outline(work)
    _require_floor(work)
    connect_parts(work, work.inside(), causeway)
    inside = work.inside()
    cut_entrances(work, inside)
    add_outer_wall(work)
    remove_invalid_doors(work)
    limit_monsters(work)
    if work.reshaped > max(area / 2, _FEW_TILES):
        raise CannotRepair("more than half of it would have to be redrawn; mend it in the painter")
    return work.rows(inside.grown())


def _require_floor(work: WorkingMap) -> None:
    if not work.all_but(IMPASSABLE):
        raise CannotRepair("it has no floor to stand on")


def _as_drawn(vault: Vault, reason: str) -> Converted:
    """The map unrepaired, with the reason, so that it can still be opened in the painter."""
    work = WorkingMap(vault.rows, {})
    if not work.tiles:
        return Converted(vault.name, None, reason)
    work.tiles |= dict.fromkeys(work.entrances, "@") | dict.fromkeys(
        work.find(MONSTER_ON_ITEM), "m"
    )
    x, y, width, height = Box.around(work.tiles)
    rows = work.rows(Box(x, y, min(width, MAP_LIMIT), min(height, MAP_LIMIT)))
    cut = (f"it was cut to {MAP_LIMIT}x{MAP_LIMIT}",) * (max(width, height) > MAP_LIMIT)
    return Converted(vault.name, vault.redrawn(rows, vault.legend), reason, cut)
