"""Checks a map. It is an error if it cannot be read or entered; all else is a warning."""

from collections.abc import Iterator
from pathlib import Path

import generation.checks.standard  # noqa: F401  (first, so that the checks keep their order)
from generation.authored.lines import with_findings
from generation.authored.maps.convert import floor_from_map
from generation.authored.maps.pieces import named_ids
from generation.authored.maps.recipes import recipe_of_map
from generation.authored.model import (
    MAP_FILE_LIMIT,
    MAP_KIND,
    MARKS,
    Problem,
    Reading,
    Vault,
    error,
    is_listed,
    warning,
)
from generation.authored.reader import read_vault
from generation.authored.validate import unknown_glyphs, unknown_id
from generation.checks.base import Fault, Verdict
from generation.checks.contents import placement
from generation.checks.structure import connected, keys
from generation.checks.survey import RecipeSurvey, Survey, faults_at
from generation.checks.terrain import fragile_ways
from generation.checks.wiring import wires
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.errors import UndercroftError, VaultError
from generation.model.floor import STAIRS_DOWN, STAIRS_UP, Floor
from generation.model.things import Door

NO_WAY_IN = "there is no way in; draw the stairs up, <, where the hero arrives"
_NOUNS = {"terrain": "terrain", "decor": "decor", "clouds": "gas"}


def check_map_file(path: Path, content: Content) -> Reading:
    return checked_map(read_vault(path, MAP_FILE_LIMIT), content)


def checked_map(reading: Reading, content: Content) -> Reading:
    if (vault := reading.vault) is None:
        return reading
    if vault.kind != MAP_KIND:  # So the keys of a map were all reported as unknown.
        reading = reading._replace(problems=tuple(reading.errors))
    return with_findings(reading, check_map(vault, content))


def load_map(
    path: Path, content: Content, needs_way_in: bool = True
) -> tuple[Vault, list[Problem]]:
    """The map and its warnings. Its first error is raised as a `VaultError`."""
    reading = check_map_file(path, content)
    for problem in reading.errors:
        if needs_way_in or problem.message != NO_WAY_IN:
            raise VaultError(problem.describe(path))
    assert reading.vault is not None
    return reading.vault, [p for p in reading.problems if p.level == "warning"]


def check_map(vault: Vault, content: Content, floor: Floor | None = None) -> list[Problem]:
    """Errors come before warnings. Pass the map's `floor`, if it is at hand, to save making it."""
    if vault.kind != MAP_KIND:
        return [error(f'this is a vault; for a map, write kind = "{MAP_KIND}"', None, "kind")]
    problems = [*_unknown_glyphs(vault), *_unknown_ids(vault, content)]
    floor = floor or floor_from_map(vault, content)
    if floor.find(STAIRS_UP) is None:
        return [*problems, error(NO_WAY_IN)]
    for faults in universal_faults(floor, content, vault.details.way_down).values():
        problems += (warning(fault.message, _place(floor, fault)) for fault in faults)
    return [*problems, *_stray_details(vault, content, floor)]


def universal_faults(floor: Floor, content: Content, way_down: bool = True) -> Verdict:
    """What every floor is held to, whatever made it."""
    survey = plain_survey(floor, content)
    edge = survey.grid.interior.inverse() - survey.walls
    unframed = survey.tiles_of(Door) - survey.walls.flanked()
    return {
        "size": list(faults_at(edge, "the outer wall has a gap")),
        "stairs": list(_stairs(survey, way_down)),
        "connected": list(connected(survey)),
        "keys": [*keys(survey), *wires(survey)],
        "placement": list(placement(survey)),
        "terrain": list(fragile_ways(survey)),
        "doors": list(faults_at(unframed, "a door is not between two walls")),
    }


def plain_survey(floor: Floor, content: Content) -> RecipeSurvey:
    """For a floor that was made from no recipe."""
    return RecipeSurvey(floor, Recipe(layout="rooms", tier=floor.tier), content, {})


def _stairs(survey: Survey, way_down: bool) -> Iterator[Fault]:
    up, down = (survey.grid.matching(survey.floor.rows, g) for g in (STAIRS_UP, STAIRS_DOWN))
    yield from faults_at(up - survey.start, "a second way up; the hero arrives by the first")
    if len(down) > 1:
        yield Fault(f"there are {len(down)} ways down; keep one", tuple(down)[1:])
    elif way_down and not down:
        yield Fault("there is no way down; draw a >, or write way_down = false")


def _place(floor: Floor, fault: Fault) -> tuple[int, int] | None:
    return next(iter((*fault.tiles, *(floor.rooms[n].box.centre for n in fault.rooms))), None)


def _unknown_glyphs(vault: Vault) -> Iterator[Problem]:
    for problem in unknown_glyphs(vault):
        if problem.at and (glyph := problem.key[-1]) in MARKS.values():
            x, y = problem.at
            cure = f'list "{x},{y}" in [things], or define it in [legend]'
            yield error(f'the glyph "{glyph}" means nothing here; {cure}', problem.at)
        else:
            yield problem


def _unknown_ids(vault: Vault, content: Content) -> Iterator[Problem]:
    for glyph, options in vault.meanings.items():
        for table, name in dict.fromkeys(each for piece in options for each in named_ids(piece)):
            if name not in (known := getattr(content, table)):
                x, y = at = next(vault.find(glyph))
                key = ("things", f"{x},{y}") if is_listed(glyph) else ("legend", glyph)
                yield error(unknown_id(_NOUNS.get(table, table[:-1]), name, known), at, *key)


def _stray_details(vault: Vault, content: Content, floor: Floor) -> Iterator[Problem]:
    details, rooms = vault.details, Survey(floor).rooms
    if details.theme and details.theme not in content.palettes:
        yield warning(unknown_id("theme", details.theme, content.palettes), None, "theme")
    for entry in details.rooms:
        if entry.at and not any(entry.at in tiles for tiles in rooms):
            name = f' for "{entry.name}"' if entry.name else ""
            yield warning(f"there is no room here{name}; name a tile inside one", entry.at, "rooms")
    try:
        recipe_of_map(vault, content)
    except UndercroftError as fault:
        yield warning(str(fault), None, "recipe")
