"""The puzzles, drawn."""

from collections.abc import Iterator, Sequence
from typing import Any

from textual.content import Content

from app.game.spire.puzzles.base import PickingPuzzle, Picks, Puzzle
from app.game.spire.puzzles.crowns import Board, Crowns
from app.game.spire.puzzles.deduction import Gems, Procession, Riddle
from app.game.spire.puzzles.machines import LAMPS, Conduit, Levers
from app.game.spire.puzzles.wards import CHANGES, FORCES, Wall, Wards
from app.ui.look import Look
from app.ui.text import Text, line, plain

_GEM_COLOURS = ("#ffb030", "#50d8a0", "#ff7a70", "#9a9ab8", "#f0e8f8", "#60b8ff")


def puzzle_board(puzzle: Puzzle[Any], moves: Sequence[int], look: Look) -> Iterator[Text]:
    state = puzzle.after(moves)
    if isinstance(puzzle, Riddle):
        yield from ("", plain(puzzle.rules, "italic"), "", _answer(puzzle, state, 1), "")
        yield plain(f"Tiles: {' '.join(puzzle.pieces)}", "$muted")
        return
    yield from (plain(puzzle.rules, "$muted"), "")
    match puzzle:
        case Levers():
            yield from _levers(puzzle, state)
        case Conduit():
            yield from _conduit(puzzle, state)
        case Gems():
            yield from _gems(puzzle, state, look)
        case Procession():
            yield from (f"· {clue.text}" for clue in puzzle.clues)
            yield from ("", _answer(puzzle, state, 5))
        case Wards():
            yield from _wards(state)
        case Crowns():
            yield from _crowns(puzzle, moves)


def _answer(puzzle: PickingPuzzle, state: Picks, width: int) -> Content:
    picked = [puzzle.pieces[piece].ljust(width) for piece in state]
    return plain("  ".join(picked + ["_" * width] * (puzzle.length - len(state))), "bold $accent")


def _levers(puzzle: Levers, state: Picks) -> Iterator[Text]:
    dark = puzzle.dark(state)
    lamps = [("○  ", "$muted") if n in dark else ("●  ", "bold $accent") for n in range(LAMPS)]
    yield from (line("Lamps    ", *lamps), "")
    for lever, wiring in enumerate(puzzle.wiring):
        wires = "".join("▲  " if n in wiring else "·  " for n in range(LAMPS))
        pulled = lever in state
        yield plain(f"Lever {lever + 1}  {wires}{'pulled' * pulled}", "$muted" if pulled else "")
    yield from ("", f"Pulls left: {puzzle.length - len(state)}")


def _conduit(puzzle: Conduit, state: Picks) -> Iterator[Text]:
    yield line("Start     ", (f"{puzzle.source:>4}", "bold"))
    for n in range(puzzle.length):
        if n < len(state):
            pressure = puzzle.pressure(state[: n + 1])
            yield line(f"{puzzle.pieces[state[n]]:<10}", (f"{pressure:>4}", "bold"))
        else:
            yield plain("Valve _      ?", "$muted")
    yield from (line("Wanted    ", (f"{puzzle.target:>4}", "bold $accent")), "")
    yield plain("Each valve turns once.", "$muted")


def _gems(puzzle: Gems, state: Picks, look: Look) -> Iterator[Text]:
    for gems, placed, misplaced in puzzle.attempts:
        names = [(f"{puzzle.pieces[gem]:<7}", look.ink(_GEM_COLOURS[gem])) for gem in gems]
        wrong = puzzle.length - placed - misplaced
        yield line(
            *names, ("● " * placed, "$success"), ("○ " * misplaced, "$warning"), "× " * wrong
        )
    yield from ("", _answer(puzzle, state, 5), "")
    yield plain("● in its place  ○ misplaced  × not used", "$muted")
    yield plain("The marks do not say which gem is which.", "$muted")


def _wards(wall: Wall) -> Iterator[Text]:
    wards = [
        (f"[{ward or 'gone':^5}] ", "bold $accent" if ward else "$muted") for ward in wall.wards
    ]
    yield from (line(*wards), "", plain(" " * 8 + "".join(f"{f:<7}" for f in FORCES), "bold"))
    for ward, changes in CHANGES.items():
        row = "".join(f"{changes.get(force, '·') or 'GONE':<7}" for force in FORCES)
        standing = ward in wall.wards
        yield plain(f"{'▸' if standing else ' '}{ward:<7}{row}", "" if standing else "$muted")


def _crowns(puzzle: Crowns, moves: Sequence[int]) -> Iterator[Text]:
    """The ring is cut open at the herald, so that a stride is simply a count from the left."""
    board: Board = puzzle.after(moves)
    reach = {board.landing(move) for move in puzzle.legal(board)}

    def style(worth: int) -> str:
        return "bold reverse $accent" if worth in reach else "$error" if worth < 0 else "bold"

    yield line("herald▸", *((f"{worth:>3}", style(worth)) for worth in board.ring))
    yield plain("stride " + "".join(f"{n + 1:>3}" for n in range(len(board.ring))), "$muted")
    yield ""
    for who, score, hand in (
        ("You", board.score, board.hand),
        ("Other", board.other_score, board.other_hand),
    ):
        strides = " ".join(map(str, hand))
        yield line(f"{who:<7}", (f"{score:>3}", "bold"), (" won   holds ", "$muted"), strides)
    yield plain(f"{'':<16}middle {board.middle}", "$muted")
    if moves:
        before = puzzle.after(moves[:-1])
        taken = board.other_score - before.other_score
        mine = before.landing(moves[-1])
        yield f"You took {mine}; the other strode {board.middle} for {taken}."
