"""What every rule needs at hand: the tables, the dice, and somewhere to say what happened."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.game.core.actor import Actor
from app.game.core.dice import NO_DICE, Dice
from app.game.core.events import Event, Roll, Who
from generation.content.effects import Effect, EffectKind
from generation.content.fields import Attribute, CheckKind
from generation.content.model import Content
from generation.model.geometry import Pos
from generation.pipeline.rng import DeterministicRNG

Aptitudes = Mapping[CheckKind, Attribute]


@dataclass(kw_only=True, slots=True)
class Casting:
    """One use of a skill, an item or a trap: whom it reaches, and how hard."""

    cause: str
    targets: Sequence[Actor]
    source: Actor | None = None
    power: Dice = NO_DICE
    bonus: int = 0
    dc: int = 12
    centre: Pos | None = None
    tiles: Sequence[Pos] = ()


Handler = Callable[[Any, Effect, Casting], None]
"""Carries out one kind of effect. Its first argument is the game's own kind of `Referee`."""


class Referee:
    def __init__(
        self,
        content: Content,
        rng: DeterministicRNG,
        aptitudes: Aptitudes,
        handlers: Mapping[EffectKind, Handler],
    ) -> None:
        self.content, self.rng, self.aptitudes = content, rng, aptitudes
        self.handlers = handlers
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def take_events(self) -> list[Event]:
        events, self.events = self.events, []
        return events

    def who(self, actor: Actor) -> Who:
        return Who(actor.id, actor.name, actor.hero)

    def d20(self, label: str, bonus: int, dc: int) -> Roll:
        return Roll(label, self.rng.between(1, 20), bonus, dc)

    def check(self, actor: Actor, kind: CheckKind, dc: int) -> Roll:
        return self.d20(self.aptitudes.get(kind, ""), actor.stat(kind), dc)

    def save(self, actor: Actor, kind: CheckKind, dc: int) -> Roll:
        """A check against something done to the actor, which experience helps with."""
        bonus = actor.stat(kind) + actor.stat("saves") + actor.level // 3
        return self.d20(self.aptitudes.get(kind, ""), bonus, dc)

    def apply(self, effects: Sequence[Effect], casting: Casting) -> None:
        """Carry out effects in order. A kind that this game has no handler for does nothing."""
        for effect in effects:
            handler = self.handlers.get(effect.kind)
            if handler and (effect.chance == 100 or self.rng.chance(effect.chance / 100)):
                handler(self, effect, casting)


def subjects(effect: Effect, casting: Casting) -> list[Actor]:
    """Those whom the effect falls on, and who still live."""
    chosen = [casting.source] if effect.on == "self" else casting.targets
    return [actor for actor in chosen if actor and actor.alive]


def difficulty(source: Actor) -> int:
    """What a saving throw against this actor must reach."""
    return 10 + (source.level + 1) // 2 + min(4, source.stat("power"))
