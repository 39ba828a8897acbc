"""The one clock, which ticks the overworld and every dungeon. Only the hero crosses between."""

from zlib import crc32

from app.game.core.commands import Refusal
from app.game.core.events import Died, Event, Refused
from app.game.core.run import Summary
from app.game.grid import turns
from app.game.grid.commands import Buy, Cast, Sell, Wait
from app.game.grid.events import Slain
from app.game.realm import events as e
from app.game.realm.commands import Advance, Craft, Deed, Enter, Leave, RealmCommand, Sleep
from app.game.realm.crossing import Crossings
from app.game.realm.mind.common import forget_foes
from app.game.realm.mind.scorer import decide, weigh
from app.game.realm.state import State
from app.game.realm.town import do_business
from generation.model.geometry import within

_FREE_DEEDS = 30
"""How many deeds that take no time may come before one that does."""
_HERD_EVERY = 5
_MUSTER_DISTANCE = 5
_CAMPING_HEALS = 40
"""Resting in the open gives back one part in this many, each turn."""


class WorldLoop(Crossings):
    def do(self, command: RealmCommand) -> list[Event]:
        if isinstance(command, Advance):
            self._tick(unaided=True)
        else:
            self._until_ready()
            self._act(command)
            self._until_ready()
            self.state.mind.goal, self.state.mind.doing = "", "Taking stock"
            weigh(self._goals(), self.now)
        events, self._events = self._events, []
        return events

    def _until_ready(self) -> None:
        while not turns.is_ready(self.hero):
            self._tick(unaided=False)

    def _tick(self, *, unaided: bool) -> None:
        state = self.state
        state.tick += 1
        if unaided:
            self._let_hero_act()
        turns.tick(self.world)
        self._chronicle()
        if state.tick % _HERD_EVERY == 0:
            self._tend_camps()
        for entrance, dungeon in zip(self.land.entrances, state.dungeons, strict=True):
            if dungeon.respawns_at == state.tick:
                dungeon.generation, dungeon.respawns_at = dungeon.generation + 1, None
                name = self.now.name_of(entrance)
                self._events.append(e.Respawned(state.tick, entrance.id, dungeon.generation, name))

    def _let_hero_act(self) -> None:
        """A hero who is refused, or spends no time, loses the turn: the clock never stops."""
        for _ in range(_FREE_DEEDS):
            if not turns.is_ready(self.hero):
                return
            told, deed = len(self._events), decide(self._goals(), self.now)
            self._act(deed)
            if any(isinstance(event, Refused) for event in self._events[told:]):
                break
        # Something unseen may be in the way of a skill, and a step towards it brings it to light.
        aimed_at = [deed.at] if isinstance(deed, Cast) and deed.at else []
        self._act(self.now.walk(self.view.grid.tiles(aimed_at)) or Wait())

    def _tend_camps(self) -> None:
        state, here = self.state, self.state.inside is None
        self.wilds.herd(here)
        for index, due in enumerate(state.musters):
            if due is not None and due <= state.tick:
                camp = self.land.camps[index]
                if not (here and within(camp.at, self.hero.at, _MUSTER_DISTANCE)):
                    self.wilds.muster(camp)
                    state.musters[index] = None

    def _act(self, deed: Deed) -> None:
        try:
            if isinstance(deed, Enter):
                self._enter()
            elif isinstance(deed, Leave):
                self._leave(self._reason_to_leave())
            elif isinstance(deed, Buy | Sell | Craft | Sleep):
                if self.depths or not self.wilds.in_town:
                    raise Refusal("That can only be done in town.")
                do_business(self.wilds, deed, self.state.tick)
            else:
                self._camp_out(deed)
                turns.act(self.world, deed)
        except Refusal as refusal:
            self.world.emit(Refused(str(refusal)))
        self._chronicle()

    def _camp_out(self, deed: Deed) -> None:
        hero = self.hero
        if isinstance(deed, Wait) and not (self.depths or hero.statuses or self.view.foes()):
            hero.hp = min(hero.max_hp, hero.hp + 1 + hero.max_hp // _CAMPING_HEALS)

    def _chronicle(self) -> None:
        """Gather what the hero's world has to tell, and answer its deaths."""
        if not self.world.events:
            return
        cause = None
        for event in self.world.take_events():
            self._events.append(event)
            if isinstance(event, Slain):
                self._note_slain(event)
            elif isinstance(event, Died) and event.who.hero:
                cause = event.cause
        if cause is not None:
            self._wake_in_town(cause)

    def _note_slain(self, slain: Slain) -> None:
        state = self.state
        forget_foes(self.now)  # Whoever waited their turn has not tried the hero's patience.
        if self.depths is None:
            for index, camp in enumerate(self.land.camps):
                if state.musters[index] is None and not self.wilds.members(camp):
                    state.musters[index] = state.tick + self.config.camp_cooldown
        elif slain.boss and slain.drops:
            prize = self.content.items[slain.drops[0]]
            self._events.append(
                e.Dropped(state.tick, slain.kind, prize.id, prize.rarity, prize.name)
            )

    # For saves and replays.

    def snapshot(self) -> State:
        self.state.rng = self._rng.state
        return self.state

    def fingerprint(self) -> int:
        hero = self.hero
        facts = self.state.tick, self.state.inside, hero.at, hero.hp, hero.xp, hero.gold
        return crc32(repr(facts).encode())

    def summary(self) -> Summary:
        state, hero = self.state, self.hero
        return Summary(
            seed=self.setup.seed,
            hero=hero.name,
            calling=hero.kind,
            level=hero.level,
            outcome="alive",
            depth=state.tally.deepest,
            turns=state.tick,
            score=hero.xp,
        )
