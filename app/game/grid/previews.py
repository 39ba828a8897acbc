"""What a skill, a push or a shot would set off, going by what the hero knows."""

from app.game.core.combat import attack_stats
from app.game.grid.aiming import reach_of
from app.game.grid.casting import is_leap
from app.game.grid.effects import is_movable
from app.game.grid.follow_ups import FollowUp
from app.game.grid.reactions.chain import Frame, element_stimuli, set_off, set_off_effects
from app.game.grid.reactions.preview import TURNS_SHOWN, ChainPreview
from app.game.grid.reactions.shoves import Slide, shove_path
from app.game.grid.state import Creature
from app.game.grid.view import HeroView
from generation.content.effects import SkillDef
from generation.model.geometry import Pos
from generation.model.things import Pit


def preview_skill(view: HeroView, skill: SkillDef, at: Pos) -> tuple[ChainPreview, list[FollowUp]]:
    """What would react to the skill and to the triggers that it fires, and those triggers."""
    tiles = view.preview(reach_of(skill), at)
    caught = [foe for foe in view.foes() if foe.at in tiles and skill.affects != "allies"]
    # What follows a leap depends on where it ends, and so is named but not placed.
    added = view.follow_ups(skill, caught)
    if is_leap(skill):
        added = [each._replace(tiles=(), caught=[]) for each in added]
    place, steps = view.surroundings(), []
    for effects, covered in [(skill.effects, tiles), *((f.effects, f.tiles) for f in added)]:
        place, more = set_off_effects(place, effects, view.grid.tiles(covered), True)
        steps += more
    for foe, distance in pushed_by(view, skill, at):
        if obstacle := preview_shove(view, foe, distance).obstacle:
            place, more = set_off(place, ["hit"], view.grid.tile(obstacle))
            steps += more
    return view.preview_reactions(Frame(place, steps), TURNS_SHOWN), added


def pushed_by(view: HeroView, skill: SkillDef, at: Pos) -> list[tuple[Creature, int]]:
    """Each foe that the skill would push from or pull to where the hero stands, and how far."""
    pushes = [each.amount for each in skill.effects if each.kind == "push"]
    if not pushes or is_leap(skill) or skill.shape == "ball":
        return []
    tiles = view.preview(reach_of(skill), at)
    return [(foe, pushes[0]) for foe in view.foes() if foe.at in tiles]


def preview_shove(view: HeroView, target: Creature, distance: int) -> Slide:
    if not is_movable(view.content, target):
        return Slide([], None)
    grid = view.grid
    gaps = view.terrain_where(lambda kind: kind.falls and view.would_fall(target))
    ice = view.terrain_where(lambda kind: kind.slippery and not target.has("flying"))
    bodies = view.monster_tiles.adding(view.hero.at)
    free = (view.passable - view.shut | gaps) - bodies
    stops = view.walkable.inverse() | grid.tiles(pit.at for pit in view.unspent(Pit))
    return shove_path(target.at, view.hero.at, distance, free, ice, stops)


def preview_shot(view: HeroView, at: Pos, turns: int = TURNS_SHOWN) -> ChainPreview:
    """What would react to a shot from the hero's bow that hits."""
    struck = view.grid.tiles(view.preview(view.bow, at)[-1:] if view.bow else ())
    stimuli = element_stimuli(attack_stats(view.content, view.hero, "bow").element)
    first = set_off(view.surroundings(), stimuli, struck)
    return view.preview_reactions(first, turns)
