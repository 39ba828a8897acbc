"""A climb's state, with the lookups and the small changes that every room's rules need."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Literal

from app.game.core.actor import Actor
from app.game.core.context import Handler, RulesContext
from app.game.core.damage import heal, restore_mana
from app.game.core.events import Roll
from app.game.core.narration import Tone
from app.game.core.run import Outcome
from app.game.core.traits import add_trait, remove_trait
from app.game.core.triggers import begin_floor, fire
from app.game.spire.challenges import Challenge, Fight, PuzzleAttempt, Scene
from app.game.spire.commands import Arrived, Cleared, Told
from app.game.spire.setup import CHECK_ATTRIBUTES, Setup, make_climber
from app.game.spire.state import Progress, State
from generation.content.effects import EffectKind
from generation.content.spire import CHALLENGE_HUES, DomainDef
from generation.pipeline.rng import DeterministicRNG, Domain
from generation.spire.model import Room, SpireFloor, tier_of


class SpireWorld(RulesContext):
    def __init__(
        self, setup: Setup, handlers: Mapping[EffectKind, Handler], state: State | None = None
    ) -> None:
        rng = DeterministicRNG(setup.seed, Domain.PLAY, "spire")
        super().__init__(setup.content, rng, CHECK_ATTRIBUTES, handlers)
        self.setup, self.tables, self.tuning = setup, setup.content.spire, setup.content.spire.climb
        self._perks = Counter(each.perk for each in setup.house.owned(setup.content))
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

    def perk(self, name: Literal["grace", "insight", "foresight"]) -> int:
        """From the House and from the climber's own traits."""
        return self._perks[name] + self.hero.stat(name)

    def foes_of(self, actor: Actor) -> Sequence[Actor]:
        """The climber's target comes first."""
        if not (fight := self.fight):
            return ()
        if actor.hero:
            return sorted(fight.living, key=lambda foe: foe.id != fight.aimed)
        return [self.hero] * self.hero.alive

    def allies_of(self, actor: Actor) -> Sequence[Actor]:
        foes = self.fight.living if self.fight and not actor.hero else ()
        return [foe for foe in foes if foe is not actor]

    @property
    def free_rooms(self) -> int:
        """How many rooms can be cleared on a floor before its guardian grows stronger."""
        return max(0, self.tuning.grace + self.perk("grace"))

    @property
    def guardian_bonus(self) -> int:
        """The percent by which the rooms cleared beyond those have strengthened it."""
        return self.rooms_over * self.tuning.wrath

    @property
    def rooms_over(self) -> int:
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
            here.time += 1
            colour = self.room.colour
            self.state.recent_colours += [colour] if colour and colour in CHALLENGE_HUES else []
            fought = self.room.monsters and not isinstance(
                here.waiting.get(here.room), Scene | PuzzleAttempt
            )
            fire(self, "cleared", self.hero, tags=(colour or "", "" if fought else "peaceful"))

    def finish_room(self) -> None:
        self.open_doors()
        del self.here.waiting[self.here.room]

    def report_clock(self, was_over: int) -> None:
        """Tell how a command has moved the guardian's clock, all its causes taken together."""
        if self.rooms_over != was_over and self.floor.guardian.id not in self.here.cleared:
            stirs = self.rooms_over > was_over
            change = "stirs, and grows stronger" if stirs else "settles"
            self.say(f"The {self.floor.guardian.rank} {change}.", "warning")
            if stirs:
                fire(self, "stir", self.hero)

    def go_up_to(self, depth: int) -> None:
        new_domain = tier_of(depth) > tier_of(self.state.depth)
        if new_domain and self.domain.rule:
            remove_trait(self, self.hero, self.domain.rule)
        self.state.depth, self.state.here = depth, Progress()
        self.emit(Arrived(depth, self.domain.name))
        share = 100 if new_domain else self.tuning.respite
        heal(self, self.hero, self.hero.max_hp * share // 100)
        restore_mana(self, self.hero, self.hero.max_mana * share // 100)
        self.begin_floor()

    def begin_floor(self) -> None:
        if self.domain.rule:
            add_trait(self, self.hero, self.domain.rule)
        begin_floor(self, self.hero)

    def end(self, outcome: Outcome, cause: str | None) -> None:
        self.state.outcome, self.state.cause = outcome, cause
