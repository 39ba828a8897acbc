"""Spreads work over any executor, and hands the results back in order."""

import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")

AHEAD = 16


def in_order(
    work: Callable[[T], R], tasks: Iterable[T], executor: Executor | None, ahead: int = AHEAD
) -> Generator[R, None, None]:
    """Like `map`, with no more than `ahead` tasks out at once, so memory stays flat.

    `work` is unpickled once in each process, so it may carry large tables and keep caches.
    """
    if executor is None:
        yield from map(work, tasks)
        return
    packed = pickle.dumps(work)
    waiting: deque[Future[R]] = deque()
    try:
        for task in tasks:
            waiting.append(executor.submit(_perform, packed, task))
            if len(waiting) >= ahead:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _perform(packed: bytes, task: object) -> Any:
    return _unpacked(packed)(task)


_unpacked = lru_cache(maxsize=1)(pickle.loads)
