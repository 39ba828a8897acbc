"""Work on other processes, whose results are shown as they come."""

from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from functools import partial
from typing import Generic, TypeVar

from textual.widget import Widget

from app.jobs.processes import ProcessPool, small_pool
from generation.errors import UndercroftError

T = TypeVar("T")


class PoolJob(Generic[T]):
    """It starts at once. Its callbacks run on the UI thread, and never after `stop`.

    `on_end` is told why the work failed, or "" if it did not.
    """

    def __init__(
        self,
        owner: Widget,
        work: Callable[[ProcessPool], Iterable[T]],
        on_result: Callable[[T], object],
        on_end: Callable[[str], object],
        pool: ProcessPool | None = None,
    ) -> None:
        self._owner, self._on_result, self._on_end = owner, on_result, on_end
        self._pool = pool or small_pool()
        self.running = True
        # Given no description, Textual makes one by printing all that the work holds.
        owner.run_worker(partial(self._run, work), group="pool", description="pool", thread=True)

    def stop(self) -> None:
        if self.running:
            self.running = False
            self._pool.stop()

    def _run(self, work: Callable[[ProcessPool], Iterable[T]]) -> None:
        try:
            for result in work(self._pool):
                self._owner.call_later(self._deliver, result)
        except CancelledError:
            return
        except (UndercroftError, OSError) as error:
            self._owner.call_later(self._end, str(error))
        else:
            self._owner.call_later(self._end, "")

    def _deliver(self, result: T) -> None:
        if self.running:
            self._on_result(result)

    def _end(self, problem: str) -> None:
        if self.running:
            self.stop()
            self._on_end(problem)
