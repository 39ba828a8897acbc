"""A wall of wards, to be unmade by forces in the right order. Spells and items are its moves."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple, get_args

from app.game.spire.puzzles.base import Label, Puzzle
from generation.content.effects import Effect
from generation.content.spire import Force
from generation.pipeline.rng import DeterministicRNG

FORCES: tuple[str, ...] = get_args(Force)
CLIMBER_MOVES = {force: 100 + n for n, force in enumerate(FORCES)}
"""The moves that a climber pays for. Smaller numbers are the scrolls on the room's rack."""
GONE = ""
CHANGES: dict[str, dict[str, str]] = {
    "thorn": {"fire": "ember"},
    "ember": {"cold": GONE, "blow": "sand"},
    "ice": {"fire": "water", "blow": GONE},
    "water": {"fire": "mist", "cold": "ice", "shock": GONE},
    "mist": {"cold": "water", "shock": "ember"},
    "sand": {"fire": "glass", "shock": "glass"},
    "glass": {"blow": GONE, "cold": "sand"},
}
"""What each force makes of each ward. A force acts on the whole wall at once."""


class Wall(NamedTuple):
    wards: tuple[str, ...]
    used: frozenset[int] = frozenset()


def force_of(effects: Iterable[Effect]) -> str | None:
    """The force that a spell or an item counts as against wards, if any."""
    for effect in effects:
        if effect.kind in ("damage", "strike"):
            return effect.element if effect.element in FORCES else "blow"
    return None


def _struck(wards: tuple[str, ...], force: str) -> tuple[str, ...]:
    return tuple(CHANGES[ward].get(force, ward) if ward else GONE for ward in wards)


def _shortest_solution(wards: tuple[str, ...]) -> list[str]:
    queue: deque[tuple[tuple[str, ...], list[str]]] = deque([(wards, [])])
    seen = {wards}
    while any(queue[0][0]):
        wall, forces = queue.popleft()
        for force in FORCES:
            if (after := _struck(wall, force)) not in seen:
                seen.add(after)
                queue.append((after, [*forces, force]))
    return queue[0][1]


class Wards(Puzzle[Wall]):
    """The rack holds just enough. The climber's own spells and items can make up for a mistake."""

    rules = "Unmake every ward. Each force acts on all of them at once."

    def __init__(self, rng: DeterministicRNG, size: int, fewest: int) -> None:
        for wards in rng.shuffled(combinations(CHANGES, size)):
            if len(forces := _shortest_solution(wards)) >= fewest:
                break
        self.start, self.rack = Wall(wards), sorted(forces, key=FORCES.index)

    def legal(self, state: Wall) -> Sequence[int]:
        return [n for n in range(len(self.rack)) if n not in state.used]

    def step(self, state: Wall, move: int) -> Wall:
        if move < len(self.rack):
            return Wall(_struck(state.wards, self.rack[move]), state.used | {move})
        return Wall(_struck(state.wards, FORCES[move - CLIMBER_MOVES[FORCES[0]]]), state.used)

    def solved(self, state: Wall) -> bool:
        return not any(state.wards)

    def labels(self, state: Wall) -> Sequence[Label]:
        return [(n, f"Scroll of {force}", "rack") for n, force in enumerate(self.rack)]

    def success_text(self, state: Wall) -> str:
        return "The last ward goes out like a candle. Solved!"

    def failure_text(self, state: Wall) -> str:
        return "The rack is empty, and a ward still stands."
