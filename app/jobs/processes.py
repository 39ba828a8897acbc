"""Local processes for long work. They can be stopped at once, and never outlive their parent.

`ProcessPoolExecutor` can promise neither, and where it spawns it leaves a tracker process running.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, ParamSpec, TypeVar

from generation.errors import UndercroftError
from generation.sweeps.ordered import AHEAD, in_order

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")

MOST_JOBS = 64
_START = "import sys; sys.path[:] = sys.argv[1:]; from app.jobs.worker import serve; serve()"


def usable_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class Processes(Executor):
    """Each process is started when first needed. Leaving the `with` block ends them all."""

    def __init__(self, jobs: int | None = None) -> None:
        jobs = min(jobs or usable_cores(), MOST_JOBS)
        self.ahead = max(AHEAD, 4 * jobs)
        self._couriers = ThreadPoolExecutor(jobs, "courier")
        self._children: dict[int, subprocess.Popen[bytes]] = {}
        """By the thread that talks to each."""
        self._lock = threading.Lock()
        self._stopped = False

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        with self._lock:
            if self._stopped:
                raise CancelledError
            return self._couriers.submit(self._call, partial(fn, *args, **kwargs))

    def results(self, work: Callable[[T], R], tasks: Iterable[T]) -> Generator[R, None, None]:
        return in_order(work, tasks, self, self.ahead)

    def stop(self) -> None:
        """End the work now, from any thread. Whoever waits for a result gets `CancelledError`."""
        with self._lock:
            self._stopped = True
        for child in self._children.values():
            child.kill()
        self._couriers.shutdown(cancel_futures=True)
        for child in self._children.values():
            child.wait()
            for pipe in filter(None, (child.stdin, child.stdout)):
                with suppress(OSError):
                    pipe.close()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self.stop()

    def _call(self, task: Callable[[], Any]) -> Any:
        child = self._child()
        assert child.stdin and child.stdout
        try:
            pickle.dump(pickle.dumps(task), child.stdin)
            child.stdin.flush()
            result, error = pickle.load(child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            if self._stopped:
                raise CancelledError from None
            raise UndercroftError("a worker process was ended before its work was done") from None
        if error:
            raise error
        return result

    def _child(self) -> "subprocess.Popen[bytes]":
        courier = threading.get_ident()
        with self._lock:
            if self._stopped:
                raise CancelledError
            if courier not in self._children:
                self._children[courier] = subprocess.Popen(
                    [sys.executable, "-c", _START, *sys.path],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                )
            return self._children[courier]
