"""What a look at the Realm's own places says."""

from app.game.grid.describe import Description, describe_contents, describe_monster, describe_tile
from app.game.realm.buildings import built_buildings, sites
from app.game.realm.goals.raiding import appeal
from app.game.realm.loop import WorldLoop
from app.game.realm.rematches import modifiers_of
from generation.model.geometry import Pos
from generation.model.terrain import STAIRS_UP_ID
from generation.realm.model import Entrance, Tile, difficulty_of
from generation.words import counted, listed

_WAY_OUT = Description("The way out", ["No enemy can follow you through it."])


def describe_dungeon_tile(game: WorldLoop, at: Pos) -> list[Description]:
    if at == game.view.find(STAIRS_UP_ID):
        return [*describe_contents(game.view, at), _WAY_OUT]
    return describe_tile(game.view, at)


def describe_overworld_tile(game: WorldLoop, at: Pos) -> list[Description]:
    view, tile = game.outdoor_view, Tile(game.land.glyph_at(at))
    found = [] if game.dungeon_world else describe_contents(view, at)
    found += [
        describe_monster(view, monster)
        for monster in game.outdoor_world.state.monsters
        if monster.at == at and (at in view.seen or monster.home is None)
        if game.dungeon_world or not game.outdoor_world.perceives(monster)
    ]
    if entrance := game.portals.entrance_at(at):
        return [*found, _portal(game, entrance)]
    if tile is Tile.CAMP:
        return [*found, _camp(game, at)]
    built = zip(sites(game.land), built_buildings(game.content, game.state.age), strict=False)
    found += [Description(each.name, [each.text]) for site, each in built if site == at]
    terrain = game.outdoor_world.terrain.at(at)
    unseen = ["The hero has not seen it yet."] * (at not in view.seen)
    return [*found, Description(terrain.name, [*filter(None, [terrain.text]), *unseen])]


def _portal(game: WorldLoop, entrance: Entrance) -> Description:
    content, state = game.content, game.state
    template, dungeon = content.realm.templates[entrance.template], state.dungeons[entrance.id - 1]
    modifiers = modifiers_of(content, dungeon)
    level, gear = game.config.thresholds(entrance.tier)
    if dungeon.respawns_at is not None:
        status = f"Cooling down: back in {counted(dungeon.respawns_at - state.tick, 'tick')}."
    elif state.status(entrance.id) == "occupied":
        status = f"Occupied: {game.hero.name} is inside."
    else:
        status = "Ready, and just as it was left." if dungeon.floor else "Ready."
    floor, level_now = dungeon.floor, game.hero.level
    fresh = difficulty_of(entrance, level_now, dungeon.generation, content.realm)
    hardness = floor.difficulty if floor else fresh
    record = f"beaten {counted(dungeon.clears, 'time')}" if dungeon.clears else "never beaten"
    lines = [
        status,
        *(f"{each.name}: {each.text}" for each in modifiers if dungeon.respawns_at is None),
        portal_opinion(game, entrance),
        f"Tier {entrance.tier}, {entrance.distance} steps from town, difficulty {hardness:.1f}.",
        f"Needs level {level} and gear {gear}.",
        template.text,
        f"Boss: {content.monsters[template.boss].name}, {record}.",
    ]
    return Description(f"Portal: {template.name}", list(filter(None, lines)))


def portal_opinion(game: WorldLoop, entrance: Entrance) -> str:
    """What the dungeon goal would score with this portal as its aim."""
    if entrance not in game.now.portals:
        return f"{game.hero.name} knows no safe way there."
    value, why = appeal(game.now, entrance)
    return f"{game.hero.name} rates it {round(100 * value)}: {why}."


def _camp(game: WorldLoop, at: Pos) -> Description:
    index, camp = next((n, camp) for n, camp in enumerate(game.land.camps) if camp.at == at)
    kind, due = game.content.realm.camps[camp.id], game.state.camps_refill_at[index]
    materials = (game.content.items[item].name for item in dict.fromkeys(kind.materials))
    if due is None:
        status = f"Held by {len(game.outdoor_world.members(camp))}."
    else:
        status = f"Empty for {counted(max(1, due - game.state.tick), 'tick')} more."
    return Description(
        kind.name, [status, f"Drops {listed(materials)}.", f"A fair fight at level {kind.level}."]
    )
