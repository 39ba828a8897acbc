"""The check on vaults that hold a boss."""

from collections.abc import Iterator

from generation.checks.base import Fault
from generation.checks.registry import register_check
from generation.checks.survey import RecipeSurvey
from generation.model.things import Monster


@register_check("lairs", when=lambda recipe: recipe.layout != "vault" and bool(recipe.vaults.count))
def lairs(survey: RecipeSurvey) -> Iterator[Fault]:
    """A vault holds one boss at most, and the way down can be reached without entering its lair."""
    for index in lairs_on(survey):
        room = survey.rooms[index]
        bosses = [monster.at for monster in survey.all(Monster) if monster.boss]
        if len(inside := survey.grid.tiles(bosses) & room) > 1:
            yield Fault(f"room {index} holds {len(inside)} bosses", tuple(inside), (index,))
        if survey.way_down and survey.way_down not in survey.start.flood(survey.in_the_open - room):
            yield Fault("the only way down leads through a lair", (survey.way_down,), (index,))


def lairs_on(survey: RecipeSurvey) -> list[int]:
    """The rooms that are vaults and hold a boss."""
    bosses = [monster.at for monster in survey.all(Monster) if monster.boss]
    return [
        index
        for index, room in enumerate(survey.floor.rooms if bosses else ())
        if room.vault and any(map(room.box.holds, bosses))
    ]
