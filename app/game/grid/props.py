"""The hero shoves or tips a barrel or a brazier."""

from app.game.grid.events import PropMet, PropShoved
from app.game.grid.knowledge import known_surroundings
from app.game.grid.reactions.chain import Frame
from app.game.grid.reactions.in_play import carry_out
from app.game.grid.reactions.preview import ChainPreview, preview_reactions
from app.game.grid.reactions.shoves import PROP_MOVES, PropMove, move_prop
from app.game.grid.world import World
from generation.model.geometry import Pos, heading
from generation.model.things import Prop

BUMP = "bump"
"""The choice that walking into a prop makes: a shove, unless that would harm the hero."""
_TURNS_WARNED = 2


def preview_prop_move(world: World, at: Pos, how: PropMove) -> tuple[list[Pos], Frame]:
    """The prop's path and what follows at once, as far as the hero knows."""
    bodies = world.grid.tiles(m.at for m in world.state.monsters if world.perceives(m))
    return move_prop(known_surroundings(world), at, heading(world.hero.at, at), how, bodies)


def preview_prop(world: World, at: Pos, how: PropMove, turns: int) -> ChainPreview:
    return preview_reactions(preview_prop_move(world, at, how)[1], turns)


def use_prop(world: World, prop: Prop, choice: str | None) -> bool:
    """Returns whether it took a turn."""
    hero, name = world.hero, world.content.props[prop.id].name
    risky = tuple(
        how for how in PROP_MOVES if preview_prop(world, prop.at, how, _TURNS_WARNED).catches(hero)
    )
    if choice == BUMP and "shove" not in risky:
        choice = "shove"
    if (how := next((each for each in PROP_MOVES if each == choice), None)) is None:
        world.emit(PropMet(prop.at, PROP_MOVES, name, risky))
        return False
    before = world.surroundings()
    path, frame = move_prop(before, prop.at, hero.facing, how, world.occupied)
    world.emit(PropShoved(name, how, tuple(filter(world.in_sight, path))))
    if path and path[-1] in frame.after.props:
        world.change(Prop(path[-1], prop.id))
    carry_out(world, before, frame)
    return True
