"""A climb of the Spire: where the climber is, what may be done there, and how it ends."""

from collections import Counter
from zlib import crc32

from app.game.core import inventory
from app.game.core.actor import Item
from app.game.core.commands import Refusal, Scout
from app.game.core.damage import heal, hurt, restore_mana
from app.game.core.dice import dice
from app.game.core.effects import CORE_HANDLERS
from app.game.core.events import Died, Event, Refused, Roll
from app.game.core.growth import gain_xp
from app.game.core.narration import Tone
from app.game.core.referee import Casting, Referee
from app.game.core.run import Outcome, Summary, summarise
from app.game.spire import commands as c
from app.game.spire import doors
from app.game.spire.challenge import Option
from app.game.spire.command_handlers import obey
from app.game.spire.house import Bequest
from app.game.spire.mana import count_encounter
from app.game.spire.rooms.fight import Fight, summon
from app.game.spire.rooms.opening import challenge_in, spoils_of
from app.game.spire.setup import APTITUDES, Setup, first_climber
from app.game.spire.state import AnyChallenge, Progress, State
from generation.content.effects import Effect
from generation.pipeline.rng import DeterministicRNG, Domain
from generation.spire.model import TOP_FLOOR, Room, tier_of

_XP_SHARES = {None: 1, "warden": 2, "guardian": 5}


