"""Makes a sketch into a vault that passes validation, or says why it cannot be one."""

import re
import unicodedata
from dataclasses import replace
from typing import NamedTuple

from generation.authored.importers.fittings import narrow_gates, settle_doors, thin_monsters
from generation.authored.importers.outline import cut_entrances, square_up, wall_in
from generation.authored.importers.passages import join_up
from generation.authored.importers.site import IMPASSABLE, SOLID, Site, Unfit, bounds
from generation.authored.importers.sketch import DECOR, GUARDED_LOOT, Sketch, Unread, over_limit
from generation.authored.model import MAP_LIMIT, Piece, Vault
from generation.authored.validate import FIRST_SHRINE_TIER, validate
from generation.authored.writer import id_for
from generation.content.model import Content
from generation.model.geometry import Box
from generation.words import printable

_LONGEST_NAME = 80
_FEW_TILES = 8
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


def convert(found: Sketch | Unread, file: str, content: Content, tier: int | None) -> Converted:
    name = printable(unicodedata.normalize("NFC", found.name[:_LONGEST_NAME])).strip()
    if isinstance(found, Unread):
        return Converted(name, None, found.reason, damaged=found.damaged)
    tier = tier or found.tier
    swaps = {glyph: "." for glyph, decor in DECOR.items() if decor not in content.decor}
    lost = [printable(loss) for loss in found.lost]
    misfit, landmark, loss = _TO_SHRINE if tier >= FIRST_SHRINE_TIER else _TO_FOUNTAIN
    if any(misfit in row for row in found.rows):
        swaps[misfit] = landmark
        lost.append(loss)
    rows = tuple(row.translate(str.maketrans(swaps)) for row in found.rows)
    vault = Vault(
        id=id_for(name),
        name=re.sub("_+", " ", name).strip().title() if "_" in name else name,
        tier=tier,
        kind="encounter" if {"m", GUARDED_LOOT} & set("".join(rows)) else "reward",
        notes=f"Imported from {printable(file)} ({found.origin}).",
        rows=rows,
        legend={glyph: (Piece("decor", decor),) for glyph, decor in DECOR.items()},
        orient=found.orient,
        tags=("imported",),
    )
    fitted = refit(vault, content)
    return fitted._replace(name=name, lost=(*lost, *fitted.lost))


def refit(vault: Vault, content: Content) -> Converted:
    """Wall a map in, give it entrances, join it up, and thin what it has too much of."""
    site = Site(vault.rows)
    try:
        fitted = _redrawn(vault, _fit(site))
        if errors := [problem for problem in validate(fitted, content) if problem.level == "error"]:
            raise Unfit(errors[0].message)
    except Unfit as why:
        return _as_drawn(vault, str(why))
    return Converted(vault.name, fitted, lost=tuple(site.losses()))


def _fit(site: Site) -> tuple[str, ...]:
    _require_floor(site)
    area = len(site.all_but(SOLID))
    if max(drawn := bounds(site.tiles)[2:]) > MAP_LIMIT and max(site.inside()[2:]) > MAP_LIMIT:
        raise Unfit(over_limit(*drawn))
    narrow_gates(site)
    square_up(site)
    _require_floor(site)
    join_up(site, site.inside())
    inside = site.inside()
    cut_entrances(site, inside)
    wall_in(site)
    settle_doors(site)
    thin_monsters(site)
    if site.reshaped > max(area / 2, _FEW_TILES):
        raise Unfit("more than half of it would have to be redrawn; mend it in the painter")
    return site.rows(inside.grown())


def _require_floor(site: Site) -> None:
    if not site.all_but(IMPASSABLE):
        raise Unfit("it has no floor to stand on")


def _as_drawn(vault: Vault, reason: str) -> Converted:
    site = Site(vault.rows)
    if not site.tiles:
        return Converted(vault.name, None, reason)
    site.tiles |= dict.fromkeys(site.ways_in, "@") | dict.fromkeys(site.find(GUARDED_LOOT), "m")
    x, y, width, height = bounds(site.tiles)
    rows = site.rows(Box(x, y, min(width, MAP_LIMIT), min(height, MAP_LIMIT)))
    cut = (f"it was cut to {MAP_LIMIT}x{MAP_LIMIT}",) * (max(width, height) > MAP_LIMIT)
    return Converted(vault.name, _redrawn(vault, rows), reason, cut)


def _redrawn(vault: Vault, rows: tuple[str, ...]) -> Vault:
    used = set("".join(rows))
    legend = {glyph: options for glyph, options in vault.legend.items() if glyph in used}
    return replace(vault, rows=rows, legend=legend)
