"""A pool of worker processes that can be stopped at once, and that never outlive their parent.

`ProcessPoolExecutor` cannot stop a task in progress. `loky` and `pebble` can, but their busy
workers do not notice that the parent was killed, and go on using a core. Here each worker watches
its pipe from the parent (see `worker.py`).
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

from app.jobs.worker import READY
from generation.errors import UndercroftError
from generation.sweeps.ordered import AHEAD, in_order

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R")

MOST_JOBS = 64
_SMALL_POOL_JOBS = 4
_START = "import sys; sys.path[:] = sys.argv[1:]; from app.jobs.worker import serve; serve()"


def usable_cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def spare_cores() -> int:
    """For work behind a screen. One core is left for the keys."""
    return max(usable_cores() - 1, 1)


class ProcessPool(Executor):
    """Each process is started when first needed. Leaving the `with` block ends them all."""

    def __init__(self, jobs: int | None = None) -> None:
        jobs = min(jobs or usable_cores(), MOST_JOBS)
        self.ahead = max(AHEAD, 4 * jobs)
        self._threads = ThreadPoolExecutor(jobs, "worker-pipe")
        self._children: dict[int, subprocess.Popen[bytes]] = {}
        """Each process, by the id of the thread that sends it tasks."""
        self._lock = threading.Lock()
        self._stopped = False

    def submit(self, fn: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> Future[R]:
        with self._lock:
            if self._stopped:
                raise CancelledError
            try:
                return self._threads.submit(self._call, partial(fn, *args, **kwargs))
            except RuntimeError as error:  # The system has no more threads to give.
                raise _cannot_start(error) from None

    def results(self, work: Callable[[T], R], tasks: Iterable[T]) -> Generator[R, None, None]:
        """Like `map`: the result of `work` on each task, in order."""
        return in_order(work, tasks, self, self.ahead)

    def stop(self) -> None:
        """End the work now, from any thread. Whoever waits for a result gets `CancelledError`."""
        with self._lock:
            self._stopped = True
        for child in self._children.values():
            child.kill()
        self._threads.shutdown(cancel_futures=True)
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
        """The calling thread's process, which is started if it has none."""
        thread = threading.get_ident()
        with self._lock:
            if self._stopped:
                raise CancelledError
            if thread in self._children:
                return self._children[thread]
            child = self._children[thread] = _start_worker()
        assert child.stdout
        if not any(line.endswith(READY) for line in child.stdout):
            if self._stopped:
                raise CancelledError
            raise _cannot_start(f"{sys.executable} ended with status {child.wait()}")
        return child


def small_pool() -> ProcessPool:
    """For a screen that has the bot play a few short runs."""
    return ProcessPool(min(spare_cores(), _SMALL_POOL_JOBS))


def _start_worker() -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(
            [sys.executable or "", "-c", _START, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
    except OSError as error:
        raise _cannot_start(error.strerror or error) from None
    except RuntimeError as error:
        raise _cannot_start(error) from None


def _cannot_start(cause: object) -> UndercroftError:
    return UndercroftError(
        f"a worker process could not start ({cause}); on the command line, --jobs 1 needs none"
    )
