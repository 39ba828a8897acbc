"""The bar of stages under the map, and the player that runs along it."""

from dataclasses import dataclass
from time import monotonic

from textual import events
from textual.content import Content
from textual.message import Message

from app.ui.map.colour import hex_of
from app.ui.tabs.seeds.film import Chapter, Film
from app.ui.text import line, lines
from app.ui.widgets.base import studio_of
from app.ui.widgets.panel import Panel

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_SHORT_NAME = 5
_TICK = 1 / 25
_GROWING = 0.75
"""The share of a step's time in which it moves. For the rest it holds still."""


class Timeline(Panel):
    DEFAULT_CSS = "Timeline { height: 2; padding: 0 1; text-wrap: nowrap; }"

    @dataclass
    class Moved(Message):
        by_mouse: bool = False

    def __init__(self, film: Film) -> None:
        super().__init__()
        self.film, self.position = film, film.end
        self.playing = False
        self.speed: float = 1
        self._elapsed = self._ticked = 0.0
        self._scrubbing = False

    def on_mount(self) -> None:
        self._timer = self.set_interval(_TICK, self._tick, pause=True)

    @property
    def finished(self) -> bool:
        return self.position == self.film.end

    @property
    def progress(self) -> float:
        """How much of the present step to show."""
        if not self.playing or not studio_of(self).look.animation:
            return 1
        return min(self._elapsed / self.film.seconds(self.position) / _GROWING, 1)

    def load(self, film: Film) -> None:
        """Stay in the same stage, so that one stage can be watched over many seeds."""
        was, self.film = self.film.chapter_at(self.position), film
        same = [each for each in film.chapters if was and each.name == was.name]
        self.position = same[-1].steps[0 if self.playing else -1] if same else film.end
        if self.finished:
            self.pause()

    def seek(self, position: int) -> None:
        self.pause()
        self.position = min(max(position, 0), self.film.end)

    def skip(self, by: int) -> None:
        """To the end of the next stage, or of the one before."""
        ends = [0, *(each.steps[-1] for each in self.film.chapters), self.film.end]
        beyond = [end for end in ends[::by] if (end - self.position) * by > 0]
        self.seek(beyond[0] if beyond else self.position)

    def play(self) -> None:
        self.position = 0 if self.finished else self.position
        self.playing, self._elapsed, self._ticked = not self.finished, 0, monotonic()
        self._timer.resume()

    def pause(self) -> None:
        self.playing = False
        self._timer.pause()

    def hurry(self, by: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + by, 0), len(SPEEDS) - 1)]

    def _tick(self) -> None:
        then, self._ticked = self._ticked, monotonic()
        shown = self.position, self.progress
        self._elapsed += min(self._ticked - then, 0.25) * self.speed
        while self.playing and self._elapsed >= self.film.seconds(self.position):
            self._elapsed -= self.film.seconds(self.position)
            self.position += 1
            if self.finished:
                self.pause()
        if shown != (self.position, self.progress):
            self.post_message(self.Moved())

    # Drawing

    def redraw(self) -> None:
        self.show(self._drawn)

    def _spans(self, width: int) -> list[tuple[Chapter, range]]:
        """Each stage has room for its name, and those with many steps a little more."""
        chapters = self.film.chapters
        wants = [len(each.name) + 1 + len(each.steps) ** 0.5 / 2 for each in chapters]
        if sum(wants) > width:
            wants = [min(len(each.name), _SHORT_NAME) + 1 for each in chapters]
        edges = [round(max(width - 1, 0) * sum(wants[:n]) / sum(wants)) for n in range(len(wants))]
        columns = map(range, edges, [*edges[1:], width - 1])
        return list(zip(chapters, columns, strict=True))

    def _drawn(self, width: int) -> Content:
        names: list[tuple[str, str]] = []
        bar: list[tuple[str, str]] = []
        for chapter, columns in self._spans(width):
            steps, room = chapter.steps, len(columns)
            if not room:
                continue
            ink = hex_of(self.film.ink_of(steps[0]))
            here, past = self.position in steps, self.position >= steps.stop
            style = f"bold {ink}" if here else ink if past and not self.finished else "$muted"
            name = chapter.name if len(chapter.name) < room else f"{chapter.name[: room - 2]}."
            names.append((name.ljust(room)[:room], style))
            track = max(room - 1, 1)
            done = (self.position - steps.start + 1) * track // len(steps) if here else track * past
            head = "●" * here
            done = max(done - len(head), 0)
            bar.append((("×" if chapter.undone else "━") * done, ink))
            bar.append((head, "bold $foreground"))
            ahead = ("×" if chapter.undone else "─") * (track - done - len(head))
            bar.append((ahead.ljust(room - done - len(head)), "$faint"))
        bar.append(("●", "bold $foreground") if self.finished else ("○", "$faint"))
        return lines(line(*names), line(*bar))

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
        for chapter, columns in self._spans(self.size.width):
            if column in columns:
                share = min((column - columns.start) / max(len(columns) - 2, 1), 1)
                return chapter.steps[round(share * (len(chapter.steps) - 1))]
        return 0 if column < 0 else self.film.end
