"""The list of a drawing's errors and warnings."""

import textwrap
from collections.abc import Sequence

from textual.reactive import var

from app.ui.text import Text, line, lines
from app.ui.widgets.virtual_list import VirtualList
from generation.authored.model import Problem

_MARKS = {"error": ("✗", "bold $error"), "warning": ("!", "bold $warning")}


class ProblemList(VirtualList):
    problems: var[Sequence[Problem]] = var((), init=False)
    tips: var[Text] = var("", init=False)
    """Shown while there are no problems."""

    def __init__(self) -> None:
        super().__init__(can_focus=True, id="problems")

    @property
    def highlighted(self) -> Problem | None:
        return self.problems[self.index] if self.problems else None

    def watch_problems(self, problems: Sequence[Problem]) -> None:
        self.fill(len(problems), lambda n, width: problem_text(problems[n], width), empty=self.tips)

    def watch_tips(self) -> None:
        self.watch_problems(self.problems)


def problem_text(problem: Problem, width: int) -> Text:
    """Its mark, its tile or line, and its message, wrapped to `width`."""
    place = f"{problem.at[0]},{problem.at[1]} " if problem.at else ""
    place = place or (f"line {problem.line} " if problem.line else "")
    first, *rest = textwrap.wrap(place + problem.message[:1000], max(width - 2, 10))
    head = line(_MARKS[problem.level], " ", (first[: len(place)], "$muted"), first[len(place) :])
    return lines(head, *(f"  {row}" for row in rest))
