"""The steps in words: all of them as they go by, or those that explain one tile."""

import textwrap

from textual.content import Content

from app.ui.map.colour import hex_of
from app.ui.tabs.seeds.film import Film
from app.ui.tabs.seeds.listing import Listing
from app.ui.text import line, lines, plain
from generation.model.geometry import Pos
from generation.words import counted


class Story(Listing):
    def __init__(self) -> None:
        super().__init__(id="story", classes="box")
        self.positions: list[int] = []
        """On the timeline, for each row."""

    def follow(self, film: Film, position: int) -> None:
        self.retitle("Steps")
        self.positions = list(range(film.end))
        self.selected, self.active = position, position < film.end
        self.fill(film.end, lambda row, _: _entry(film, row, row <= position))

    def explain(self, film: Film, position: int, at: Pos) -> None:
        self.retitle("Why is this here?")
        subject = film.subject
        self.positions = causes = subject.explain(at)
        self.active = position in causes
        self.selected = causes.index(position) if self.active else 0
        first, *rest = subject.lens.describe(subject.floor, at) or ["Nothing"]
        what = lines(line((first, "bold"), (f" ({at[0]},{at[1]})", "$muted")), *rest, "")
        self.fill(len(causes), lambda row, width: _entry(film, causes[row], True, width), what)


def _entry(film: Film, position: int, past: bool, width: int | None = None) -> Content:
    """With a `width`, the sentence is wrapped to it. Without, it keeps to one line."""
    step = film.steps[position]
    mark = "×" if step.undone else "●" if past else "○"
    number = f"{position + 1:>{len(str(film.end))}}"
    indent = len(number) + 3
    parts = textwrap.wrap(step.text, max(width - indent, 8)) if width else [step.text]
    text = ("\n" + " " * indent).join(parts)
    return line(
        (f"{number} ", "$muted"),
        (f"{mark} ", hex_of(film.ink_of(position))),
        (text, "$error" if step.failed else "" if past and not step.undone else "$muted"),
    )


def caption(film: Film, position: int) -> Content:
    if position == film.end:
        failures = sum(step.failed for step in film.steps)
        tries = f", {counted(failures, 'failed attempt')}" if failures else ""
        return plain(f"The finished floor: {counted(film.end, 'step')}{tries}.")
    step = film.steps[position]
    stage = f"{step.stage}, attempt {step.attempt}" if step.undone else step.stage
    return line(
        (f"{position + 1}/{film.end} ", "$muted"),
        (f"{stage}  ", f"bold {hex_of(film.ink_of(position))}"),
        (step.text, "$error" if step.failed else ""),
    )
