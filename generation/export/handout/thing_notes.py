"""What the game master needs to know of each thing on a floor."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from generation.content.item_names import ONE_OF_A_CHOICE, item_names
from generation.content.model import Content
from generation.describe.exits import RoomMap
from generation.export.handout.numbers import (
    MonsterNumbers,
    carried_by,
    dc_on,
    effect_phrases,
    scaled_dice,
    trap_of,
)
from generation.export.handout.wire_notes import WireNotes
from generation.export.picture.things import STANCE_WORDS, link_letters, name_of
from generation.model import things as t
from generation.model.floor import Floor
from generation.model.geometry import Pos
from generation.model.locks import link_of
from generation.words import capitalised, counted, listed

Line = tuple[str, str]
"""A label and its text."""

_LABELS = ("Monsters", "Tactics", "Hazards", "Doors", "Features", "Treasure")
_LANDMARKS = {
    "fountain": "fountain: restores all health and mana, once",
    "rest": "rest point: restores all health and mana, once",
    "shrine": "shrine: grants one boon at a cost, once",
}
_FORCING_PENALTY = 2


class ThingNotes:
    def __init__(self, floor: Floor, content: Content, rooms: RoomMap) -> None:
        self._floor, self._content, self._rooms = floor, content, rooms
        self._wires = WireNotes(floor, content, self.place)
        self._letters, tuning = link_letters(floor), content.tuning
        self._lock_dc, self._search_dc, self.trap_dc = (
            dc_on(floor, base) for base in (tuning.lock_dc, tuning.search_dc, tuning.trap_dc)
        )

    def lines(self, things: Iterable[t.Thing]) -> list[Line]:
        notes: dict[str, Counter[str]] = defaultdict(Counter)
        packs: dict[t.Monster, list[t.Monster]] = defaultdict(list)
        gases: Counter[str] = Counter()
        for thing in things:
            if isinstance(thing, t.Monster):
                packs[replace(thing, at=(0, 0), stance="asleep")].append(thing)
            elif isinstance(thing, t.Gas):
                gases[name_of(self._content.clouds, thing.id)] += thing.volume
            elif note := self._note(thing):
                notes[note[0]][note[1]] += 1
        for gas, volume in gases.items():
            notes["Hazards"][f"{gas}, over {counted(volume, 'square')}"] = 1
        for pack in packs.values():
            notes["Monsters"][self._pack(pack)] += len(pack)
        for name in dict.fromkeys(monster.group for monster in packs):
            if group := self._content.groups.get(name or ""):
                notes["Tactics"][f"They fight as one ({group.name}). {group.text}".rstrip(". ")] = 1
        return [
            (label, " ".join(_sentence(text, count) for text, count in notes[label].items()))
            for label in _LABELS
            if label in notes
        ]

    def place(self, at: Pos) -> str:
        """Such as `room 4`, or `[3,9] near room 4`."""
        if (index := self._rooms.room_at(at)) is not None:
            return f"room {self._floor.rooms[index].number}"
        index = self._rooms.nearest_room(at)
        near = "" if index is None else f" near room {self._floor.rooms[index].number}"
        return f"[{at[0]},{at[1]}]{near}"

    def door(self, door: t.Door | t.Secret) -> str:
        if isinstance(door, t.Secret):
            return f"secret door (notice DC {door.dc})"
        if not (link := link_of(door)):
            return "door" if door.state == "closed" else f"{door.state} door"
        others = (each for each in self._floor.things if not isinstance(each, t.Door))
        found = Counter((o.kind, self.place(o.at)) for o in others if link_of(o) == link)
        means = [
            f"the {kind if count == 1 else counted(count, kind)} in {place}"
            for (kind, place), count in found.items()
        ]
        pick = f"; or pick, DC {self._lock_dc}" * (door.state == "locked")
        opens = listed(means).replace(" in [", " at [")
        if self._has_hidden_parts(door.wire):
            opens = self._wires.switches(link[1])
        return f"{door.state} door {self._letters[link]} (opened by {opens}{pick})"

    def _has_hidden_parts(self, wire: str | None) -> bool:
        return wire is not None and any(part.wire == wire for part in self._floor.wiring)

    def wiring_in(self, room: int | None) -> list[Line]:
        """What the hidden parts of wires do, for each wire that has one in this room."""
        parts = [part for part in self._floor.wiring if self._rooms.room_at(part.at) == room]
        lines = [
            ("On entering" if room is not None else f"At {self.place(part.at)}", f"“{part.text}”")
            for part in parts
            if not part.wire
        ]
        for wire in dict.fromkeys(part.wire for part in parts if part.wire):
            if self._is_told_already(wire, room):
                continue
            text = f"Worked by {self._wires.switches(wire)}, it {self._wires.outcomes(wire)}"
            lines.append((f"Wire {self._letters['wire', wire]}", _sentence(text, 1)))
        return lines

    def _is_told_already(self, wire: str, room: int | None) -> bool:
        """By its one lever or plate in this room or, for the passages, in any room."""
        floor, room_at = self._floor, self._rooms.room_at
        parts = [part for part in floor.wiring if part.wire == wire]
        if room is None and any(room_at(part.at) is not None for part in parts):
            return True
        seen = [s for s in floor.things if isinstance(s, t.Lever | t.Plate) and s.wire == wire]
        has_hidden_switch = any(part.kind in ("death", "enter") for part in parts)
        return not has_hidden_switch and [room_at(each.at) for each in seen] == [room]

    def _note(self, thing: t.Thing) -> Line | None:
        hidden = f"hidden (notice DC {self._search_dc}) "
        fall = f"{scaled_dice(self._content.tuning.pit_damage, times=self._floor.tier)} blunt"
        match thing:
            case t.Door() | t.Secret():
                return (
                    ("Doors", self.door(thing))
                    if link_of(thing) or thing.kind == "secret"
                    else None
                )
            case t.Lever() | t.Plate() if self._has_hidden_parts(thing.wire):
                wire = thing.wire or ""
                letter = self._letters["wire", wire]
                return "Features", f"{thing.kind} {letter}, which {self._wires.outcomes(wire)}"
            case t.Key() | t.Lever() | t.Plate() if link := link_of(thing):
                doors = (d for d in self._floor.things if type(d) is t.Door and link_of(d) == link)
                where = listed(self.place(door.at) for door in doors)
                return (
                    "Features",
                    f"{thing.kind} {self._letters[link]}, for the door at {where}".replace(
                        "at room", "in room"
                    ),
                )
            case t.Plate(trap=str(trap)):
                return "Hazards", f"{hidden}plate, which sets off the {self._trap(trap)}"
            case t.Trap():
                return "Hazards", hidden * thing.hidden + self._trap(thing.id)
            case t.Pit():
                return "Hazards", f"{hidden * thing.hidden}pit: {fall}"
            case t.Collapsing():
                return "Hazards", f"collapsing floor: a pit ({fall}) once it has been crossed"
        return self._feature_or_treasure(thing)

    def _feature_or_treasure(self, thing: t.Thing) -> Line | None:
        content = self._content
        match thing:
            case t.Prop() if prop := content.props.get(thing.id):
                return "Features", prop.name
            case t.Decor(text=str(text)):
                return "Features", f"inscription: “{text}”"
            case t.Trader():
                return "Features", f"trader, selling {self._items(thing.items, thing.runes)}"
            case t.Loot():
                return "Treasure", self._items([thing.id], thing.runes) + ONE_OF_A_CHOICE * bool(
                    thing.prize
                )
            case t.Chest():
                return "Treasure", self._chest(thing)
        return ("Features", _LANDMARKS[thing.kind]) if thing.kind in _LANDMARKS else None

    def _pack(self, pack: list[t.Monster]) -> str:
        """Monsters that differ at most in where and how they stand."""
        monster, stances = pack[0], Counter(STANCE_WORDS[each.stance] for each in pack)
        name = name_of(self._content.monsters, monster.id)
        text = f"{monster.name} ({name})" if monster.name else name
        text += ", " + listed(f"{n} " * (len(stances) > 1) + each for each, n in stances.items())
        if monster.id in self._content.monsters:
            text += f": {MonsterNumbers(monster, self._floor, self._content)}"
        carried = carried_by(monster, self._content)
        return text + (f"; carries {self._items(carried)}" if carried else "")

    def _trap(self, trap_id: str) -> str:
        if not (trap := self._content.traps.get(trap_id)):
            return trap_id
        reach = f", to all within {trap.radius}" * (trap.radius > 0)
        effects = effect_phrases(self._content, trap.effects, self.trap_dc)
        return f"{trap.name}: {' and '.join(effects)}{reach}"

    def _chest(self, chest: t.Chest) -> str:
        text = f"chest: {self._items(chest.items, chest.runes)}"
        if chest.locked:
            text += (
                f". Locked (pick DC {self._lock_dc}, force DC {self._lock_dc + _FORCING_PENALTY})"
            )
        if trap_id := trap_of(chest, self._floor, self._content):
            trap = self._trap(trap_id)
            text += f". Trapped (notice DC {self._search_dc}, disarm DC {self.trap_dc}), {trap}"
        return text

    def _items(self, items: Iterable[str], runes: t.Runes = ()) -> str:
        known, counts = self._content.items, Counter(items)
        names = dict(zip(counts, item_names(self._content, counts, runes), strict=True))
        return listed(
            f"{count} × " * (count > 1)
            + names[item]
            + (f" ({known[item].price} gold)" if item in known else "")
            for item, count in counts.items()
        )


def _sentence(text: str, count: int) -> str:
    text = capitalised(text.strip())
    return f"{count} × " * (count > 1) + text + "." * (text[-1] not in ".”")
