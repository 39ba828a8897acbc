"""Getting health back: at a fountain or a rest point, by a skill, or by waiting."""

from app.game.core.conditions import harmful_statuses
from app.game.core.skills import active_skills, why_unusable
from app.game.grid.ai.exploring import face_and_use, walk
from app.game.grid.commands import Cast, GridCommand, Wait
from app.game.grid.view import HeroView
from generation.model.geometry import manhattan
from generation.model.things import Fountain, Rest


def use_healing_spot(view: HeroView, within: int | None = None) -> GridCommand | None:
    """Use a known fountain or rest point, or step towards one that is `within` this distance."""
    for spot in (*view.unspent(Fountain), *view.unspent(Rest)):
        distance = manhattan(spot.at, view.hero.at)
        if distance == 1:
            return face_and_use(view, spot.at, "rest" if isinstance(spot, Rest) else "drink")
        if (within is None or distance <= within) and (move := walk(view, view.grid.tile(spot.at))):
            return move
    return None


def rest_in_place(view: HeroView, below: float) -> GridCommand | None:
    """Heal by a skill if one is ready, or else rest, while health or mana is under `below`."""
    hero = view.hero
    if hero.health < below - 0.15:
        for skill in active_skills(view.content, hero):
            heals = skill.shape == "self" and any(e.kind == "heal" for e in skill.effects)
            if heals and not why_unusable(hero, skill):
                return Cast(skill.id)
    drained = hero.mana < below * hero.max_mana
    return (
        Wait() if hero.health < below or drained or harmful_statuses(view.content, hero) else None
    )
