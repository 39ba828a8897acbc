"""Puzzles with one answer, which their clues pin down."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from string import ascii_lowercase
from typing import NamedTuple

from app.game.spire.puzzles.base import PickingPuzzle, Picks
from generation.content.spire_rooms import RiddleDef
from generation.pipeline.rng import DeterministicRNG

GEMS = ("Amber", "Beryl", "Coral", "Jet", "Pearl", "Topaz")
_BEASTS = ("Fox", "Heron", "Toad", "Owl", "Stag", "Hare", "Wolf", "Crab")
_TILES = 9


class Attempt(NamedTuple):
    gems: Picks
    placed: int
    misplaced: int


def _score(guess: Picks, code: Picks) -> Attempt:
    placed = sum(a == b for a, b in zip(guess, code, strict=True))
    return Attempt(guess, placed, len(set(guess) & set(code)) - placed)


class Gems(PickingPuzzle):
    """It is solved by whatever agrees with every attempt, and only one setting does."""

    undoable = True

    def __init__(self, rng: DeterministicRNG, kinds: int, length: int) -> None:
        self.pieces, self.length = GEMS[:kinds], length
        self.rules = (
            f"Set {length} different gems. Earlier climbers left their attempts,"
            " and how each scored."
        )
        code, *guesses = left = rng.shuffled(permutations(range(len(self.pieces)), self.length))
        self.attempts: list[Attempt] = []
        for guess in guesses:
            attempt = _score(guess, code)
            fitting = [each for each in left if _score(guess, each) == attempt]
            if len(fitting) < len(left):
                self.attempts.append(attempt)
                left = fitting
            if len(left) == 1:
                break

    def solved(self, state: Picks) -> bool:
        full = len(state) == self.length
        return full and all(_score(each.gems, state) == each for each in self.attempts)

    def success_text(self, state: Picks) -> str:
        return "The gems light as one. Solved!"


class Clue(NamedTuple):
    text: str
    holds: Callable[[Picks], bool]


class Procession(PickingPuzzle):
    undoable = True
    rules = "Line the statues up, first to last, as the inscription demands."

    def __init__(self, rng: DeterministicRNG, statues: int) -> None:
        self.length = statues
        self.pieces = rng.shuffled(_BEASTS)[: self.length]
        order, *_ = orders = rng.shuffled(permutations(range(self.length)))
        self.clues: list[Clue] = []
        left = orders
        for clue in rng.shuffled(clue for clue in self._clues() if clue.holds(order)):
            if len(fitting := list(filter(clue.holds, left))) < len(left):
                self.clues.append(clue)
                left = fitting
        for clue in list(self.clues):
            others = [other for other in self.clues if other is not clue]
            if sum(all(other.holds(each) for other in others) for each in orders) == 1:
                self.clues = others

    def _clues(self) -> Iterator[Clue]:
        def gap(text: str, a: int, b: int, fits: Callable[[int], bool]) -> Clue:
            words = text.format(self.pieces[a], self.pieces[b])
            return Clue(words, lambda order: fits(order.index(b) - order.index(a)))

        def end(text: str, a: int, wanted: bool) -> Clue:
            words = text.format(self.pieces[a])
            return Clue(words, lambda order: (a in (order[0], order[-1])) == wanted)

        for a, b in permutations(range(self.length), 2):
            yield gap("{} is somewhere before {}.", a, b, lambda n: n > 0)
            yield gap("{} comes just before {}.", a, b, lambda n: n == 1)
            if a < b:
                yield gap("{} is not next to {}.", a, b, lambda n: abs(n) > 1)
                yield gap("Just one parts {} and {}.", a, b, lambda n: abs(n) == 2)
        for a in range(self.length):
            yield end("{} is first or last.", a, True)
            yield end("{} is neither first nor last.", a, False)

    def solved(self, state: Picks) -> bool:
        return len(state) == self.length and all(clue.holds(state) for clue in self.clues)

    def success_text(self, state: Picks) -> str:
        return "The statues bow, and march aside. Solved!"


class Riddle(PickingPuzzle):
    """The answer is spelt from tiles, among which are some that it does not need."""

    undoable = True

    def __init__(self, rng: DeterministicRNG, riddle: RiddleDef) -> None:
        self.rules, self._answer = riddle.text, riddle.answer.upper()
        self.length = len(riddle.answer)
        others = [letter for letter in ascii_lowercase if letter not in f"{riddle.answer}jqxz"]
        decoys = rng.shuffled(others)[: _TILES - self.length]
        self.pieces = [letter.upper() for letter in rng.shuffled([*riddle.answer, *decoys])]

    def word(self, state: Picks) -> str:
        return "".join(self.pieces[tile] for tile in state)

    def spell(self, word: str) -> list[int] | None:
        """The tiles for a word, if there are such tiles and it is of the right length."""
        tiles: list[int] = []
        for letter in word.upper():
            free = (n for n, piece in enumerate(self.pieces) if piece == letter and n not in tiles)
            tiles.append(next(free, -1))
        return tiles if len(tiles) == self.length and -1 not in tiles else None

    def moves_to_try(self, state: Picks) -> Sequence[int]:
        return [n for n in self.legal(state) if self._answer.startswith(self.word((*state, n)))]

    def solved(self, state: Picks) -> bool:
        return self.word(state) == self._answer

    def success_text(self, state: Picks) -> str:
        return f'"{self._answer.title()}," the door agrees, sourly. Solved!'

    def failure_text(self, state: Picks) -> str:
        return f'"{self.word(state).title()}?" The door laughs.'
