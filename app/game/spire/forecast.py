"""Tells whether a command could kill the climber, by playing it on a copy with the worst dice.

The real rules are run, so critical hits, thorns, conditions and hazards all count.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.json import decode, encode
from msgspec.structs import replace

from app.game.core.actor import Actor
from app.game.core.commands import Refusal
from app.game.core.dice import Dice
from app.game.core.events import Roll
from app.game.spire.command_handlers import carry_out, options_now
from app.game.spire.commands import SpireCommand
from app.game.spire.state import State
from app.game.spire.world import SpireWorld
from generation.content.fields import CheckKind

_MOST_TRIALS = 64


class _UnluckyWorld(SpireWorld):
    """A copy of a world, in which every roll goes against the climber.

    A blow at a foe with thorns may be worse for hitting or for missing, so `hits` says what each
    such blow does in turn. Those past its end miss.
    """

    def __init__(self, real: SpireWorld, hits: Sequence[bool]) -> None:
        state = decode(encode(replace(real.state, rng=())), type=State)
        super().__init__(real.setup, real.handlers, state)
        self._hits = hits
        self.blows_at_thorns = 0

    def attack_roll(self, attacker: Actor, target: Actor, accuracy: int) -> Roll:
        armour, die = target.stat("armour"), 1 if attacker.hero else 20
        if attacker.hero and target.has("thorns"):
            blow, self.blows_at_thorns = self.blows_at_thorns, self.blows_at_thorns + 1
            if blow < len(self._hits) and self._hits[blow]:
                die = min(20, max(2, armour - accuracy))
        return Roll("", die, accuracy, armour)

    def check_roll(self, actor: Actor, kind: CheckKind, bonus: int, dc: int) -> Roll:
        return Roll("", 1 if actor.hero else 20, bonus, dc)

    def damage_roll(self, dice: Dice, target: Actor) -> int:
        return dice.most if target.hero else dice.least

    def healing_roll(self, dice: Dice, target: Actor) -> int:
        return dice.least if target.hero else dice.most

    def chance_roll(self, percent: int, source: Actor | None) -> bool:
        return percent >= 100 if source and source.hero else percent > 0


def could_kill(world: SpireWorld, command: SpireCommand) -> bool:
    untried: list[tuple[bool, ...]] = [()]
    for _ in range(_MOST_TRIALS):
        if not untried:
            return False
        hits = untried.pop()
        trial = _UnluckyWorld(world, hits)
        with suppress(Refusal):
            carry_out(trial, command, partial(options_now, trial))
        if not trial.hero.alive:
            return True
        untried += [(*hits, *[False] * n, True) for n in range(trial.blows_at_thorns - len(hits))]
    return True  # With too many ways for it to go, warn.
