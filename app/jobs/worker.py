"""The main loop of a worker process: tasks come in on stdin, and results go out on stdout."""

import os
import pickle
import signal
import sys
import threading
import traceback
from queue import SimpleQueue

from app.jobs.garbage_collection import collect_less_often

READY = b"ready\n"
"""What a worker sends once it has started."""


def serve() -> None:
    collect_less_often()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is handled by the parent.
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    tasks: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_read_tasks, args=(tasks,), daemon=True).start()
    results.write(READY)
    results.flush()
    while True:
        try:
            answer = pickle.dumps((pickle.loads(tasks.get())(), None))
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = pickle.dumps((None, error))
        results.write(answer)
        results.flush()


def _read_tasks(tasks: "SimpleQueue[bytes]") -> None:
    """Queue each task. When the parent ends, the pipe closes, and this ends the process."""
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
