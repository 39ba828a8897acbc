"""The dialog in which a riddle's answer is typed, in place of picking its tiles one by one."""

from app.game.spire.climb import Climb
from app.game.spire.puzzles.deduction import Riddle
from app.game.spire.rooms.puzzle import PuzzleRoom
from app.ui.dialogs import Prompt
from generation.errors import UsageError


def waiting_riddle(climb: Climb) -> Riddle | None:
    """The riddle that is waiting for an answer, if one is."""
    room = climb.active_room
    if isinstance(room, PuzzleRoom) and climb.state.outcome == "alive":
        puzzle = room.puzzle()
        if isinstance(puzzle, Riddle) and len(room.state.moves) < puzzle.length:
            return puzzle
    return None


def riddle_prompt(riddle: Riddle) -> Prompt:
    def spellable(typed: str) -> str:
        if riddle.spell(typed.strip()) is None:
            raise UsageError(f"The answer has {riddle.length} letters, all of them on the tiles.")
        return typed.strip()

    text = f"{riddle.rules}\n\n{riddle.length} letters from {' '.join(riddle.pieces)}"
    return Prompt("Your answer", text, check=spellable)
