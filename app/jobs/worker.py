"""What runs in each of `Processes`: tasks come in on one pipe, and results go out on another."""

import os
import pickle
import signal
import sys
import threading
import traceback
from queue import SimpleQueue

from app.jobs.garbage_collection import collect_less_often


def serve() -> None:
    collect_less_often()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer.
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    tasks: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(tasks,), daemon=True).start()
    while True:
        try:
            answer = pickle.dumps((pickle.loads(tasks.get())(), None))
        except Exception as error:
            error.add_note(traceback.format_exc())
            answer = pickle.dumps((None, error))
        results.write(answer)
        results.flush()


def _listen(tasks: "SimpleQueue[bytes]") -> None:
    """The pipe closes however the parent ends, and then so does this, even in mid-task."""
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)
