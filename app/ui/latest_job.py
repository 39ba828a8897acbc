"""Work on another thread, of which only the latest that was asked for matters."""

from collections.abc import Callable
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from textual.message_pump import MessagePump

from generation.errors import UndercroftError

T = TypeVar("T")

_WAIT_SECONDS = 0.5
"""The seconds that a job waits for a stale one to end, before it starts beside it."""
_MOST_THREADS = 3


class _Job(NamedTuple):
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[str], object]


class LatestJob:
    """A newer job replaces one that is waiting, and the result of one that is running is dropped.

    Its threads are daemons, unlike those of Textual's workers, so quitting never waits for one.
    """

    def __init__(self, owner: MessagePump) -> None:
        self._owner = owner
        self._latest: _Job | None = None
        self._running: list[_Job] = []

    @property
    def busy(self) -> bool:
        return self._latest is not None

    def run(
        self, work: Callable[[], T], done: Callable[[T], object], failed: Callable[[str], object]
    ) -> None:
        """`done` gets the result on the UI thread, or `failed` an `UndercroftError`'s words."""
        job = self._latest = _Job(work, done, failed)
        if self._running:
            self._owner.set_timer(_WAIT_SECONDS, lambda: self._start(job))
        else:
            self._start(job)

    def cancel(self) -> None:
        self._latest = None

    def _start(self, job: _Job) -> None:
        if job is self._latest and job not in self._running and len(self._running) < _MOST_THREADS:
            self._running.append(job)
            Thread(target=self._work, args=(job,), daemon=True).start()

    def _work(self, job: _Job) -> None:
        result, error = None, None
        try:
            result = job.work()
        except Exception as raised:
            error = raised
        try:
            self._owner.call_later(self._finish, job, result, error)
        except RuntimeError:
            return  # The app has closed.

    def _finish(self, job: _Job, result: object, error: Exception | None) -> None:
        self._running.remove(job)
        if job is not self._latest:
            if self._latest:
                self._start(self._latest)
            return
        self._latest = None
        if isinstance(error, UndercroftError):
            job.failed(str(error))
        elif error:
            raise error
        else:
            job.done(result)
