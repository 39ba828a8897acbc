"""Work that must be done before the next key is read, such as opening a dialog."""

from collections import deque
from collections.abc import Callable
from inspect import isawaitable
from typing import Any

from textual.app import App

from generation.errors import UndercroftError


class TaskQueue:
    """Textual's `call_next` alone would let a key overtake a task that another task asked for."""

    def __init__(self, app: App[Any], on_error: Callable[[Exception], object]) -> None:
        """`on_error` is given what a bad file or folder raises. Anything else is a crash."""
        self._app, self._on_error = app, on_error
        self._waiting: deque[Callable[[], object]] = deque()

    def add(self, task: Callable[[], object]) -> None:
        self._waiting.append(task)
        self._app.call_next(self.run_all)

    async def run_all(self) -> None:
        while self._waiting:
            try:
                if isawaitable(result := self._waiting.popleft()()):
                    await result
            except (OSError, UndercroftError) as error:
                self._on_error(error)
