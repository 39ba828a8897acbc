"""Checks on wires that do more than open doors."""

from collections.abc import Iterator, Sequence

from generation.checks.base import Fault
from generation.checks.registry import register_check
from generation.checks.survey import Survey, faults_at
from generation.model.geometry import Pos
from generation.model.locks import switches_among
from generation.model.softlocks import SoftlockSearch, closings_among
from generation.model.things import Collapsing, Door, Monster
from generation.model.wiring import tiles_laid


@register_check("keys")
def wires(survey: Survey) -> Iterator[Fault]:
    """Every wire has something to work it and something to do. None that closes a way, whenever it
    fires, keeps the hero from the stairs down or from a boss.
    """
    floor, grid = survey.floor, survey.grid
    if not floor.wiring:
        return
    worked = switches_among(grid, floor.things, floor.wiring)
    doing = {part.wire for part in floor.wiring if not part.is_switch}
    doing.update(door.wire for door in survey.all(Door))
    for part in {part.wire: part for part in reversed(floor.wiring) if part.wire}.values():
        if part.wire not in worked:
            yield Fault(f'nothing works the wire "{part.wire}"; add a lever or a plate', (part.at,))
        elif part.wire not in doing:
            yield Fault(f'the wire "{part.wire}" does nothing; wire it to a door', (part.at,))
    changed = survey.laid | tiles_laid(grid, floor.wiring, walkable=False)
    yield from faults_at(survey.laid - grid.interior, "a wire opens a gap in the outer wall")
    yield from faults_at(changed & survey.stairs, "a wire changes the stairs")
    goals = [monster.at for monster in survey.all(Monster) if monster.boss]
    if survey.way_down or not goals:
        goals.append(survey.way_down or floor.entry)
    yield from softlocks(survey, goals)


def softlocks(survey: Survey, goals: Sequence[Pos]) -> Iterator[Fault]:
    """Each wire that, fired at the wrong time, puts one of these tiles out of reach for good."""
    floor = survey.floor
    areas = {part.at: floor.area_of(part) for part in floor.wiring if part.kind == "enter"}
    closings = closings_among(survey.ground, floor.things, floor.wiring, areas)
    footing = survey.in_the_open - survey.tiles_of(Collapsing)
    search = SoftlockSearch(footing, survey.blocked, survey.gates, closings, goals)
    return (Fault(message, (at,)) for message, at in search.faults(survey.start))