class Climb(Referee):
    def __init__(self, setup: Setup, state: State | None = None) -> None:
        rng = DeterministicRNG(setup.seed, Domain.PLAY, "spire")
        super().__init__(setup.content, rng, APTITUDES, {**CORE_HANDLERS, "summon": summon})
        self.setup, self.tables, self.tuning = setup, setup.content.spire, setup.content.spire.climb
        self.perks = Counter(each.perk for each in setup.house.owned(setup.content))
        if state:
            rng.state = state.rng
        self.state = state = state or State(hero=first_climber(self, setup), depth=setup.depth)
        self.hero = state.hero
        self._stand_on(state.depth)
        self._options: list[Option] | None = None

    def _stand_on(self, depth: int) -> None:
        self.floor = self.setup.floors[depth - 1]
        self.domain = self.tables.domains[self.floor.domain]

    # What the climber sees

    @property
    def here(self) -> Progress:
        return self.state.here

    @property
    def room(self) -> Room:
        return self.floor.rooms[self.here.room]

    @property
    def challenge(self) -> AnyChallenge | None:
        return self.here.waiting[self.here.room] if self.here.engaged else None

    @property
    def fight(self) -> Fight | None:
        return self.challenge if isinstance(self.challenge, Fight) else None

    @property
    def grace(self) -> int:
        return self.tuning.grace + self.perks["grace"]

    @property
    def wrath(self) -> int:
        """The rooms by which the floor's guardian has been strengthened."""
        return max(0, self.here.time - self.grace)

    def options(self) -> list[Option]:
        if self._options is None:
            if self.state.outcome != "alive":
                return []
            challenge = self.challenge
            self._options = challenge.options(self) if challenge else doors.options(self)
        return self._options

    # Commands

    def do(self, command: c.SpireCommand) -> list[Event]:
        state = self.state
        if state.outcome != "alive":
            return [Refused("The climb is over.")]
        try:
            obey(self, command)
            state.turns += not isinstance(command, c.Aim | Scout)
        except Refusal as refusal:
            self.emit(Refused(str(refusal)))
        self._options = None
        events = self.take_events()
        for event in events:
            if isinstance(event, Died) and event.who.hero:
                self.end("died", event.cause)
        return events if state.outcome == "alive" else [*events, c.Ended(state.outcome)]

    # Moving

    def go(self, room: int) -> None:
        here = self.here
        if self.fight:
            raise Refusal("You are in a fight. Win it, or retreat.")
        if room == here.room:
            raise Refusal("You are there already.")
        if reason := doors.barrier(self, room):
            raise Refusal(reason)
        ways_in = [each for each in doors.exits(self, room) if each in here.cleared]
        here.came_from = here.room if here.room in ways_in else next(iter(ways_in), room)
        here.room, here.engaged = room, False
        self.emit(c.Entered(room, self.room.type))
        if room not in here.visited:
            here.visited.append(room)
        if room not in here.cleared:
            self.engage(here.waiting.get(room) or challenge_in(self, self.room))

    def engage(self, challenge: AnyChallenge) -> None:
        self.here.waiting[self.here.room], self.here.engaged = challenge, True

    def withdraw(self) -> None:
        here = self.here
        here.room, here.engaged = here.came_from, False

    def rise(self, depth: int) -> None:
        new_domain = tier_of(depth) > tier_of(self.state.depth)
        self.state.depth, self.state.here = depth, Progress()
        self._stand_on(depth)
        self.emit(c.Arrived(depth, self.domain.name))
        share = 100 if new_domain else self.tuning.respite
        heal(self, self.hero, self.hero.max_hp * share // 100)
        restore_mana(self, self.hero, self.hero.max_mana * share // 100)

    def end(self, outcome: Outcome, cause: str | None) -> None:
        self.state.outcome, self.state.cause = outcome, cause

    # What rooms do to the climber

    def say(self, text: str, tone: Tone = "plain", roll: Roll | None = None) -> None:
        self.emit(c.Told(text, tone, roll))

    def befall(self, effects: tuple[Effect, ...], cause: str) -> None:
        power = dice(self.domain.harm)
        self.apply(effects, Casting(cause=cause, targets=[self.hero], power=power))

    def harm(self, cause: str, share: float = 1) -> None:
        hurt(self, self.hero, round(dice(self.domain.harm).roll(self.rng) * share), "blunt", cause)

    def usual_harm(self, share: float = 1) -> int:
        return round(dice(self.domain.harm).mean * share)

    def give(self, item: Item) -> None:
        """Gear for an empty slot is put on. What the pack has no room for is left lying."""
        if self.content.items[item.id].rarity == "epic" and item.id not in self.state.artifacts:
            self.state.artifacts.append(item.id)
        hero, definition = self.hero, self.content.items[item.id]
        worn = inventory.displaced_by(self.content, hero, definition)
        if not inventory.take(self, hero, item):
            self.here.lying.setdefault(self.here.room, []).append(item)
        elif inventory.slot_for(definition, hero) and not worn:
            inventory.equip(self, hero, len(hero.pack) - 1)

    def loot(self) -> list[Item]:
        """The room's. An artifact that the climber has met before is not there."""
        known = {*self.state.artifacts, *(item.id for item in self.setup.kit)}
        known |= {item.id for item in self.setup.house.store}
        return [
            Item(item.id, plus=item.plus)
            for item in self.room.loot
            if item.id not in known or self.content.items[item.id].rarity != "epic"
        ]

    def pass_time(self, rooms: int) -> None:
        before = self.wrath
        self.here.time += rooms
        if self.wrath != before and self.floor.guardian.id not in self.here.cleared:
            change = "stirs, and grows stronger" if self.wrath > before else "settles"
            self.say(f"The {self.floor.guardian.rank} {change}.", "warning")

    def defer(self) -> None:
        """Open the room's doors. Whatever it offers goes on waiting."""
        here = self.here
        here.engaged = False
        if here.room not in here.cleared:
            here.cleared.append(here.room)
            self.emit(c.Cleared(here.room))
            self.pass_time(1)

    def finish(self) -> None:
        self.defer()
        del self.here.waiting[self.here.room]

    def overcome(self, *, gold: bool = True, loot: bool = True, xp: bool = True) -> None:
        """End a challenge, and pay what was earned."""
        if not self.hero.alive:
            return
        room = self.room
        self.finish()
        count_encounter(self, self.hero)
        if gold and room.gold:
            inventory.take_gold(self, self.hero, room.gold)
        if room.rank == "guardian":
            self.state.guardians += 1
            self.learn(tier_of(self.state.depth))
        if room.rank and self.state.depth == TOP_FLOOR:
            self.end("won", None)
        if loot and self.state.outcome == "alive" and (offer := spoils_of(self, room)):
            self.engage(offer)
        elif loot:
            for item in self.loot():
                self.give(item)
        gain_xp(self, self.hero, xp * self.domain.xp * _XP_SHARES[room.rank])

    def learn(self, knowledge: int) -> None:
        self.state.knowledge += knowledge
        self.say(f"Your House gains {knowledge} Knowledge.", "good")

    # For saves, replays and the House

    def bequest(self) -> Bequest:
        """Knowledge outlives even death. Gold and items come home only with the climber."""
        state, hero = self.state, self.hero
        if state.outcome == "died":
            return Bequest(heir=self.summary(), knowledge=state.knowledge)
        carried = (*hero.gear.values(), *hero.pack)
        items = [Item(item.id, plus=item.plus) for item in carried for _ in range(item.count)]
        for issued in map(Item, self.setup.issued()):
            if issued in items:
                items.remove(issued)
        return Bequest(
            heir=self.summary(), gold=hero.gold, knowledge=state.knowledge, items=tuple(items)
        )

    def snapshot(self) -> State:
        self.state.rng = self.rng.state
        return self.state

    def fingerprint(self) -> int:
        state, hero, stream = self.state, self.hero, self.rng.state
        place = state.turns, state.depth, self.here.room
        return crc32(repr((place, hero.hp, hero.mana, hero.gold, stream[0], stream[-1])).encode())

    def summary(self) -> Summary:
        state, scouted = self.state, self.state.scouted or self.setup.depth > 1
        return summarise(self.setup.seed, self.hero, state, deepest=state.depth, scouted=scouted)
