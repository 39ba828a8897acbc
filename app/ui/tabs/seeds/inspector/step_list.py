"""The list of steps beside the map: all of them, or those that touched one tile."""

import textwrap

from textual.content import Content

from app.ui.tabs.seeds.inspector.trace_frames import TraceFrames
from app.ui.text import line, lines, plain
from app.ui.widgets.virtual_list import VirtualList
from generation.model.geometry import Pos
from generation.words import counted


class StepList(VirtualList):
    def __init__(self) -> None:
        super().__init__(id="steps", classes="box")
        self.positions: list[int] = []
        """Each row's position on the timeline."""

    def show_all(self, frames: TraceFrames, position: int) -> None:
        self.border_title = "Steps"
        self.positions = list(range(frames.end))
        self.fill(frames.end, lambda row, _: _entry(frames, row, row <= position))
        self.index, self.active = position, position < frames.end

    def show_causes(self, frames: TraceFrames, position: int, at: Pos) -> None:
        self.border_title = "Why is this here?"
        inspected = frames.inspected
        self.positions = causes = inspected.explain(at)
        self.active = position in causes
        first, *rest = inspected.describe(at) or ["Nothing"]
        what = lines(line((first, "bold"), (f" ({at[0]},{at[1]})", "$muted")), *rest, "")
        self.fill(
            len(causes), lambda row, width: _entry(frames, causes[row], True, width), header=what
        )
        self.index = causes.index(position) if self.active else 0


def _entry(frames: TraceFrames, position: int, past: bool, width: int | None = None) -> Content:
    """With a `width`, the sentence is wrapped to it. Without, it keeps to one line."""
    step = frames.steps[position]
    mark = "×" if step.undone else "●" if past else "○"
    number = f"{position + 1:>{len(str(frames.end))}}"
    indent = len(number) + 3
    parts = textwrap.wrap(step.text, max(width - indent, 8)) if width else [step.text]
    text = ("\n" + " " * indent).join(parts)
    return line(
        (f"{number} ", "$muted"),
        (f"{mark} ", frames.text_colour(position)),
        (text, "$error" if step.failed else "" if past and not step.undone else "$muted"),
    )


def caption(frames: TraceFrames, position: int) -> Content:
    """The sentence under the map."""
    if frames.pending or frames.inspected.choice.pinned:
        return plain(frames.steps[0].text)
    if position == frames.end:
        failures = sum(step.failed for step in frames.steps)
        tries = f", {counted(failures, 'failed attempt')}" if failures else ""
        return plain(f"The finished floor: {counted(frames.end, 'step')}{tries}.")
    step = frames.steps[position]
    stage = f"{step.stage}, attempt {step.attempt}" if step.undone else step.stage
    return line(
        (f"{position + 1}/{frames.end} ", "$muted"),
        (f"{stage}  ", f"bold {frames.text_colour(position)}"),
        (step.text, "$error" if step.failed else ""),
    )
