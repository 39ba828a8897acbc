"""What the look cursor says: what a thing is, what a monster does, and how the fight would go."""

from typing import NamedTuple

from app.game.core.describe import describe_item, describe_monster_rules, sentence
from app.game.core.effect_words import effect_phrases
from app.game.core.inventory import item_name
from app.game.core.skills import active_skills, skill_power
from app.game.core.stat_words import bonus_phrases
from app.game.grid.attack_estimates import describe_odds
from app.game.grid.layout import trap_of
from app.game.grid.mechanisms import Clue
from app.game.grid.reactions.describe import power_at, reaction_sentences
from app.game.grid.state import Cloud, Creature
from app.game.grid.view import HeroView, Known
from generation.content.creatures import Habit, MonsterDef
from generation.content.effects import SkillDef
from generation.content.model import Content
from generation.content.terrain import TerrainDef
from generation.model.geometry import Pos
from generation.model.terrain import FLOOR_ID, STAIRS_DOWN_ID, STAIRS_UP_ID
from generation.model.things import Chest, Decor, Door, Key, Plate, Prop
from generation.words import counted, listed

HABITS: dict[Habit, str] = {
    "pack": "hunts in a pack",
    "keeps_distance": "keeps its distance",
    "flees": "flees when badly hurt",
    "ambush": "lies in wait",
    "opens_doors": "opens doors",
    "erratic": "moves erratically",
    "stationary": "cannot move",
    "aquatic": "keeps to the water",
    "hit_and_run": "backs off after a hit",
    "shields": "stands before those of its group that shoot",
    "keeps_lair": "keeps to its lair, and mends fast while you are outside",
}
_STAIRS_TEXT = "Monsters beside you will follow."
_PROP_TEXT = "Walk into it to roll it or tip it over. You are shown what would follow."
_THINGS = {
    "pit": ("Pit", "You can edge past it at the cost of a turn. A monster pushed in is hurt."),
    "collapsing": ("Cracked floor", "It will give way behind you."),
    "lever": ("Lever", "It works something on this floor."),
    "fountain": ("Fountain", "One drink restores all health and mana, and cures."),
    "rest": ("Rest point", "One rest restores all health and mana, and cures."),
    "shrine": ("Shrine", "It grants one boon of your choice, at a cost."),
    "trader": ("Trader", "Buys and sells. Prices follow your CHA."),
}
_ORDINALS = ("first", "second", "third", "fourth")
_SPENT = {
    "lever": "pulled",
    "plate": "pressed",
    "fountain": "dry",
    "rest": "cold",
    "shrine": "silent",
    "chest": "empty",
}
_DOORS = {
    "open": "Close it to break a line of sight. Beasts cannot open doors.",
    "closed": "Walk into it to open it.",
    "locked": "Its key is on this floor. A lockpick may also do.",
    "sealed": "Something on this floor works it.",
}


class Description(NamedTuple):
    title: str
    lines: list[str]


def describe_monster(view: HeroView, monster: Creature) -> Description:
    """A readied attack comes first, since a small panel shows only the first few lines."""
    content, monster_def = view.content, view.content.monsters[monster.kind]
    readied = content.skills[monster.windup.skill] if monster.windup else None
    lines = [
        *_phase(monster_def, monster),
        *describe_odds(content, view.hero, monster),
        monster_def.text,
    ]
    if readied:
        lines.insert(0, _skill_line(content, monster, readied))
    lines += describe_nature(content, monster, readied)
    if monster.summoned:
        lines.append("It was drawn or called here, and gives no loot and no experience.")
    for status in monster.statuses:
        kind = content.statuses[status.id]
        lines.append(f"{kind.name.capitalize()} {status.turns}: {kind.text}")
    doing = "attacking" if readied else view.intent(monster)
    title = f"{monster.name}, {monster.hp}/{monster.max_hp}, {doing}"
    return Description(title, [line for line in lines if line])


def describe_nature(
    content: Content, monster: Creature, readied: SkillDef | None = None
) -> list[str]:
    """What it can do, whoever it faces. The `readied` skill is left out."""
    monster_def, lines = content.monsters[monster.kind], []
    traits = [HABITS[habit] for habit in monster_def.habits if habit in HABITS]
    if traits := traits + bonus_phrases(monster_def.bonuses):
        lines.append(sentence(traits))
    if on_hit := effect_phrases(content, monster_def.on_hit):
        lines.append(f"On a hit: {', '.join(on_hit)}.")
    lines += describe_monster_rules(content, monster)
    others = (skill for skill in active_skills(content, monster) if skill is not readied)
    lines += (_skill_line(content, monster, skill) for skill in others)
    if monster_def.on_death:
        lines.append(f"When it dies, it {content.skills[monster_def.on_death].text}.")
    if group := content.groups.get(monster.group or ""):
        lines.append(f"One of a group, {group.name}. {group.text}".strip())
    if monster_def.always_drops and monster.drops is None and not monster.summoned:
        lines.append(
            f"It carries: {listed(content.items[id].name for id in monster_def.always_drops)}."
        )
    return lines


def _phase(monster_def: MonsterDef, monster: Creature) -> list[str]:
    if not monster_def.phases:
        return []
    past, ahead = monster_def.phases[: monster.phase], monster_def.phases[monster.phase :]
    gains = [phrase for phase in past for phrase in bonus_phrases(phase.bonuses)]
    now = f"Phase {len(past) + 1} of {len(monster_def.phases) + 1}"
    now += f": {', '.join(gains)}." if gains else "."
    return [now + (f" It changes at {ahead[0].below}% of its health." if ahead else "")]


