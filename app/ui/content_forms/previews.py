"""A monster, an item or a skill as a player will see it, and how each class fares with it."""

from collections.abc import Mapping

from app.game.core.actor import Item
from app.game.core.describe import compare_item, describe_item, sentence
from app.game.core.effect_words import effect_phrases
from app.game.grid.casting import skill_tiles
from app.game.grid.describe import describe_nature
from app.jobs.duels import duel_game, in_a_bare_room
from app.jobs.playtest import ClassResults
from app.ui.content_forms.rule_fields import effect_words
from app.ui.look import Look
from app.ui.map.sprites import sprite_of
from app.ui.text import Text, fit, health_style, line, lines, meter, plain
from generation.content.effects import SkillDef
from generation.content.model import Content
from generation.model.geometry import Pos
from generation.model.things import Loot, Monster, Thing
from generation.words import counted

_NAME_WIDTH = 11
_CLASS_WIDTH = 8


def _heading(thing: Thing, name: str, content: Content, look: Look) -> Text:
    sprite = sprite_of(thing, content, look)
    return line((sprite.text, f"bold {look.ink(sprite.colour)}"), " ", (name, "bold"))


def monster_description(content: Content, id: str, look: Look) -> Text:
    kind = content.monsters[id]
    (monster,) = duel_game(content, next(iter(content.playable("crawl"))), id).world.state.monsters
    name = f"{kind.name}, {monster.hp}/{monster.max_hp}"
    heading = _heading(Monster((0, 0), id, kind.tier, kind.boss), name, content, look)
    return lines(heading, *filter(None, [kind.text, *describe_nature(content, monster)]))


def duel_table(content: Content, results: Mapping[str, ClassResults]) -> Text:
    rows: list[Text] = [plain(f"{'The bot as':{_NAME_WIDTH}} wins   health left", "$muted")]
    for calling, each in content.playable("crawl").items():
        if not (tries := results[calling].tries if calling in results else []):
            rows.append(line(fit(each.name, _NAME_WIDTH), (" …", "$muted")))
            continue
        wins, left = results[calling].count("won"), 1 - results[calling].mean_lost
        rows.append(
            line(
                fit(f"{each.name} {tries[0].level}", _NAME_WIDTH),
                (f"{f'{wins}/{len(tries)}':>5}   ", health_style(wins, len(tries))),
                meter(left, 1, 10, health_style(left, 1)),
                f" {left:4.0%}",
            )
        )
    return lines(*rows)


def item_description(content: Content, id: str, look: Look) -> Text:
    kind = content.items[id]
    hero = in_a_bare_room(content, next(iter(content.playable("crawl"))), 1).hero
    said = describe_item(content, hero, Item(id), known=True)
    return lines(_heading(Loot((0, 0), id, 1), kind.name, content, look), *said)


def item_table(content: Content, id: str) -> Text:
    """What it changes for each class's first gear, or else what using it does."""
    kind, rows = content.items[id], list[Text]()
    if used := effect_phrases(content, kind.effects + kind.zap):
        return line(("For every class\n", "$muted"), sentence(used))
    for calling, each in content.playable("crawl").items():
        game = in_a_bare_room(content, calling, 1)
        changes = (
            plain(f"{what} {now}→{then}", "$success" if better else "$error")
            for what, now, then, better in compare_item(game.world, game.hero, Item(id))
        )
        said = plain("\n" + " " * _CLASS_WIDTH).join(changes) or plain("no change", "$muted")
        rows.append(line(fit(each.name, _CLASS_WIDTH), said))
    return lines(plain("Against each class's first gear", "$muted"), *rows)


def skill_description(content: Content, skill: SkillDef) -> Text:
    limits = [f"marked {counted(skill.windup, 'turn')} ahead"] * (skill.windup > 0)
    limits += [f"every {skill.cooldown} turns"] * (skill.cooldown > 1)
    effects: list[Text] = [f"{effect_words(content, each, skill.power)}." for each in skill.effects]
    return lines(
        line((skill.name, "bold"), f": {skill.text}." if skill.text else ""),
        *(effects or [plain("It has no effects yet.", "$warning")]),
        sentence(limits) if limits else "",
    )


def skill_diagram(content: Content, skill: SkillDef, look: Look) -> Text:
    """The tiles that it covers, when a monster in a small room aims it at the hero."""
    user = next(id for id, kind in content.monsters.items() if "crawl" in kind.games)
    world = duel_game(content, next(iter(content.playable("crawl"))), user).world
    (monster,), hero = world.state.monsters, world.hero
    away = min(max(skill.range or skill.radius, 1), monster.at[0] - hero.at[0] - 1)
    hero.at = monster.at[0] - away, monster.at[1]
    covered = set(skill_tiles(world, monster, skill, hero.at if skill.range else monster.at))
    ink, signs = look.ink(skill.colour), {hero.at: "@", monster.at: "m"}

    def tile(at: Pos) -> tuple[str, str]:
        if at in covered:
            return f"{signs.get(at, '*')}*", f"bold {ink}"
        return (f"{signs[at]} ", "bold") if at in signs else (". ", "$muted")

    across, down = range(1, world.grid.width - 1), range(1, world.grid.height - 1)
    rows = (line(*(tile((x, y)) for x in across)) for y in down)
    return lines(plain("The tiles that it covers", "$muted"), *rows)
