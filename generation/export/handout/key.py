"""The room key of a described floor, as plain text that `md` and `pdf` each set in their way."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from generation.content.fields import Flag
from generation.content.model import Content
from generation.content.triggers import Trigger
from generation.describe.exits import COMPASS, Exit, RoomMap, RoomRoute
from generation.describe.room_view import FEET_A_SQUARE, RoomView, view_of
from generation.export.handout.numbers import (
    MonsterNumbers,
    carried_by,
    effect_phrases,
    lever_order,
    reactions,
    scaled_dice,
    trap_of,
)
from generation.export.handout.thing_notes import Line, ThingNotes
from generation.export.regions import terrain_layers
from generation.generator import Sources
from generation.model.floor import Floor
from generation.model.things import (
    Chest,
    Door,
    Gas,
    Loot,
    Monster,
    Prop,
    Secret,
    Thing,
    Trader,
)
from generation.words import capitalised, counted, listed

_RULES = (
    "A square is 5 feet, and [4,9] is column 4, row 9 of the map. A check is a d20 and a bonus"
    " against its DC, and an attack the same against armour. Read out the shaded or quoted text."
)
_NEARBY_STEPS = 5


class Entry(NamedTuple):
    heading: str
    lines: Sequence[Line]
    read_aloud: str = ""


def room_key(floor: Floor, sources: Sources) -> dict[str, list[Entry]]:
    """The entries of each section, by its title."""
    content, rooms = sources.content, RoomMap(floor)
    notes = ThingNotes(floor, content, rooms)
    held: dict[int | None, list[Thing]] = defaultdict(list)
    for thing in floor.things:
        held[rooms.room_at(thing.at)].append(thing)
    entries: dict[int, Entry] = {}
    for index, room in sorted(enumerate(floor.rooms), key=lambda each: each[1].number or 0):
        ways = [(each, rooms.routes(index, each)) for each in rooms.exits(index)]
        sides = Counter(each.direction for each, _ in ways)
        exits = " ".join(_exit(floor, notes, *way, sides[way[0].direction] > 1) for way in ways)
        lines = [("Size", _size(view_of(rooms, index))), ("Exits", exits or "None.")]
        lines += [*notes.lines(held[index]), *notes.wiring_in(index)]
        for way_out, routes in ways:
            closet = floor.grid.empty if routes else rooms.beyond(way_out)
            inside = [each for each in held[None] if each.at in closet and each != way_out.door]
            if text := " ".join(text for _, text in notes.lines(inside)):
                lines.append((f"In the dead end to the {COMPASS[way_out.direction]}", text))
            held[None] = [each for each in held[None] if each not in (*inside, way_out.door)]
        lines += [("Light", "None: the room is dark.")] * room.dark
        if (vault := sources.library.vaults.get(room.vault or "")) and vault.notes:
            lines.append(("Notes", vault.notes))
        heading = f"{room.number}. {room.name} [{room.box.centre[0]},{room.box.centre[1]}]"
        entries[index] = Entry(heading, lines, room.text or "")
    passages = [
        (capitalised(notes.place(thing.at)), text)
        for thing in sorted(held[None], key=lambda thing: thing.at)
        for _, text in notes.lines([thing])
    ]
    passages += notes.wiring_in(None)
    around = list(_surroundings(floor, content, notes.trap_dc))
    sections = {
        "Running this floor": [Entry("", list(_overview(floor, content, notes)), floor.hook)],
        "Rooms": [
            entry._replace(lines=[*entry.lines, *_nearby(notes, rooms, index, held[None])])
            for index, entry in entries.items()
        ],
        "Passages": [Entry("", passages)] if passages else [],
        "Terrain, props and gas": [Entry("", around)] if around else [],
        "Monsters": list(_monsters(floor, content)),
        "Items": [Entry("", items)] if (items := list(_items(floor, content))) else [],
    }
    return {title: section for title, section in sections.items() if section}


def _size(view: RoomView) -> str:
    """In the key as well as in the text, which a designer may have written without it."""
    width, height = view.box.width, view.box.height
    most = " at its widest" * (len(view.tiles) < width * height)
    feet = f"{width * FEET_A_SQUARE} by {height * FEET_A_SQUARE} feet"
    return f"{width} by {height} squares ({feet}){most}."


def _nearby(notes: ThingNotes, rooms: RoomMap, index: int, outside: list[Thing]) -> Iterator[Line]:
    """What the heroes meet on stepping out, which must not wait for a later page."""
    tiles = rooms.near(index, _NEARBY_STEPS)
    for thing in outside:
        if thing.at in tiles and not isinstance(thing, Door):
            for _, text in notes.lines([thing]):
                yield f"Nearby, at [{thing.at[0]},{thing.at[1]}]", text


def _exit(
    floor: Floor, notes: ThingNotes, way_out: Exit, routes: list[RoomRoute], shares_side: bool
) -> str:
    ends = []
    for route in routes:
        gates = [d for d in route.doors if isinstance(d, Secret) or d.state in ("locked", "sealed")]
        past = f" by way of a {listed(map(notes.door, gates))}" if gates else ""
        ends.append(f"{floor.rooms[route.room].number}{past}")
    plain = "passage" if len(way_out.tiles) == 1 else "wide opening"
    way = notes.door(way_out.door) if way_out.door else plain
    x, y = way_out.tiles[len(way_out.tiles) // 2]
    side = COMPASS[way_out.direction].title() + f" [{x},{y}]" * shares_side
    return f"{side}: {way} to {listed(ends or ['a dead end'])}."


def _overview(floor: Floor, content: Content, notes: ThingNotes) -> Iterator[Line]:
    yield "Rules", _RULES
    stairs = (("up", floor.find("<")), ("down", floor.find(">")))
    yield "Stairs", " ".join(f"{way.title()}: {notes.place(at)}." for way, at in stairs if at)
    if mood := content.moods.get(floor.mood or ""):
        yield "On arrival", mood.text
    for thing in floor.things:
        if isinstance(thing, Door) and (thing.lock or thing.wire):
            yield f"Door, {notes.place(thing.at)}", f"{capitalised(notes.door(thing))}."
    if order := lever_order(floor, content):
        levers = ", then ".join(f"[{x},{y}]" for x, y in order)
        yield "Levers", f"They must be pulled in turn: {levers}. A wrong one resets them all."


def _surroundings(floor: Floor, content: Content, dc: int) -> Iterator[Line]:
    """What each terrain, prop and gas on the floor does."""
    for terrain, _ in terrain_layers(floor, content):
        each_turn = [f"{terrain.damage} {terrain.element}"] if terrain.damage else []
        each_turn += effect_phrases(content, terrain.effects, dc)
        text = terrain.text + f" A step takes {terrain.cost} turns." * (terrain.cost > 1)
        text += f" Each turn: {listed(each_turn)}." * bool(each_turn)
        if text:
            yield terrain.name, f"{text} {reactions(content, terrain.reacts, floor)}"
    props = {thing.id for thing in floor.things if isinstance(thing, Prop)}
    for prop in (each for each in content.props.values() if each.id in props):
        yield capitalised(prop.name), f"{prop.text} {reactions(content, prop.reacts, floor)}"
    gases = {thing.id for thing in floor.things if isinstance(thing, Gas)}
    gases.update(part.id or "" for part in floor.wiring if part.kind == "gas")
    for gas in (each for each in content.clouds.values() if each.id in gases):
        each_turn = effect_phrases(
            content, gas.effects, dc, scaled_dice(gas.power, times=floor.tier)
        )
        text = gas.text + f" Each turn: {listed(each_turn)}." * bool(each_turn)
        yield capitalised(gas.name), f"{text} {reactions(content, gas.reacts, floor)}"


def _monsters(floor: Floor, content: Content) -> Iterator[Entry]:
    present = {thing.id for thing in floor.things if isinstance(thing, Monster)}
    present.update(part.id or "" for part in floor.wiring if part.kind == "monster")
    for kind in sorted(
        _with_summoned(present, floor, content), key=lambda k: content.monsters[k].name
    ):
        numbers = MonsterNumbers(Monster(floor.entry, kind, floor.tier, False), floor, content)
        monster = numbers.kind
        traits = [*monster.habits, *(_bonus(*each) for each in monster.bonuses.items())]
        lines = [(f"Level {numbers.level}", f"{numbers}. {monster.text}")]
        lines += [("Traits", capitalised(", ".join(traits).replace("_", " ")) + ".")] * bool(traits)
        uses = [(skill, "") for skill in monster.skills]
        uses += [(monster.on_death, ", on death")] if monster.on_death else []
        for phase in monster.phases:
            lines.append((f"At {phase.below}% health", f"It {phase.text}."))
            later = filter(None, (phase.opening, *phase.skills))
            uses += [(skill, f", from {phase.below}% health") for skill in later]
        for skill, when in ((content.skills[skill], when) for skill, when in uses):
            lines.append((skill.name + when, f"{capitalised(numbers.skill(skill))}."))
        yield Entry(monster.name, [*lines, *_conditions(monster.triggers, content)])


def _conditions(triggers: Sequence[Trigger], content: Content) -> Iterator[Line]:
    """Those that these triggers give. A monster's own text says when."""
    given = {e.status: e.turns for trigger in triggers for e in trigger.then if e.status}
    for status in (content.statuses[each] for each in given):
        figures = [counted(given[status.id], "turn"), *(_bonus(*b) for b in status.bonuses.items())]
        yield f"While {status.name}", f"{status.text} ({', '.join(figures)})"


