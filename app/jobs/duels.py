"""The bot fights one monster in a bare room, with each class, at the level that suits it."""

from collections.abc import Iterator

from app.game.crawl.bot import Bot
from app.game.crawl.game import Crawl
from app.game.crawl.setup import Setup
from app.game.grid.monster_turns import is_fleeing
from app.jobs.playtest import BotRun, ClassResults, by_class, damage_to_hero
from generation.content.model import Content
from generation.crawl.tiers import THRONE_DEPTH, tier_at
from generation.model.floor import Floor
from generation.model.things import Monster, Thing

DUELS = 10
_MOST_COMMANDS = 150
_ROOM = ("#" * 11, *["#.........#"] * 2, "#<........#", *["#.........#"] * 2, "#" * 11)
_HERO_AT, _MONSTER_AT = (1, 3), (6, 3)


def in_a_bare_room(
    content: Content, calling: str, depth: int, *things: Thing, luck: int = 0
) -> Crawl:
    """A game whose hero is grown and outfitted for this depth."""
    depth = min(depth, THRONE_DEPTH)
    tier, theme = tier_at(depth).number, tier_at(depth).theme
    floor = Floor(
        seed="duel", depth=depth, tier=tier, theme=theme, rows=_ROOM, entry=_HERO_AT, things=things
    )
    return Crawl(Setup(seed="duel", calling=calling, floors=(floor,), content=content, luck=luck))


def duel_game(content: Content, calling: str, monster_id: str, luck: int = 0) -> Crawl:
    kind = content.monsters[monster_id]
    monster = Monster(_MONSTER_AT, kind.id, kind.tier, kind.boss, "guard")
    return in_a_bare_room(content, calling, kind.level, monster, luck=luck)


def duel(content: Content, calling: str, monster_id: str, luck: int) -> BotRun:
    """Its outcome is `won` if the monster dies or flees to the end, `died`, or else `stuck`."""
    game, bot, damage = duel_game(content, calling, monster_id, luck), Bot(), 0
    hero, (monster,) = game.hero, game.world.state.monsters
    level, health, monster.aware = hero.level, hero.max_hp, True
    for _ in range(_MOST_COMMANDS):
        events = game.do(bot.choose_talent(game) or bot.choose(game.view))
        damage += damage_to_hero(events)
        if not (hero.alive and monster.alive):
            break
    fights_on = monster.alive and not is_fleeing(game.world, monster)
    outcome = "died" if not hero.alive else "stuck" if fights_on else "won"
    return BotRun(calling, level, outcome, min(1, damage / health), game.state.cause)


def run_duels(content: Content, monster_id: str) -> Iterator[dict[str, ClassResults]]:
    """Each class's results so far, after each duel."""
    done: list[BotRun] = []
    for luck in range(DUELS):
        for calling in content.playable("crawl"):
            done.append(duel(content, calling, monster_id, luck))
            yield by_class(done, content)
