"""The game master's notes on a dungeon: what each room holds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from generation.content.item_names import ONE_OF_A_CHOICE, item_names
from generation.content.model import Content
from generation.export.picture.page_layout import Note
from generation.export.picture.things import STANCE_WORDS, link_letters, name_of, symbol_name
from generation.generator import Sources
from generation.model.floor import STAIRS_DOWN, Floor, Room
from generation.model.locks import link_of
from generation.model.things import (
    Chest,
    Decor,
    Door,
    Gas,
    Loot,
    Monster,
    Plate,
    Prop,
    Secret,
    Thing,
    Trader,
    Trap,
)
from generation.words import capitalised

_PASSAGES = "Passages and closets"
_ROLES = {
    "enemies": "Lair",
    "treasure": "Treasure room",
    "trap": "Trapped room",
    "puzzle": "Puzzle room",
    "rest": "Resting place",
    "boss": "Boss chamber",
}
_HEADINGS = {Monster: "Monsters", Chest: "Treasure", Loot: "Treasure"}


def room_notes(floor: Floor, sources: Sources) -> Iterator[Note]:
    """A thing that is in no numbered room is given by its column and row."""
    letters, rooms = link_letters(floor), numbered_rooms(floor)
    areas = {number: room.area(floor.grid) for number, room in rooms.items()}
    # A room's own tiles come first, and then the ring round it, where its doors are.
    owners = [*areas.items(), *((number, tiles.grown()) for number, tiles in areas.items())]
    in_room: dict[int, list[str]] = defaultdict(list)
    elsewhere: dict[str, list[str]] = defaultdict(list)
    for thing in sorted(floor.things, key=lambda thing: (type(thing) is not Monster, thing.kind)):
        link = link_of(thing)
        text = (
            f"{symbol_name(thing)} {letters[link]}" if link else _describe(thing, sources.content)
        )
        owner = next((number for number, tiles in owners if thing.at in tiles), None)
        if text and owner is not None:
            in_room[owner].append(text)
        elif text:
            heading = _PASSAGES if rooms else _HEADINGS.get(type(thing), "Traps, doors and words")
            elsewhere[heading].append(f"[{thing.at[0]},{thing.at[1]}] {capitalised(text)}")
    for number, room in rooms.items():
        text = f"{room.text or ''} {'Dark.' * room.dark} {_sentences(in_room[number])}"
        yield Note(
            f"{number}. {_room_name(room, floor, sources)}", " ".join(text.split()) or "Empty."
        )
    yield from (Note(heading, _sentences(texts)) for heading, texts in elsewhere.items())


def numbered_rooms(floor: Floor) -> dict[int, Room]:
    """By each room's `number`, or else its index in the floor. A lone room needs no number."""
    if len(floor.rooms) < 2 and not any(room.text for room in floor.rooms):
        return {}
    numbered = {room.number: room for room in floor.rooms if room.number}
    if len(numbered) < len(floor.rooms):
        return dict(enumerate(floor.rooms))
    return {number: numbered[number] for number in sorted(numbered)}


def _room_name(room: Room, floor: Floor, sources: Sources) -> str:
    if room.name:
        return room.name
    if room.vault:
        return name_of(sources.library.vaults, room.vault)
    tiles = room.area(floor.grid)
    if floor.entry in tiles:
        return "The way in"
    if (down := floor.find(STAIRS_DOWN)) and down in tiles:
        return "The way down"
    return _ROLES.get(room.role or "", "Room")


def _describe(thing: Thing, content: Content) -> str | None:
    """The note on a thing. Plain doors and decor get none."""
    match thing:
        case Monster():
            return f"{name_of(content.monsters, thing.id)}, {STANCE_WORDS[thing.stance]}"
        case Chest():
            state = "locked " * thing.locked + "trapped " * thing.trapped
            return f"{state}chest: {_items(thing, content)}"
        case Trader():
            return f"trader: {_items(thing, content)}"
        case Loot():
            return item_names(content, [thing.id], thing.runes)[0] + ONE_OF_A_CHOICE * bool(
                thing.prize
            )
        case Prop():
            return name_of(content.props, thing.id)
        case Gas():
            return f"a pocket of {name_of(content.clouds, thing.id)}"
        case Trap():
            return name_of(content.traps, thing.id) + ", hidden" * thing.hidden
        case Plate():
            return f"plate: {name_of(content.traps, thing.trap or 'trap')}"
        case Secret():
            return f"secret door, DC {thing.dc}"
        case Decor(text=str(text)):
            return f"“{text}”"
    return None if isinstance(thing, Decor | Door) else symbol_name(thing)


def _items(holder: Chest | Trader, content: Content) -> str:
    return ", ".join(with_counts(item_names(content, holder.items, holder.runes))) or "nothing"


def with_counts(texts: Iterable[str]) -> list[str]:
    """Each text once, with its count if it is repeated: `Rat (3)`."""
    return [text if count == 1 else f"{text} ({count})" for text, count in Counter(texts).items()]


def _sentences(texts: list[str]) -> str:
    return " ".join(capitalised(text) + "." * (text[-1] != "”") for text in with_counts(texts))
