"""A short report of a crash, in place of Textual's, which prints every local variable."""

import sys
import traceback
from collections.abc import Iterable
from io import StringIO

from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment

from generation.words import printable

_FRAMES = 6
_LINE_LENGTH = 300


class CrashCatchingConsole(Console):
    """The app's console. Asked to draw a traceback, it keeps the exception and draws nothing.

    Textual has no hook for an unhandled exception, but it always draws one on `App.console`.
    """

    def __init__(self, like: Console) -> None:
        super().__init__(
            color_system=like.color_system,  # type: ignore[arg-type]
            file=StringIO(),
            force_terminal=True,
            no_color=False,
            highlight=False,
            emoji=False,
            legacy_windows=False,
            safe_box=False,
        )
        self.crash: BaseException | None = None

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        # By name, because importing `rich.traceback` would slow every start.
        if type(renderable).__module__ == "rich.traceback" and sys.exception():
            self.crash = self.crash or sys.exception()
            return ()
        return super().render(renderable, options)


def crash_report(error: BaseException, *, saved: bool) -> str:
    frames = traceback.extract_tb(error.__traceback__)[-_FRAMES:]
    report = [
        f"Undercroft met a bug and had to close.{' Your work was saved.' * saved}",
        *(f"  {frame.filename}:{frame.lineno} in {frame.name}" for frame in frames),
        f"{type(error).__name__}: {error}",
    ]
    return "\n".join(printable(line[:_LINE_LENGTH]) for line in report)
