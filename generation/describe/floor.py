"""Gives a floor its words. That is done on export, so play and sweeps never pay for it."""

from collections import Counter
from collections.abc import Iterable
from itertools import count
from typing import Any, TypeVar

from msgspec.structs import replace

from generation.content.descriptions import RoomPurpose
from generation.describe.exits import RoomMap
from generation.describe.phrases import PhraseDealer
from generation.describe.room_text import RoomWriter, kind_of
from generation.describe.room_view import RoomView, views_of
from generation.generator import Sources
from generation.model.floor import Floor, Room
from generation.model.things import Chest, Door, Monster
from generation.words import a, capitalised

F = TypeVar("F")

_TRIES = 12
_SHORT_TEXT = 5
"""A text of fewer sentences than this is given one more detail."""


def describe_floor(floor: F, sources: Sources, read_aloud: bool = True) -> F:
    """The floor with a name and a hook, and with a number, a name and a text for each room.

    Words that it already has are kept. The overworld and the Spire's floors come back as they are.
    Without `read_aloud`, the names are the same but no room gains a text.
    """
    if not isinstance(floor, Floor) or floor.kind == "realm":
        return floor
    room_map = RoomMap(floor)
    # The players' map bears the title, so it is drawn by what they see, and tells them no seed.
    seen = floor.grid.tile(floor.entry).flood(room_map.ground - room_map.secrets)
    phrases = PhraseDealer(floor, sources.content, "".join(floor.grid.draw("#", [(".", seen)])))
    person = phrases.deal(lambda table: table.people) or "somebody"
    title = phrases.sentence("titles", person=person)
    hook = _joined([phrases.sentence("hooks", person=person), _rumour(floor, sources, phrases)])
    rooms = _RoomDescriber(room_map, sources).rooms()
    if not read_aloud:
        rooms = [replace(new, text=old.text) for new, old in zip(rooms, floor.rooms, strict=True)]
    return replace(floor, name=floor.name or title, hook=floor.hook or hook, rooms=tuple(rooms))


def _rumour(floor: Floor, sources: Sources, phrases: PhraseDealer) -> str:
    """Something true of the floor, which the heroes might have heard before they came."""
    known = sources.content.monsters
    monsters = [t for t in floor.things if isinstance(t, Monster) and t.id in known]
    facts: dict[Any, str] = {}
    if any(isinstance(thing, Door) and thing.lock for thing in floor.things):
        facts["locks"] = ""
    if any(isinstance(thing, Chest) for thing in floor.things):
        facts["treasure"] = ""
    if monsters:
        facts["monster"] = a(known[Counter(m.id for m in monsters).most_common(1)[0][0]].name)
    if bosses := [known[monster.id].name for monster in monsters if monster.boss]:
        facts = {"boss": f"the {bosses[0].removeprefix('The ')}"}
    kind = phrases.deal(lambda table: [kind for kind in facts if table.rumours.get(kind)])
    return phrases.sentence("rumours", kind, what=facts[kind]) if kind else ""


class _RoomDescriber:
    """Keeps track of the names and sentences used, so that no two rooms read alike."""

    def __init__(self, room_map: RoomMap, sources: Sources) -> None:
        floor = room_map.floor
        phrases = PhraseDealer(floor, sources.content, floor.seed)
        self._floor, self._sources, self._phrases = floor, sources, phrases
        self._map, self._writer = room_map, RoomWriter(floor, sources.content, phrases)
        # Names are dealt apart, so that the texts are the same whether or not names were given.
        self._name_phrases = PhraseDealer(floor, sources.content, f"{floor.seed} names")
        self._names = {room.name for room in floor.rooms}
        self._pairs: set[tuple[str, str]] = set()

    def rooms(self) -> list[Room]:
        """A number that two rooms have is kept by the one that is reached first."""
        rooms, taken = list(self._floor.rooms), set()
        free = (n for n in count(1) if all(room.number != n for room in self._floor.rooms))
        views = views_of(self._map)
        for index in self._map.walking_order():
            room = rooms[index]
            number = room.number if room.number and room.number not in taken else next(free)
            taken.add(number)
            if not (room.name and room.text):
                room = self._described(room, views[index])
            rooms[index] = replace(room, number=number)
        return rooms

    def _described(self, room: Room, view: RoomView) -> Room:
        name = room.name or self._unused(self._given_name(room) or self._new_name(room, view))
        text = room.text or self._text(room, view, self._phrases.place_called(name))
        return replace(room, name=name, text=text)

    def _given_name(self, room: Room) -> str | None:
        if vault := self._sources.library.vaults.get(room.vault or ""):
            return vault.name
        recipe = self._sources.recipe
        if room.id and recipe and recipe.layout == "plan":
            return " ".join(map(capitalised, room.id.split("_")))
        return None

    def _new_name(self, room: Room, view: RoomView) -> str:
        """A room with a text of its own gets a plain name, which cannot contradict it."""
        natural = view.shape == "cave"
        place = self._name_phrases.deal(lambda t: (*t.places, *(t.caves if natural else t.rooms)))
        return place.name if place and not room.text else kind_of(view).title()

    def _unused(self, name: str) -> str:
        chosen, tries = name, count(1)
        while chosen in self._names:
            epithet = self._name_phrases.deal(lambda table: table.epithets)
            if (attempt := next(tries)) <= _TRIES and epithet and not name.startswith("The "):
                chosen = f"{epithet} {name}"
            else:
                chosen = f"{name} ({attempt + 1})"
        self._names.add(chosen)
        return chosen

    def _text(self, room: Room, view: RoomView, place: RoomPurpose | None) -> str:
        writer, phrases = self._writer, self._phrases
        character = place.text if place else phrases.sentence("details")
        sentences = [*writer.shape(view), character, *writer.terrain(view), *writer.things(view)]
        if room.dark:
            sentences.insert(0, phrases.sentence("features", "dark"))
        if place and len(sentences) + 2 < _SHORT_TEXT:
            sentences.append(phrases.sentence("details"))
        return _joined([*sentences, self._unused_sense_with(character), writer.exits(view)])

    def _unused_sense_with(self, character: str) -> str:
        for _ in range(_TRIES):
            if (character, sense := self._phrases.sentence("senses")) not in self._pairs:
                break
        self._pairs.add((character, sense))
        return sense


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))
