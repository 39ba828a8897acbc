"""Crowns, a game for two.

Twelve crowns lie in a ring, and a herald walks round it. Each player holds three strides. Play
one: the herald passes over that many of the crowns that are left, and you take the one that he
stops on. The stride goes to the middle, and you take up the one that lay there. So each move
decides where the other player starts, and what they will hold. The richer player wins.
"""

from collections.abc import Sequence
from typing import NamedTuple

from app.game.spire.puzzles.base import Label, Puzzle
from generation.pipeline.rng import DeterministicRNG

WORTHS = (-6, -3, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12)
STRIDES = (1, 2, 3, 4, 5, 6, 7)
_ENDLESS = 1000
_MOST_DEALS = 50


class Board(NamedTuple):
    """As the player to move sees it."""

    ring: tuple[int, ...]
    """The crowns that are left, from the one just ahead of the herald. No two are alike."""
    hand: tuple[int, ...]
    other_hand: tuple[int, ...]
    middle: int
    score: int = 0
    other_score: int = 0

    def landing(self, move: int) -> int:
        """The worth of the crown that a stride in the hand would take."""
        return self.ring[(self.hand[move] - 1) % len(self.ring)]

    def play(self, move: int) -> "Board":
        ring, hand = self.ring, self.hand
        at = (hand[move] - 1) % len(ring)
        kept = tuple(sorted((*hand[:move], self.middle, *hand[move + 1 :])))
        left = ring[at + 1 :] + ring[:at]
        return Board(
            left, self.other_hand, kept, hand[move], self.other_score, self.score + ring[at]
        )

    def greedy_order(self) -> list[int]:
        return sorted(range(len(self.hand)), key=self.landing, reverse=True)


def best_move(board: Board, depth: int) -> int:
    """By alpha-beta search, `depth` moves ahead."""
    best, lead = 0, -_ENDLESS
    for move in board.greedy_order():
        if (value := -_lead(board.play(move), depth - 1, -_ENDLESS, -lead)) > lead:
            best, lead = move, value
    return best


def _lead(board: Board, depth: int, floor: int, ceiling: int) -> int:
    if not depth or not board.ring:
        return board.score - board.other_score
    for move in board.greedy_order():
        floor = max(floor, -_lead(board.play(move), depth - 1, -ceiling, -floor))
        if floor >= ceiling:
            break
    return floor


def deal(rng: DeterministicRNG) -> Board:
    strides = rng.shuffled(STRIDES)
    hand, other = tuple(sorted(strides[:3])), tuple(sorted(strides[3:6]))
    return Board(tuple(rng.shuffled(WORTHS)), hand, other, strides[6])


class Crowns(Puzzle[Board]):
    """A move is the climber's and the opponent's answer. Only a deal that can be won is played."""

    rules = (
        "Play a stride: the herald walks that many crowns on, and you take the last."
        " You swap the stride for the middle one. The richer player wins."
    )

    def __init__(self, rng: DeterministicRNG, depth: int) -> None:
        self.depth = depth
        self._answered: dict[Board, Board] = {}
        for _ in range(_MOST_DEALS):
            self.start = deal(rng)
            if self.solve() is not None:
                return
        raise AssertionError("half of all deals can be won")

    def legal(self, state: Board) -> Sequence[int]:
        return range(len(state.hand)) if state.ring else ()

    def moves_to_try(self, state: Board) -> Sequence[int]:
        return state.greedy_order() if state.ring else ()

    def step(self, state: Board, move: int) -> Board:
        board = state.play(move)
        if board not in self._answered:
            self._answered[board] = board.play(best_move(board, self.depth))
        return self._answered[board]

    def solved(self, state: Board) -> bool:
        return not state.ring and state.score > state.other_score

    def labels(self, state: Board) -> Sequence[Label]:
        return [(n, f"Stride {s}", f"takes {state.landing(n)}") for n, s in enumerate(state.hand)]

    def success_text(self, state: Board) -> str:
        return f"You win at Crowns, {state.score} to {state.other_score}!"

    def failure_text(self, state: Board) -> str:
        return f"You end on {state.score}, to the other's {state.other_score}. It is not enough."
