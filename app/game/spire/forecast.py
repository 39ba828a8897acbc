"""Tells whether a command could kill the climber, by playing it on a copy with the worst dice.

The real rules are run, so critical hits, thorns, conditions and hazards all count.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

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

_MOST_TRIALS = 16
_ANSWERS = frozenset(("struck", "hurt", "status", "dying", "death", "ally_death"))
"""The moments at which a foe answers being harmed."""


class _Luck(NamedTuple):
    critical: bool = False
    heavy: bool = False


class _UnluckyWorld(SpireWorld):
    """A copy of a world, in which every roll goes against the climber.

    A blow at a foe that answers blows or deaths may be worse for hitting or for missing, so `hits`
    says what each such blow does in turn. Those past its end miss. For the same reason
    `luck` says whether they land critically, with all that may follow, and do their most.
    """

    def __init__(self, real: SpireWorld, hits: Sequence[bool], luck: _Luck) -> None:
        state = decode(encode(replace(real.state, rng=())), type=State)
        super().__init__(real.setup, real.handlers, state)
        self._hits, self._luck, self._is_answered = hits, luck, _foes_answer(real)
        self.doubtful_blows = 0

    def attack_roll(self, attacker: Actor, target: Actor, accuracy: int) -> Roll:
        armour, die = target.stat("armour"), 1 if attacker.hero else 20
        if attacker.hero and self._is_answered:
            blow, self.doubtful_blows = self.doubtful_blows, self.doubtful_blows + 1
            if blow < len(self._hits) and self._hits[blow]:
                die = 20 if self._luck.critical else min(20, max(2, armour - accuracy))
        return Roll("", die, accuracy, armour)

    def check_roll(self, actor: Actor, kind: CheckKind, bonus: int, dc: int) -> Roll:
        return Roll("", 1 if actor.hero else 20, bonus, dc)

    def damage_roll(self, dice: Dice, target: Actor) -> int:
        return dice.most if target.hero or self._luck.heavy else dice.least

    def healing_roll(self, dice: Dice, target: Actor) -> int:
        return dice.least if target.hero else dice.most

    def chance_roll(self, percent: int, source: Actor | None) -> bool:
        is_climber_s = source is not None and source.hero
        return percent >= 100 if is_climber_s and not self._luck.critical else percent > 0


def _foes_answer(world: SpireWorld) -> bool:
    foes = world.foes_of(world.hero)
    return any(foe.has("thorns") or _ANSWERS.intersection(foe.moments) for foe in foes)


def could_kill(world: SpireWorld, command: SpireCommand) -> bool:
    lucks = [_Luck()]
    if _foes_answer(world):
        lucks += _Luck(critical=True), _Luck(critical=True, heavy=True)
    return any(_could_kill(world, command, luck) for luck in lucks)


def _could_kill(world: SpireWorld, command: SpireCommand, luck: _Luck) -> bool:
    untried: list[tuple[bool, ...]] = [()]
    least_left = world.hero.hp
    for trials in range(_MOST_TRIALS + 1):
        if not untried:
            return False
        hits = untried.pop() if trials < _MOST_TRIALS else (True,) * _MOST_TRIALS
        trial = _UnluckyWorld(world, hits, luck)
        with suppress(Refusal):
            carry_out(trial, command, partial(options_now, trial))
        if not trial.hero.alive:
            return True
        least_left = min(least_left, trial.hero.hp)
        untried += [(*hits, *[False] * n, True) for n in range(trial.doubtful_blows - len(hits))]
    return 2 * least_left < world.hero.hp  # With too many ways for it to go, warn if any was close.
