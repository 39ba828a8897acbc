"""The speed that suits what the hero is doing, in ticks a second."""

from app.game.realm.loop import WorldLoop
from app.game.realm.worlds import is_elite

BOSS, DANGER, FIGHT, TOWN, EXPLORING, TRAVEL = 3, 5, 10, 10, 22, 30
_HURT = 0.5


def fitting_speed(game: WorldLoop) -> int:
    content, foes = game.content, game.view.foes()
    if any(content.monsters[foe.kind].boss for foe in foes):
        return BOSS
    if hunters := [foe for foe in foes if foe.aware]:
        raiders = not game.dungeon_world and any(foe.home is None for foe in hunters)
        grave = raiders or game.hero.health < _HURT or any(is_elite(content, f) for f in hunters)
        return DANGER if grave else FIGHT
    if game.dungeon_world:
        return FIGHT if foes else EXPLORING
    return TOWN if game.outdoor_world.in_town else TRAVEL
