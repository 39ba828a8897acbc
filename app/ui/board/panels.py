"""The words beside the map: the hero, and what is in sight."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content

from app.game.core.actor import Actor
from app.game.core.combat import attack_stats, is_off_guard
from app.game.core.growth import xp_for_level
from app.game.core.inventory import item_name
from app.game.grid.attack_estimates import forecast
from app.game.grid.describe import Description, describe_thing
from app.game.grid.layout import is_hazard
from app.game.grid.state import Creature
from app.game.grid.view import HeroView, Known
from app.ui.board.scene import creature_sprite, known_sprite, pile_sprite
from app.ui.look import Look
from app.ui.map.cell import Sprite
from app.ui.map.tileset import terrain_sprite
from app.ui.text import fit, health_style, line, lines, meter, packed, plain, spread
from generation.content.model import Content as Tables
from generation.model.geometry import Pos, manhattan
from generation.model.terrain import STAIRS_DOWN_ID
from generation.model.things import Decor, Door, Prop, Thing
from generation.words import counted

_THREATS = {
    "trivial": "$muted",
    "easy": "$success",
    "dangerous": "$warning",
    "deadly": "bold $error",
}
_INTENTS = {"hunting": "$warning", "fleeing": "$success", "on your side": "$success"}


def hero_title(tables: Tables, hero: Actor) -> str:
    return f"{hero.name}, {tables.classes[hero.kind].name} {hero.level}"


def hero_text(view: HeroView, look: Look, width: int, *, roomy: bool) -> Content:
    hero, content = view.hero, view.content
    floor, ceiling = (xp_for_level(content, hero.level + n) for n in (0, 1))
    gained, needed = (hero.xp - (floor or 0), ceiling - (floor or 0)) if ceiling else (1, 1)
    rows = [_gauge("HP", max(hero.hp, 0), hero.max_hp, width, health_style(hero.hp, hero.max_hp))]
    if hero.max_mana:
        rows.append(_gauge("MP", hero.mana, hero.max_mana, width, "$secondary"))
    progress = f"{100 * gained // needed}%" if ceiling else "max"
    rows.append(_gauge("XP", gained, needed, width, "$primary", progress))
    rows.append(
        _figures(hero.stat("armour"), str(attack_stats(content, hero).damage), hero.gold, width)
    )
    rows.append(notice_text(view))
    if roomy:
        worn = (hero.gear[slot] for slot in ("weapon", "armour") if slot in hero.gear)
        rows.append(plain(", ".join(item_name(content, hero, item) for item in worn), "$muted"))
    return lines(*rows, *packed(conditions(view, look), width, plain(" · ", "$muted")))


@lru_cache(maxsize=16)
def _gauge(name: str, value: int, most: int, width: int, style: str, figure: str = "") -> Content:
    figure = figure or f"{value}/{most}"
    return line(
        (f"{name} ", "$muted"), meter(value, most, max(width - 11, 1), style), f"{figure:>8}"
    )


@lru_cache(maxsize=1)
def _figures(armour: int, damage: str, gold: int, width: int) -> Content:
    fighting = line(("AC ", "$muted"), str(armour), ("  Dmg ", "$muted"), damage)
    return spread(fighting, plain(f"{gold}g", "$accent"), width)


def notice_text(view: HeroView) -> Content:
    """How near a monster must be to make the hero out, and why."""
    hidden = "in cover" if view.in_cover else "in the dark" if view.hero.at in view.dark else ""
    return _notice(view.notice_distance, hidden, bool(view.hero.loud_turns))


@lru_cache(maxsize=16)
def _notice(distance: int, hidden: str, loud: bool) -> Content:
    why = plain("loud", "$warning") if loud else plain(hidden, "$success")
    return line(("Noticed at ", "$muted"), str(distance), (" · " * bool(why), "$muted"), why)


def conditions(view: HeroView, look: Look) -> list[Content]:
    kinds = ((view.content.statuses[status.id], status.turns) for status in view.hero.statuses)
    found = [
        plain(f"{kind.name} {turns}", f"bold {look.ink(kind.colour)}") for kind, turns in kinds
    ]
    found += _standing_in(view, view.hero, look)
    found += [plain("swimming: no attacks", "bold $warning")] * view.is_floundering
    found += [plain(f"momentum {view.hero.momentum}", "bold $success")] * bool(view.hero.momentum)
    found += [plain("enchantment in pack", "bold $accent")] * bool(view.hero.enchantments)
    return found + [plain(f"{lock} key", "$accent") for lock in view.keys]


def _standing_in(view: HeroView, creature: Creature, look: Look) -> list[Content]:
    """The cloud and the reactive ground that a creature's own glyph hides on the map."""
    clouds = (view.content.clouds[c.id] for c in view.clouds() if c.at == creature.at)
    found = [plain(f"in {air.name}", f"bold {look.ink(air.colour)}") for air in clouds]
    ground = view.terrain(creature.at)
    if ground and ground.reacts and not creature.has("flying"):
        where = f"{'on' if ground.fragile else 'in'} {ground.name.lower()}"
        found.append(plain(where, look.ink(ground.colour) if ground.colour else ""))
    return found