def _skill_line(content: Content, monster: Creature, skill: SkillDef) -> str:
    figures = effect_phrases(content, skill.effects, skill_power(monster, skill))
    if monster.windup and monster.windup.skill == skill.id:
        figures.append(f"lands after {counted(max(1, monster.windup.turns), 'turn')}")
    else:
        wait = monster.cooldowns.get(skill.id)
        figures += ["shown ahead"] * (skill.windup > 0)
        figures.append(f"ready in {wait}" if wait else "ready")
    return f"{skill.name}: {skill.text} ({', '.join(figures)})."


def describe_thing(content: Content, known: Known, tier: int = 1) -> Description:
    thing, spent = known
    if isinstance(thing, Prop):
        prop = content.props[thing.id]
        lines = [prop.text, *reaction_sentences(content, prop, tier), _PROP_TEXT]
        return Description(prop.name.capitalize(), [line for line in lines if line])
    title, text = _THINGS.get(thing.kind, (thing.kind.capitalize(), ""))
    if trap_id := trap_of(thing):
        trap = content.traps[trap_id]
        title, text = (
            trap.name.capitalize(),
            f"{trap.text} You can edge past it. A pursuer will not.",
        )
    match thing:
        case Door(state=state, lock=lock):
            title, text = f"Door, {state}" + (f" ({lock})" if lock else ""), _DOORS[state]
        case Key(lock=lock):
            title, text = f"{lock.capitalize()} key", "It opens one door on this floor."
        case Plate(wire=str()):
            title, text = "Pressure plate", "Stepping on it works something on this floor."
        case Chest(locked=locked, trapped=trapped):
            title += ", locked" * locked + ", trapped" * trapped
            text = (
                "Pick it, or force it and be heard."
                if locked
                else "Search first if you fear a trap."
            )
        case Decor(id=decor_id, text=words):
            decor = content.decor[decor_id]
            title, text = decor.name.capitalize(), f'It reads: "{words}"' if words else decor.text
    if spent:
        return Description(
            f"{title}, {'sprung' if trap_id else _SPENT.get(thing.kind, 'sprung')}", []
        )
    return Description(title, [text] if text else [])


def describe_cloud(view: HeroView, cloud: Cloud) -> Description:
    content, kind = view.content, view.content.clouds[cloud.id]
    lasts = "drifting" if cloud.volume else counted(cloud.turns, "turn")
    lines = [kind.text]
    if harm := effect_phrases(content, kind.effects, power_at(kind.power, view.tier)):
        lines.append(f"Each turn in it: {', '.join(harm)}.")
    lines += reaction_sentences(content, kind, view.tier)
    return Description(f"{kind.name.capitalize()}, {lasts}", lines)


def describe_contents(view: HeroView, at: Pos) -> list[Description]:
    """Everything that the hero knows to be on a tile, the most pressing first."""
    content, hero = view.content, view.hero
    found = [describe_monster(view, monster) for monster in view.monsters() if monster.at == at]
    if at == hero.at:
        ailing = (content.statuses[status.id] for status in hero.statuses)
        found.append(Description(hero.name, [f"{s.name.capitalize()}: {s.text}" for s in ailing]))
    if (turns := view.marked().get(at)) is not None:
        found.append(
            Description("Marked", [f"An attack lands here after {counted(max(1, turns), 'turn')}."])
        )
    found += (describe_cloud(view, cloud) for cloud in view.clouds() if cloud.at == at)
    for item in pile.items if (pile := view.pile(at)) else ():
        found.append(
            Description(item_name(content, hero, item), describe_item(content, hero, item))
        )
    if pile and pile.prize:
        found.append(Description("A prize", ["Step on it to choose. The others fall to dust."]))
    if known := view.thing(at):
        title, words = describe_thing(content, known, view.tier)
        found.append(Description(title, words + _order(view.clue(at))))
    return found


def _order(clue: Clue | None) -> list[str]:
    if clue is None:
        return []
    places = " or ".join(_ORDINALS[turn] for turn in clue.turns)
    return [f"It is one of {clue.levers} that must be pulled in order, and comes {places}."]


def terrain_rules(content: Content, terrain: TerrainDef, tier: int) -> list[str]:
    """What it does to a creature in it, in figures."""
    harm = [f"{terrain.damage} {terrain.element} damage"] if terrain.damage else []
    harm += effect_phrases(content, terrain.effects)
    lines = [f"Each turn in it: {', '.join(harm)}."] if harm else []
    if terrain.passable and terrain.cost > 1:
        lines.append(f"A step onto it takes {terrain.cost} turns.")
    if terrain.passable and terrain.blocks_sight:
        lines.append("It blocks sight.")
    drop = power_at(content.tuning.fall_damage, tier)
    rules = {
        "It hides whoever is in it.": terrain.hides,
        "Moving in it is loud.": terrain.loud,
        "Only a swimmer can attack from it.": terrain.swimmable,
        "Whatever is shoved onto it slides on.": terrain.slippery,
        f"A fall to the floor below: {drop} damage.": terrain.falls,
    }
    lines += (rule for rule, holds in rules.items() if holds)
    return lines


def describe_terrain(content: Content, terrain: TerrainDef, tier: int = 1) -> Description:
    is_stairs = terrain.id in (STAIRS_UP_ID, STAIRS_DOWN_ID)
    text = terrain.text or (_STAIRS_TEXT if is_stairs else "")
    rules = terrain_rules(content, terrain, tier) + reaction_sentences(content, terrain, tier)
    return Description(terrain.name, [*filter(None, [text]), *rules])


def describe_tile(view: HeroView, at: Pos) -> list[Description]:
    """What is on a tile, and then the ground, unless that is plain floor."""
    found, terrain = describe_contents(view, at), view.terrain(at)
    if terrain and (terrain.id != FLOOR_ID or not found):
        found.append(describe_terrain(view.content, terrain, view.tier))
    return found or [Description("Unexplored", [])]
