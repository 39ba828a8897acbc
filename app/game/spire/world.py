"""A climb's state, with the lookups and the small changes that every room's rules need."""

from collections import Counter
from collections.abc import Mapping

from app.game.core.context import Handler, RulesContext
from app.game.core.damage import heal, restore_mana
from app.game.core.events import Roll
from app.game.core.narration import Tone
from app.game.core.run import Outcome
from app.game.spire.challenges import Challenge, Fight
from app.game.spire.commands import Arrived, Cleared, Told
from app.game.spire.setup import APTITUDES, Setup, make_climber
from app.game.spire.state import Progress, State
from generation.content.effects import EffectKind
from generation.content.spire import DomainDef
from generation.pipeline.rng import DeterministicRNG, Domain
from generation.spire.model import Room, SpireFloor, tier_of


class SpireWorld(RulesContext):
    def __init__(
        self, setup: Setup, handlers: Mapping[EffectKind, Handler], state: State | None = None
    ) -> None:
        rng = DeterministicRNG(setup.seed, Domain.PLAY, "spire")
        super().__init__(setup.content, rng, APTITUDES, handlers)
        self.setup, self.tables, self.tuning = setup, setup.content.spire, setup.content.spire.climb
        self.perks = Counter(each.perk for each in setup.house.owned(setup.content))
        self.state = state or State(hero=make_climber(self, setup), depth=setup.depth)
        self.hero = self.state.hero

    # Lookups

    @property
    def floor(self) -> SpireFloor:
        return self.setup.floors[self.state.depth - 1]

    @property
    def domain(self) -> DomainDef:
        return self.tables.domains[self.floor.domain]

    @property
    def here(self) -> Progress:
        return self.state.here

    @property
    def room(self) -> Room:
        return self.floor.rooms[self.here.room]

    @property
    def challenge(self) -> Challenge | None:
        """What the climber is busy with, if anything."""
        return self.here.waiting[self.here.room] if self.here.engaged else None

    @property
    def fight(self) -> Fight | None:
        return self.challenge if isinstance(self.challenge, Fight) else None

    @property
    def free_rooms(self) -> int:
        """How many rooms can be cleared on a floor before its guardian grows stronger."""
        return self.tuning.grace + self.perks["grace"]

    @property
    def guardian_bonus(self) -> int:
        """The percent by which the rooms cleared beyond those have strengthened it."""
        return self._rooms_over * self.tuning.wrath

    @property
    def _rooms_over(self) -> int:
        return max(0, self.here.time - self.free_rooms)

    # Changes

    def say(self, text: str, tone: Tone = "plain", roll: Roll | None = None) -> None:
        self.emit(Told(text, tone, roll))

    def start(self, challenge: Challenge) -> None:
        self.here.waiting[self.here.room], self.here.engaged = challenge, True

    def step_back(self) -> None:
        here = self.here
        here.room, here.engaged = here.came_from, False

    def open_doors(self) -> None:
        """Count the room as cleared. Whatever it offers goes on waiting."""
        here = self.here
        here.engaged = False
        if here.room not in here.cleared:
            here.cleared.append(here.room)
            self.emit(Cleared(here.room))
            self.pass_time(1)

    def finish_room(self) -> None:
        self.open_doors()
        del self.here.waiting[self.here.room]

    def pass_time(self, rooms: int) -> None:
        before = self._rooms_over
        self.here.time += rooms
        if self._rooms_over != before and self.floor.guardian.id not in self.here.cleared:
            change = "stirs, and grows stronger" if self._rooms_over > before else "settles"
            self.say(f"The {self.floor.guardian.rank} {change}.", "warning")

    def go_up_to(self, depth: int) -> None:
        new_domain = tier_of(depth) > tier_of(self.state.depth)
        self.state.depth, self.state.here = depth, Progress()
        self.emit(Arrived(depth, self.domain.name))
        share = 100 if new_domain else self.tuning.respite
        heal(self, self.hero, self.hero.max_hp * share // 100)
        restore_mana(self, self.hero, self.hero.max_mana * share // 100)

    def end(self, outcome: Outcome, cause: str | None) -> None:
        self.state.outcome, self.state.cause = outcome, cause