def status_line(view: HeroView, look: Look) -> Content:
    """All that fits of both panels when they have folded away."""
    hero = view.hero
    parts = [plain(f"HP {max(hero.hp, 0)}/{hero.max_hp}", health_style(hero.hp, hero.max_hp))]
    parts += [plain(f"MP {hero.mana}", "$secondary")] * bool(hero.max_mana)
    parts += conditions(view, look)
    parts += [plain(f"{foe.name} {foe.hp}/{foe.max_hp}") for foe in view.foes()[:1]]
    return Content("  ").join([*parts, notice_text(view)])


def in_sight(view: HeroView, look: Look, width: int, height: int) -> Content:
    monsters = sorted(view.monsters(), key=lambda each: not view.content.monsters[each.kind].boss)
    things = landmarks(view, look)
    seen, sensed = ([m for m in monsters if (m.at in view.visible) is b] for b in (True, False))
    rows: list[Content] = []
    for group in seen, sensed:  # A crowd sensed through walls must not cramp the foe at hand.
        full = [row for monster in group for row in _monster(view, look, monster, width, False)]
        tight = (row for monster in group for row in _monster(view, look, monster, width, True))
        rows += full if len(rows) + len(full) <= height else tight
    rows += [line(icon(s.sprite, look), f" {s.name}") for s in things if s.visible]
    rows = rows or [plain("Nothing stirs.", "$muted")]
    if len(rows) > height > 1:
        rows[height - 1 :] = [plain(f"and {len(rows) - height + 1} more", "$muted")]
    # In order of place, so that the list holds still as the hero walks.
    elsewhere = sorted(sight for sight in things if not sight.visible)
    if elsewhere and len(rows) + 3 <= height:
        rows += [plain(""), plain("Elsewhere on this floor", "italic $muted")]
        rows += [line(icon(s.sprite, look), (f" {s.name}", "$muted")) for s in elsewhere]
    return lines(*rows[: max(height, 1)])


def icon(sprite: Sprite, look: Look) -> Content:
    return plain(sprite.text, f"bold {look.ink(sprite.colour)}")


