"""The bar of stages under the map, and the player that runs along it."""

from dataclasses import dataclass
from time import monotonic

from textual import events
from textual.content import Content
from textual.message import Message

from app.ui.tabs.seeds.inspector.trace_frames import StageSpan, TraceFrames
from app.ui.text import line, lines
from app.ui.widgets.base import studio_of
from app.ui.widgets.panel import Panel

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_TICK = 1 / 25
_GROWING = 0.75
"""The share of a step's time in which it moves. For the rest it holds still."""


class Timeline(Panel):
    DEFAULT_CSS = "Timeline { height: 2; padding: 0 1; text-wrap: nowrap; }"

    @dataclass
    class Moved(Message):
        by_mouse: bool = False

    def __init__(self, frames: TraceFrames) -> None:
        super().__init__()
        self.frames, self.position = frames, frames.end
        self.playing = False
        self.speed: float = 1
        self._elapsed = self._ticked = 0.0
        self._scrubbing = False

    def on_mount(self) -> None:
        self._timer = self.set_interval(_TICK, self._tick, pause=True)

    @property
    def finished(self) -> bool:
        return self.position == self.frames.end

    @property
    def progress(self) -> float:
        """How much of the present step to show."""
        if not self.playing or not studio_of(self).look.animation:
            return 1
        return min(self._elapsed / self.frames.seconds(self.position) / _GROWING, 1)

    def load(self, frames: TraceFrames) -> None:
        """Stay in the same stage, so that one stage can be watched over many seeds."""
        was, self.frames = self.frames.span_at(self.position), frames
        same = [each for each in frames.spans if was and each.name == was.name]
        self.position = same[-1].steps[0 if self.playing else -1] if same else frames.end
        if self.finished:
            self.pause()

    def seek(self, position: int) -> None:
        self.pause()
        self.position = min(max(position, 0), self.frames.end)

    def skip(self, by: int) -> None:
        """To the end of the next stage, or of the one before."""
        ends = [0, *(each.steps[-1] for each in self.frames.spans), self.frames.end]
        beyond = [end for end in ends[::by] if (end - self.position) * by > 0]
        self.seek(beyond[0] if beyond else self.position)

    def play(self) -> None:
        self.position = 0 if self.finished else self.position
        self.playing, self._elapsed, self._ticked = not self.finished, 0, monotonic()
        self._timer.resume()

    def pause(self) -> None:
        self.playing = False
        self._timer.pause()

    def change_speed(self, by: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + by, 0), len(SPEEDS) - 1)]

    def _tick(self) -> None:
        then, self._ticked = self._ticked, monotonic()
        shown = self.position, self.progress
        self._elapsed += min(self._ticked - then, 0.25) * self.speed
        while self.playing and self._elapsed >= self.frames.seconds(self.position):
            self._elapsed -= self.frames.seconds(self.position)
            self.position += 1
            if self.finished:
                self.pause()
        if shown != (self.position, self.progress):
            self.post_message(self.Moved())

    # Drawing

    def redraw(self) -> None:
        self.show(self._drawn)

    def _columns(self, width: int) -> list[tuple[StageSpan, range]]:
        """Each stage has room for its name, and those with many steps a little more."""
        spans = self.frames.spans
        wants = [len(each.name) + 1 + len(each.steps) ** 0.5 / 2 for each in spans]
        if sum(wants) > width:
            wants = [len(each.name) + 1 for each in spans]
        edges = [round(max(width - 1, 0) * sum(wants[:n]) / sum(wants)) for n in range(len(wants))]
        columns = map(range, edges, [*edges[1:], width - 1])
        return list(zip(spans, columns, strict=True))

    def _named(self, stages: list[tuple[StageSpan, range]], width: int) -> dict[int, StageSpan]:
        """The stages whose names are written, by column. A name is whole or left out. The
        present stage's name is placed first, and then those of failed attempts."""

        def priority(span: StageSpan) -> tuple[bool, bool]:
            return self.position not in span.steps, not span.undone

        named: dict[int, StageSpan] = {}
        for span, columns in sorted(stages, key=lambda each: priority(each[0])):
            start = max(min(columns.start, width - len(span.name)), 0)
            if columns and all(
                start + len(span.name) < at or at + len(other.name) < start
                for at, other in named.items()
            ):
                named[start] = span
        return dict(sorted(named.items()))

    def _names(self, stages: list[tuple[StageSpan, range]], width: int) -> Content:
        names, end = [], 0
        for start, span in self._named(stages, width).items():
            ink = self.frames.text_colour(span.steps[0])
            past = self.position >= span.steps.stop and not self.finished
            style = f"bold {ink}" if self.position in span.steps else ink if past else "$muted"
            names.append((" " * (start - end) + span.name, style))
            end = start + len(span.name)
        return line(*names)

    def _drawn(self, width: int) -> Content:
        bar: list[tuple[str, str]] = []
        stages = self._columns(width)
        for span, columns in stages:
            steps, room = span.steps, len(columns)
            if not room:
                continue
            ink = self.frames.text_colour(steps[0])
            here, past = self.position in steps, self.position >= steps.stop
            track = max(room - 1, 1)
            done = (self.position - steps.start + 1) * track // len(steps) if here else track * past
            head = "●" * here
            done = max(done - len(head), 0)
            bar.append((("×" if span.undone else "━") * done, ink))
            bar.append((head, "bold $foreground"))
            ahead = ("×" if span.undone else "─") * (track - done - len(head))
            bar.append((ahead.ljust(room - done - len(head)), "$faint"))
        bar.append(("●", "bold $foreground") if self.finished else ("○", "$faint"))
        return lines(self._names(stages, width), line(*bar))

    # The mouse

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._scrubbing = True
        self.capture_mouse()
        self.on_mouse_move(event)

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        if self._scrubbing:
            self._scrub(self._position_at(event.screen_x - self.content_region.x))

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def on_mouse_release(self) -> None:
        self._scrubbing = False

    def on_mouse_scroll_down(self) -> None:
        self._scrub(self.position + 1)

    def on_mouse_scroll_up(self) -> None:
        self._scrub(self.position - 1)

    def _scrub(self, position: int) -> None:
        self.seek(position)
        self.post_message(self.Moved(by_mouse=True))

    def _position_at(self, column: int) -> int:
        for span, columns in self._columns(self.size.width):
            if column in columns:
                share = min((column - columns.start) / max(len(columns) - 2, 1), 1)
                return span.steps[round(share * (len(span.steps) - 1))]
        return 0 if column < 0 else self.frames.end