def _with_summoned(present: set[str], floor: Floor, content: Content) -> set[str]:
    """These kinds of monster, and all that they or the floor's traps can call up."""
    traps = filter(None, (trap_of(thing, floor, content) for thing in floor.things))
    effects = [e for trap in traps if trap in content.traps for e in content.traps[trap].effects]
    known: set[str] = set()
    while (
        fresh := (present | {e.monster for e in effects if e.monster})
        & content.monsters.keys() - known
    ):
        known |= fresh
        for monster in (content.monsters[kind] for kind in fresh):
            later = (skill for phase in monster.phases for skill in (phase.opening, *phase.skills))
            for skill in filter(None, (*monster.skills, monster.on_death, *later)):
                effects += content.skills[skill].effects
    return known


def _items(floor: Floor, content: Content) -> Iterator[Line]:
    present = {thing.id for thing in floor.things if isinstance(thing, Loot)}
    monsters = (thing for thing in floor.things if isinstance(thing, Monster))
    present.update(item for monster in monsters for item in carried_by(monster, content))
    present.update(i for t in floor.things if isinstance(t, Chest | Trader) for i in t.items)
    for item in (content.items[each] for each in sorted(present & content.items.keys())):
        figures = [f"{item.damage} {item.element}"] * (item.kind in ("weapon", "bow"))
        figures += [_bonus(*each) for each in item.bonuses.items()]
        if item.kind != "gold":
            yield item.name, item.text + f" ({', '.join(figures)})" * bool(figures)
    holders = (thing for thing in floor.things if isinstance(thing, Loot | Chest | Trader))
    on_items = {rune for thing in holders for _, rune in thing.runes}
    for rune in (content.runes[each] for each in sorted(on_items & content.runes.keys())):
        figures = [
            "a curse" if rune.curse else "a rune",
            *(_bonus(*b) for b in rune.bonuses.items()),
        ]
        yield f"Of {rune.name}", f"{rune.text} ({', '.join(figures)})".strip()


def _bonus(stat: str, amount: int) -> str:
    if stat in get_args(Flag):
        return stat
    if stat.startswith("resist_"):
        element = stat.removeprefix("resist_")
        return f"immune to {element}" if amount >= 100 else f"takes {100 - amount}% from {element}"
    return f"{stat.replace('_', ' ')} {amount:+}"