def _monster(
    view: HeroView, look: Look, monster: Creature, width: int, tight: bool
) -> Iterator[Content]:
    monster_def = view.content.monsters[monster.kind]
    tight = tight and not monster_def.boss
    intent, name = view.intent(monster), line(icon(creature_sprite(view, monster, look), look), " ")
    style = "bold $error" if monster.windup else _INTENTS.get(intent, "$muted")
    if monster.statuses and not (monster.windup or monster.on_hero_side):
        status = view.content.statuses[monster.statuses[-1].id]
        intent, style = status.name, look.ink(status.colour)
    elif intent == "hunting" and is_off_guard(view.hero, monster):
        intent, style = "off guard", "$success"
    colour = "$success" if monster.on_hero_side else "$error"
    bar = meter(monster.hp, monster.max_hp, 4 if tight else max(width - 20, 4), colour)
    if tight:
        yield spread(line(name, monster.name), line(bar, " ", (fit(intent, 7), style)), width)
        return
    threat = _time_as_ally(view, monster) or forecast(view.content, view.hero, monster).threat
    yield spread(line(name, (monster.name, "bold")), plain(intent, style), width)
    yield spread(line("   ", bar, f" {monster.hp}"), plain(threat, _THREATS.get(threat, "")), width)
    if around := _standing_in(view, monster, look):
        yield line("   ", plain(", ", "$muted").join(around))
    if monster_def.phases:
        stage = f"   phase {monster.phase + 1} of {len(monster_def.phases) + 1}"
        ahead = monster_def.phases[monster.phase :]
        until = f"to {monster.max_hp * ahead[0].below // 100} HP" if ahead else ""
        yield spread(
            plain(stage, "$warning" if monster.phase else ""), plain(until, "$muted"), width
        )
    if death_skill := monster_def.on_death:  # The forecast leaves it out.
        yield line(("   on death: ", "$muted"), (view.content.skills[death_skill].name, "$warning"))


def _time_as_ally(view: HeroView, monster: Creature) -> str:
    statuses = view.content.statuses
    turns = (each.turns for each in monster.statuses if "allied" in statuses[each.id].bonuses)
    left = max(turns, default=monster.fades_in)
    return counted(left, "turn") if monster.on_hero_side and left else ""


class Landmark(NamedTuple):
    at: Pos
    sprite: Sprite
    name: str
    visible: bool


def landmarks(view: HeroView, look: Look) -> list[Landmark]:
    """The things worth listing: those in sight, then those remembered, each nearest first."""
    content, found, in_view = view.content, [], set(view.visible)
    for known in view.things():
        at = known.thing.at
        visible = at in in_view
        if not known.spent and _notable(known.thing, visible):
            name = _name_of(content, known)
            found.append(Landmark(at, known_sprite(known, content, look), name, visible))
    for pile in view.piles():
        more = f" and {len(pile.items) - 1} more" * (len(pile.items) > 1)
        name = "Prize: " * bool(pile.prize) + item_name(content, view.hero, pile.items[-1]) + more
        found.append(Landmark(pile.at, pile_sprite(view, pile), name, pile.at in view.visible))
    if stairs := view.find(STAIRS_DOWN_ID):
        visible = stairs in view.visible
        terrain = content.terrain[STAIRS_DOWN_ID]
        found.append(Landmark(stairs, terrain_sprite(terrain, look), terrain.name, visible))
    return sorted(found, key=lambda sight: (not sight.visible, manhattan(view.hero.at, sight.at)))


def _name_of(content: Tables, known: Known) -> str:
    match known.thing:
        case Decor(text=str(words)):
            return f'"{words}"'
        case Prop(id=id):
            return content.props[id].name.capitalize()
    return describe_thing(content, known).title


def _notable(thing: Thing, visible: bool) -> bool:
    if isinstance(thing, Door):
        return thing.state in ("locked", "sealed")
    if isinstance(thing, Decor):
        return visible and thing.text is not None
    return visible or not (isinstance(thing, Prop) or is_hazard(thing))


def described(descriptions: Iterable[Description]) -> Content:
    """Every other sentence is paler, to part them without spending a line on it."""
    blocks = (
        lines(
            plain(title, "bold $accent"),
            *(
                plain(text, "$muted" if len(words) > 2 and n % 2 == 0 else "")
                for n, text in enumerate(words)
            ),
        )
        for title, words in descriptions
    )
    return Content("\n\n").join(blocks)
