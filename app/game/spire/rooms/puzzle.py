"""A room with a puzzle in it: the moves made so far, and what Wit can buy."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from app.game.core.triggers import fire
from app.game.spire.challenges import PuzzleAttempt
from app.game.spire.harm import harm, harm_range
from app.game.spire.option import Option, step_back
from app.game.spire.puzzles import make_puzzle, size_of
from app.game.spire.puzzles.base import Puzzle
from app.game.spire.puzzles.wards import CLIMBER_MOVES, FORCES, Wards
from app.game.spire.rewards import win_room
from app.game.spire.rooms.base import RoomRules
from app.game.spire.rooms.forces import force_options
from app.game.spire.world import SpireWorld
from generation.content.spire import Family
from generation.spire.model import tier_of


def new_attempt(world: SpireWorld, family: Family) -> PuzzleAttempt:
    wit = max(0, world.hero.stat("lore"))
    return PuzzleAttempt(family=family, insight=max(0, 1 + (wit + 1) // 2 + world.perk("insight")))


class PuzzleRoom(RoomRules[PuzzleAttempt]):
    def puzzle(self) -> Puzzle[Any]:
        world = self.world
        depth = world.state.depth
        riddle = world.tables.riddles[world.room.feature] if self.state.family == "riddle" else None
        size = size_of(self.state.family, world.domain, tier_of(depth))
        return make_puzzle(self.state.family, world.setup.seed, depth, world.room.id, size, riddle)

    def options(self) -> list[Option]:
        puzzle = self.puzzle()
        state = puzzle.after(self.state.moves)
        legal, options = puzzle.legal(state), []
        # An empty rack keeps its rows, so that the spells under it keep their numbers.
        for move, label, note in puzzle.labels(state) if legal or isinstance(puzzle, Wards) else ():
            barred = None if move in legal else "That has been used."
            act = partial(self._play, move)
            options.append(Option(f"move:{move}", label, act, note, barred=barred))
        if isinstance(puzzle, Wards):
            options += force_options(
                self.world, FORCES, lambda force, _: self._play(CLIMBER_MOVES[force])
            )
        return [*options, *self._other_options(puzzle, bool(legal))]

    def _other_options(self, puzzle: Puzzle[Any], has_moves: bool) -> Iterator[Option]:
        spent = None if self.state.insight else "You have no insight left."
        left = f"{self.state.insight} left"
        if self.state.moves and has_moves and puzzle.undoable:
            yield Option("undo", "Take it back", self.state.moves.pop, role="undo")
        elif self.state.moves:
            detail = "Spend insight to begin afresh."
            yield Option("again", "Try again", self._try_again, left, detail, spent, "undo")
        if has_moves:
            detail = "Spend insight: undo what cannot work, and make one right move."
            if 2 * (self.state.hints + 1) > max(2, puzzle.par):
                spent = "The rest you must see for yourself."
            yield Option("hint", "Hint", self._hint, left, detail, spent, "search")
        cost = harm_range(self.world)
        yield Option(
            "yield",
            "Give up",
            self._give_up,
            f"{cost} HP",
            f"The doors open, but you win nothing and lose {cost} health.",
            role="yield",
            may_hurt=True,
            asks_first=True,
        )
        yield step_back(self.world)

    def _play(self, move: int) -> None:
        world = self.world
        puzzle = self.puzzle()
        self.state.moves.append(move)
        state = puzzle.after(self.state.moves)
        if puzzle.solved(state):
            world.say(puzzle.success_text(state), "good")
            fire(world, "solve", self.hero)
            win_room(world)
        elif not puzzle.legal(state):
            world.say(puzzle.failure_text(state), "bad")

    def _try_again(self) -> None:
        self.state.insight, self.state.moves = self.state.insight - 1, []

    def _hint(self) -> None:
        puzzle = self.puzzle()
        self.state.insight, self.state.hints = self.state.insight - 1, self.state.hints + 1
        while (rest := puzzle.solve(self.state.moves)) is None:
            self.state.moves.pop()
        self.world.say("You see a step further.", "good")
        self._play(rest[0])

    def _give_up(self) -> None:
        world = self.world
        world.say("You force the doors, and the room takes its due.", "warning")
        harm(world, "backlash")
        win_room(world, gold=False, loot=False, xp=False)
