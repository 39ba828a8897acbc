"""What the game master needs to know of each room of a dungeon."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from generation.content.model import Content
from generation.export.picture.furniture import (
    capitalised,
    link_letters,
    link_of,
    named,
    symbol_name,
)
from generation.export.picture.page import Note
from generation.generator import Sources
from generation.model.floor import Floor, Room
from generation.model.things import (
    Chest,
    Decor,
    Door,
    Loot,
    Monster,
    Plate,
    Secret,
    Thing,
    Trader,
    Trap,
)

_PASSAGES = "Passages and closets"
_ROLES = {
    "enemies": "Lair",
    "treasure": "Treasure room",
    "trap": "Trapped room",
    "puzzle": "Puzzle room",
    "rest": "Resting place",
    "boss": "Boss chamber",
}
_SORTS = {Monster: "Monsters", Chest: "Treasure", Loot: "Treasure"}


def room_notes(floor: Floor, sources: Sources) -> Iterator[Note]:
    """What is in no room is given by its column and row. So is all of a floor that is one room."""
    letters, rooms = link_letters(floor), numbered_rooms(floor)
    boxes = {f"{n}. {_room_name(room, floor, sources)}": room.box for n, room in rooms.items()}
    said: dict[str, list[str]] = defaultdict(list, {heading: [] for heading in boxes})
    for thing in sorted(floor.things, key=lambda thing: (type(thing) is not Monster, thing.kind)):
        link = link_of(thing)
        text = f"{symbol_name(thing)} {letters[link]}" if link else _told(thing, sources.content)
        inside = next((name for name, box in boxes.items() if box.grown().holds(thing.at)), None)
        if text and inside:
            said[inside].append(text)
        elif text:
            heading = _PASSAGES if rooms else _SORTS.get(type(thing), "Traps, doors and words")
            said[heading].append(f"[{thing.at[0]},{thing.at[1]}] {capitalised(text)}")
    return (Note(heading, _sentences(texts) or "Empty.") for heading, texts in said.items())


def numbered_rooms(floor: Floor) -> dict[int, Room]:
    """From 0, as the floor's JSON and the inspector have them. A lone room needs no number."""
    return dict(enumerate(floor.rooms)) if len(floor.rooms) > 1 else {}


def _room_name(room: Room, floor: Floor, sources: Sources) -> str:
    if room.vault:
        return named(sources.library.vaults, room.vault)
    if room.box.holds(floor.entry):
        return "The way in"
    if (down := floor.find(">")) and room.box.holds(down):
        return "The way down"
    return _ROLES.get(room.role or "", "Room")


def _told(thing: Thing, content: Content) -> str | None:
    """Nothing, for plain doors and decor."""
    match thing:
        case Monster():
            stance = {"asleep": "asleep", "guard": "on guard", "wander": "wandering"}[thing.stance]
            return f"{named(content.monsters, thing.id)}, {stance}"
        case Chest():
            state = "locked " * thing.locked + "trapped " * thing.trapped
            return f"{state}chest: {_items(thing.items, content)}"
        case Trader():
            return f"trader: {_items(thing.items, content)}"
        case Loot():
            return named(content.items, thing.id)
        case Trap():
            return named(content.traps, thing.id) + ", hidden" * thing.hidden
        case Plate():
            return f"plate: {named(content.traps, thing.trap or 'trap')}"
        case Secret():
            return f"secret door, DC {thing.dc}"
        case Decor(text=str(text)):
            return f"“{text}”"
    return None if isinstance(thing, Decor | Door) else symbol_name(thing)


def _items(items: Iterable[str], content: Content) -> str:
    return ", ".join(tallied(named(content.items, item) for item in items)) or "nothing"


def tallied(texts: Iterable[str]) -> list[str]:
    return [text if count == 1 else f"{text} ({count})" for text, count in Counter(texts).items()]


def _sentences(texts: list[str]) -> str:
    return " ".join(capitalised(text) + "." * (text[-1] != "”") for text in tallied(texts))
