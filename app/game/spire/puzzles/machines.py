"""Puzzles in which each move changes a machine, and there are only so many moves."""

from functools import reduce
from operator import xor

from app.game.spire.puzzles.base import PickingPuzzle, Picks
from generation.pipeline.rng import DeterministicRNG

LAMPS = 7


class Levers(PickingPuzzle):
    """The levers are independent, so exactly one set of them lights every lamp."""

    def __init__(self, rng: DeterministicRNG, count: int, pulls: int) -> None:
        self.length = pulls
        self.rules = f"Each lever flips its lamps. Light them all in {self.length} pulls."
        # Each lever has a lamp that no later one touches, which gives reasoning a foothold.
        order = rng.shuffled(range(LAMPS))
        wirings = [
            [lamp, *rng.shuffled(order[n + 1 :])[: rng.between(1, 3)]]
            for n, lamp in enumerate(order[:count])
        ]
        self.wiring = [frozenset(lamps) for lamps in rng.shuffled(wirings)]
        self.pieces = [f"Lever {n + 1}" for n in range(count)]
        self._dark = reduce(xor, rng.shuffled(self.wiring)[: self.length])

    def dark(self, state: Picks) -> frozenset[int]:
        return reduce(xor, (self.wiring[lever] for lever in state), self._dark)

    def solved(self, state: Picks) -> bool:
        return not self.dark(state)

    def success_text(self, state: Picks) -> str:
        return "Every lamp burns, and the doors wake. Solved!"

    def failure_text(self, state: Picks) -> str:
        return "The levers lock, with lamps still dark."


class Conduit(PickingPuzzle):
    """Order matters, since one valve multiplies."""

    def __init__(self, rng: DeterministicRNG, count: int, turns: int, largest: int) -> None:
        self.length = turns
        adds = rng.shuffled(range(1, largest + 1))
        valves = [("×", 2), ("×", 3), ("+", adds[0]), ("+", adds[1]), ("-", adds[2])]
        self.valves = rng.shuffled([*valves, ("-", adds[3])][:count])
        self.pieces = [f"Valve {sign}{amount}" for sign, amount in self.valves]
        self.source = rng.between(2, 6)
        self.target = self._pick_target(rng)
        self.rules = f"Bring the pressure to exactly {self.target}, with {self.length} valves."

    def _pick_target(self, rng: DeterministicRNG) -> int:
        """One that no fewer valves can reach."""
        reached: list[Picks] = [()]
        sooner: set[int] = set()
        for _ in range(self.length):
            sooner.update(map(self.pressure, reached))
            reached = [(*state, move) for state in reached for move in self.legal(state)]
        fresh = sorted({self.pressure(state) for state in reached} - sooner)
        return rng.choice([n for n in fresh if 5 < n < 70] or fresh)

    def pressure(self, state: Picks) -> int:
        value = self.source
        for sign, amount in (self.valves[valve] for valve in state):
            value = value * amount if sign == "×" else value + (amount if sign == "+" else -amount)
        return value

    def solved(self, state: Picks) -> bool:
        return self.pressure(state) == self.target

    def success_text(self, state: Picks) -> str:
        return f"The needle settles on {self.target}. Solved!"

    def failure_text(self, state: Picks) -> str:
        return f"The pipes shriek at {self.pressure(state)}."
