"""A room with a puzzle in it: the moves made so far, and what Wit can buy."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec import field

from app.game.core.inventory import remove_one
from app.game.core.skills import active_skills, hindrance
from app.game.spire.challenge import Challenge, Option, step_back
from app.game.spire.mana import cast, mana_note, would_scar
from app.game.spire.puzzles import make_puzzle
from app.game.spire.puzzles.base import Puzzle
from app.game.spire.puzzles.wards import OWN, Wards, force_of
from generation.content.effects import SkillDef
from generation.content.spire import Family
from generation.spire.model import tier_of

if TYPE_CHECKING:
    from app.game.spire.climb import Climb


class Chamber(Challenge, kw_only=True):
    family: Family
    insight: int
    """Each buys a hint, or another try."""
    moves: list[int] = field(default_factory=list)
    hints: int = 0

    @classmethod
    def begin(cls, climb: "Climb", family: Family) -> "Chamber":
        wit = max(0, climb.hero.stat("lore"))
        return cls(family=family, insight=1 + (wit + 1) // 2 + climb.perks["insight"])

    def puzzle(self, climb: "Climb") -> Puzzle[Any]:
        depth = climb.state.depth
        riddle = climb.tables.riddles[climb.room.feature] if self.family == "riddle" else None
        level = climb.domain.crowns if self.family == "crowns" else tier_of(depth)
        return make_puzzle(self.family, climb.setup.seed, depth, climb.room.id, level, riddle)

    def options(self, climb: "Climb") -> list[Option]:
        puzzle = self.puzzle(climb)
        state = puzzle.after(self.moves)
        legal, options = puzzle.legal(state), []
        for move, label, note in puzzle.labels(state) if legal else ():
            barred = None if move in legal else "That has been used."
            act = partial(self._play, climb, move)
            options.append(Option(f"move:{move}", label, act, note, barred=barred))
        if isinstance(puzzle, Wards):
            options += self._own_moves(climb)
        return [*options, *self._helps(climb, puzzle, bool(legal))]

    def _helps(self, climb: "Climb", puzzle: Puzzle[Any], open_: bool) -> Iterator[Option]:
        spent, left = None if self.insight else "You have no insight left.", f"{self.insight} left"
        if self.moves and open_ and puzzle.undoable:
            yield Option("undo", "Take it back", self.moves.pop, role="undo")
        elif self.moves:
            detail = "Spend insight to begin afresh."
            yield Option("again", "Try again", self._again, left, detail, spent, "undo")
        if open_:
            detail = "Spend insight: undo what cannot work, and make one right move."
            if 2 * (self.hints + 1) > max(2, puzzle.par):
                spent = "The rest you must see for yourself."
            yield Option("hint", "Hint", partial(self._hint, climb), left, detail, spent, "search")
        detail = f"The doors open, but you win nothing and lose about {climb.usual_harm()} health."
        price = f"-{climb.usual_harm()} HP"
        yield Option("yield", "Give up", partial(self._yield, climb), price, detail, None, "yield")
        yield step_back(climb)

    def _own_moves(self, climb: "Climb") -> Iterator[Option]:
        """The climber's own spells and items, which really are spent."""
        hero = climb.hero
        for spell in active_skills(climb.content, hero):
            if force := force_of(spell.effects):
                act = partial(self._cast, climb, spell, OWN[force])
                yield Option(
                    f"cast:{spell.id}",
                    f"{spell.name} ({force})",
                    act,
                    mana_note(climb, hero, spell.cost),
                    barred=hindrance(hero, spell),
                    risky=would_scar(climb, hero, spell.cost),
                )
        for index, item in enumerate(hero.pack):
            definition = climb.content.items[item.id]
            if force := force_of(definition.effects):
                use = partial(self._use, climb, index, OWN[force])
                yield Option(f"use:{item.id}", f"{definition.name} ({force})", use, "yours")

    def _cast(self, climb: "Climb", spell: SkillDef, move: int) -> None:
        cast(climb, climb.hero, spell)
        climb.hero.cooldowns = {}
        self._play(climb, move)

    def _use(self, climb: "Climb", index: int, move: int) -> None:
        remove_one(climb.hero, index)
        self._play(climb, move)

    def _play(self, climb: "Climb", move: int) -> None:
        puzzle = self.puzzle(climb)
        self.moves.append(move)
        state = puzzle.after(self.moves)
        if puzzle.solved(state):
            climb.say(puzzle.triumph(state), "good")
            climb.overcome()
        elif not puzzle.legal(state):
            climb.say(puzzle.failure(state), "bad")

    def _again(self) -> None:
        self.insight, self.moves = self.insight - 1, []

    def _hint(self, climb: "Climb") -> None:
        puzzle = self.puzzle(climb)
        self.insight, self.hints = self.insight - 1, self.hints + 1
        while (rest := puzzle.solve(self.moves)) is None:
            self.moves.pop()
        climb.say("You see a step further.", "good")
        self._play(climb, rest[0])

    def _yield(self, climb: "Climb") -> None:
        climb.say("You force the doors, and the room takes its due.", "warning")
        climb.harm("backlash")
        climb.overcome(gold=False, loot=False, xp=False)
