"""The `quiet_rooms` stage: a room with no monster and nothing to take is given something."""

from generation.authored.model import INSCRIPTION
from generation.model.things import Decor, Loot, Monster, Prop
from generation.pipeline.draft import FloorDraft
from generation.pipeline.registry import register_stage
from generation.pipeline.rng import DeterministicRNG
from generation.stages.odds import loot_table

_NOT_WORTH_A_VISIT = (Decor, Prop)


@register_stage("quiet_rooms")
def fill_quiet_rooms(draft: FloorDraft, rng: DeterministicRNG) -> None:
    """Each gets a rumour of what waits on this floor, or when those run out, some gold."""
    worth_a_visit = draft.grid.tiles(
        [thing.at for thing in draft.things if type(thing) not in _NOT_WORTH_A_VISIT]
        + [at for at in (draft.entry, draft.exit) if at]
    )
    quiet = [room for room in draft.plain_rooms if not room.ground.overlaps(worth_a_visit)]
    if not quiet:
        return
    rumours, recipe = _rumours(draft), draft.recipe
    plain = draft.ground - draft.terrain_tiles
    for room in quiet:
        if (at := draft.free_tile(rng, room.ground & plain)) is None:
            continue
        if rumours:
            why = f"Room {room.index} was quiet, so cut a warning into its floor."
            draft.place(Decor(at, INSCRIPTION, rumours.pop(0)), why)
        elif recipe.loot.riches:
            table = loot_table(draft.content, recipe.game, recipe.tier, recipe.loot)
            if gold := next((item for item in table.entries if item.kind == "gold"), None):
                why = f"Room {room.index} was quiet, so dropped some gold in it."
                draft.place(Loot(at, gold.id, recipe.tier), why)


def _rumours(draft: FloorDraft) -> list[str]:
    """A boss's or a unique's first, and then each group's."""
    content, monsters = draft.content, draft.all(Monster)
    own = [content.monsters[monster.id].rumour for monster in monsters]
    groups = [content.groups.get(monster.group or "") for monster in monsters]
    shared = [group.rumour for group in groups if group]
    return list(dict.fromkeys(filter(None, own + shared)))
