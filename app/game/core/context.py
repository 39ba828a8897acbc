"""The context that every rule is given: the content tables, the dice and the list of events."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.game.core.actor import Actor, Killer
from app.game.core.dice import NO_DICE, Dice
from app.game.core.events import Event, Roll, Who
from generation.content.effects import Effect, EffectKind
from generation.content.fields import Attribute, CheckKind
from generation.content.model import Content
from generation.model.geometry import Pos
from generation.pipeline.rng import DeterministicRNG

CheckAttributes = Mapping[CheckKind, Attribute]
"""The attribute that a game uses for each kind of check."""

MAX_EFFECT_DEPTH = 8
"""How deeply effects may set off effects, as a weapon does whose hit is another strike."""
MAX_NESTED_EFFECTS = 400
"""How many lists of effects one may set off in all. Depth alone would allow millions."""


@dataclass(kw_only=True, slots=True)
class EffectContext:
    """One use of a skill, an item or a trap: its targets and its strength."""

    cause: str
    targets: Sequence[Actor]
    source: Actor | None = None
    power: Dice = NO_DICE
    bonus: int = 0
    dc: int = 12
    centre: Pos | None = None
    tiles: Sequence[Pos] = ()
    by: Killer | None = None
    """What a death is put down to, if there is no `source`."""

    @property
    def killer(self) -> Killer | None:
        if self.source is None:
            return self.by
        return "hero" if self.source.hero else "monster"


Handler = Callable[[Any, Effect, EffectContext], None]
"""Carries out one kind of effect. Its first argument is the game's own kind of `RulesContext`."""


class RulesContext:
    """Each game's world is one. Rolls say whom they affect, so that a forecast can fix them."""

    def __init__(
        self,
        content: Content,
        rng: DeterministicRNG,
        check_attributes: CheckAttributes,
        handlers: Mapping[EffectKind, Handler],
    ) -> None:
        self.content, self.rng, self.check_attributes = content, rng, check_attributes
        self.handlers = handlers
        self.events: list[Event] = []
        self._effect_depth = self._nested_effects = 0
        self.running_triggers: set[tuple[int, str]] = set()
        self.chain_length = 0

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def take_events(self) -> list[Event]:
        events, self.events = self.events, []
        return events

    def who(self, actor: Actor) -> Who:
        return Who(actor.id, actor.name, actor.hero)

    def foes_of(self, actor: Actor) -> Sequence[Actor]:
        """Its living foes in this fight, or in sight. Triggers ask, and each game answers."""
        return ()

    def allies_of(self, actor: Actor) -> Sequence[Actor]:
        """Likewise, leaving out the actor itself."""
        return ()

    def d20(self, label: str, bonus: int, dc: int) -> Roll:
        return Roll(label, self.rng.between(1, 20), bonus, dc)

    def attack_roll(self, attacker: Actor, target: Actor, accuracy: int) -> Roll:
        return self.d20("d20", accuracy, target.stat("armour"))

    def check_roll(self, actor: Actor, kind: CheckKind, bonus: int, dc: int) -> Roll:
        return self.d20(self.check_attributes.get(kind, ""), bonus, dc)

    def damage_roll(self, dice: Dice, target: Actor) -> int:
        return dice.roll(self.rng)

    def healing_roll(self, dice: Dice, target: Actor) -> int:
        return dice.roll(self.rng)

    def chance_roll(self, percent: int, source: Actor | None) -> bool:
        """Whether something that `source` does only some of the time happens now."""
        return self.rng.chance(percent / 100)

    def check(self, actor: Actor, kind: CheckKind, dc: int) -> Roll:
        return self.check_roll(actor, kind, actor.stat(kind), dc)

    def save(self, actor: Actor, kind: CheckKind, dc: int) -> Roll:
        """A check against something done to the actor, which experience helps with."""
        bonus = actor.stat(kind) + actor.stat("saves") + actor.level // 3
        return self.check_roll(actor, kind, bonus, dc)

    def apply(self, effects: Sequence[Effect], casting: EffectContext) -> None:
        """Carry out effects in order. A kind that this game has no handler for does nothing."""
        self._nested_effects = self._nested_effects + 1 if self._effect_depth else 0
        if self._effect_depth >= MAX_EFFECT_DEPTH or self._nested_effects > MAX_NESTED_EFFECTS:
            return
        self._effect_depth += 1
        try:
            for effect in effects:
                handler, certain = self.handlers.get(effect.kind), effect.chance == 100
                if handler and (certain or self.chance_roll(effect.chance, casting.source)):
                    handler(self, effect, casting)
        finally:
            self._effect_depth -= 1


def effect_targets(effect: Effect, casting: EffectContext) -> list[Actor]:
    """The living actors that the effect applies to."""
    chosen = [casting.source] if effect.on == "self" else casting.targets
    return [actor for actor in chosen if actor and actor.alive]


def save_dc(source: Actor) -> int:
    """What a saving throw against this actor must reach."""
    return 10 + (source.level + 1) // 2 + min(4, source.stat("power"))
