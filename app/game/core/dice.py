"""Dice, as content tables write them: `2d6+1`, or a plain number."""

import re
from functools import cache

from msgspec import Struct

from generation.content.effects import Effect
from generation.pipeline.rng import DeterministicRNG


class Dice(Struct, frozen=True, gc=False):
    number: int
    sides: int
    plus: int = 0

    def roll(self, rng: DeterministicRNG) -> int:
        return sum(rng.between(1, self.sides) for _ in range(self.number)) + self.plus

    def more(self, dice: int = 0, plus: int = 0) -> "Dice":
        return Dice(self.number + dice if self.sides else 0, self.sides, self.plus + plus)

    @property
    def mean(self) -> float:
        return self.number * (self.sides + 1) / 2 + self.plus

    @property
    def least(self) -> int:
        return self.number + self.plus

    @property
    def most(self) -> int:
        return self.number * self.sides + self.plus

    def __str__(self) -> str:
        if not self.number:
            return str(self.plus)
        return f"{self.number}d{self.sides}" + (f"{self.plus:+}" if self.plus else "")


NO_DICE = Dice(0, 0)


@cache
def dice(text: str) -> Dice:
    if match := re.fullmatch(r"(\d+)d(\d+)([+-]\d+)?", text):
        return Dice(int(match[1]), int(match[2]), int(match[3] or 0))
    return Dice(0, 0, int(text))


def dice_of(effect: Effect, power: Dice) -> Dice:
    """Its own dice, or else the `power` of the skill or trigger that has it."""
    return dice(effect.dice) if effect.dice else power


def odds(bonus: int, dc: int) -> float:
    """The chance that d20 + `bonus` reaches `dc`. A 20 always does, and a 1 never."""
    return min(19, max(1, 21 + bonus - dc)) / 20
