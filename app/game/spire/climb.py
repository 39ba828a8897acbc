"""A climb of the Spire as a game: commands go in, and events come out."""

from typing import Any
from zlib import crc32

from msgspec.structs import replace

from app.game.core.actor import Item
from app.game.core.commands import ChooseTalent, Refusal, Resign, Scout
from app.game.core.context import Handler
from app.game.core.effects import CORE_HANDLERS
from app.game.core.events import Died, Event, Refused
from app.game.core.run import Summary, summarise
from app.game.core.talents import TalentOffer, talent_offer
from app.game.spire import forecast
from app.game.spire.command_handlers import carry_out, options_now
from app.game.spire.commands import Aim, Choose, Ended, Go, SpireCommand
from app.game.spire.house import Bequest
from app.game.spire.option import Option
from app.game.spire.rooms.base import RoomRules
from app.game.spire.rooms.fight import summon
from app.game.spire.rooms.opening import active_room
from app.game.spire.setup import Setup
from app.game.spire.state import State
from app.game.spire.triggers import SPIRE_HANDLERS
from app.game.spire.world import SpireWorld
from generation.content.effects import EffectKind

_HANDLERS: dict[EffectKind, Handler] = {**CORE_HANDLERS, **SPIRE_HANDLERS, "summon": summon}


class Climb:
    """The screen and the bot read `world`, and change it only through `do`."""

    def __init__(self, setup: Setup, state: State | None = None) -> None:
        self.world = world = SpireWorld(setup, _HANDLERS, state)
        if state:
            world.rng.state = state.rng
        else:
            world.begin_floor()
            world.take_events()
        self.setup, self.content = setup, setup.content
        self.state, self.hero = world.state, world.hero
        self._options: list[Option] | None = None

    @property
    def active_room(self) -> RoomRules[Any] | None:
        return active_room(self.world)

    def options(self) -> list[Option]:
        if self._options is None:
            self._options = options_now(self.world) if self.state.outcome == "alive" else []
        return self._options

    def talent_offer(self) -> TalentOffer | None:
        return talent_offer(self.content, self.hero, "spire", self.setup.seed)

    def could_kill(self, command: SpireCommand) -> bool:
        """Whether the climber would die of this command if every roll went against them."""
        if self.state.outcome != "alive" or isinstance(
            command, Go | Aim | ChooseTalent | Scout | Resign
        ):
            return False
        if isinstance(command, Choose) and not any(
            option.id == command.option and option.may_hurt for option in self.options()
        ):
            return False
        return forecast.could_kill(self.world, command)

    def do(self, command: SpireCommand) -> list[Event]:
        world, state = self.world, self.state
        if state.outcome != "alive":
            return [Refused("The climb is over.")]
        try:
            carry_out(world, command, self.options)
            state.turns += not isinstance(command, Aim | ChooseTalent | Scout)
        except Refusal as refusal:
            world.emit(Refused(str(refusal)))
        self._options = None
        events = world.take_events()
        for event in events:
            if isinstance(event, Died) and event.who.hero:
                world.end("died", event.cause)
        return events if state.outcome == "alive" else [*events, Ended(state.outcome)]

    def bequest(self) -> Bequest:
        """Knowledge, lore and gold sent ahead outlive even death. What is carried does not."""
        state, hero = self.state, self.hero
        kept = Bequest(
            heir=self.summary(),
            gold=state.gold_sent,
            knowledge=state.knowledge,
            pages=tuple(state.pages),
        )
        if state.outcome == "died":
            return kept
        carried = (*hero.gear.values(), *hero.pack)
        items = [replace(item, count=1, letter="") for item in carried for _ in range(item.count)]
        for issued in map(Item, self.setup.issued()):
            if issued in items:
                items.remove(issued)
        return replace(kept, gold=kept.gold + hero.gold, items=tuple(items))

    def snapshot(self) -> State:
        self.state.rng = self.world.rng.state
        return self.state

    def fingerprint(self) -> int:
        state, hero, stream = self.state, self.hero, self.world.rng.state
        place = state.turns, state.depth, state.here.room
        return crc32(repr((place, hero.hp, hero.mana, hero.gold, stream[0], stream[-1])).encode())

    def summary(self) -> Summary:
        state, scouted = self.state, self.state.scouted or self.setup.depth > 1
        return summarise(
            self.setup.seed,
            self.hero,
            state,
            deepest=state.depth,
            scouted=scouted,
            rank=self.setup.rank,
        )
