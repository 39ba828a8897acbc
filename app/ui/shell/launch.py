"""Runs the app, and sees that its work is saved however it ends."""

import asyncio
import os
import signal
import sys
import threading
from contextlib import suppress

from app.jobs.garbage_collection import collect_promptly
from app.storage.folders import Folders
from app.ui.links import Link
from app.ui.shell.studio import Studio
from generation.errors import UsageError

_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")
_GRACE_SECONDS = 3
_STARTED_BY = 1.0
_THREAD_SLICE = 0.0005
"""At the usual 5 ms, a key waits that long on a busy worker thread at each step of its way."""


def launch(link: Link | None = None, folders: Folders | None = None) -> int:
    """Returns the exit code. Faults in the content are raised before the screen is taken."""
    studio = Studio(link, folders)
    if studio.current not in studio.specs:
        raise UsageError(f"there is no {studio.current.title()} tab")
    studio.content  # noqa: B018
    if not (sys.stdin and sys.stdin.isatty()) and not (sys.stderr and sys.stderr.isatty()):
        raise UsageError("the app needs a terminal; in a script, use generate, sweep or simulate")
    sys.setswitchinterval(_THREAD_SLICE)
    try:
        asyncio.run(_run(studio))
    finally:
        for problem in studio.persist():
            with suppress(OSError):
                print(problem, file=sys.stderr)
    return studio.return_code or 0


async def _run(studio: Studio) -> None:
    loop = asyncio.get_running_loop()
    loop.call_later(_STARTED_BY, collect_promptly)
    for name in _SIGNALS:
        if number := getattr(signal, name, None):
            # Through the loop, so that a save never catches a turn half played.
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(_stop, studio))
    try:
        await studio.run_async()
    finally:
        for name in _SIGNALS:
            if number := getattr(signal, name, None):
                signal.signal(number, signal.SIG_IGN)


def _stop(studio: Studio) -> None:
    studio.persist()
    studio.exit()
    # Putting a terminal back in order can block for ever once the terminal has gone.
    watchdog = threading.Timer(_GRACE_SECONDS, os._exit, [0])
    watchdog.daemon = True
    watchdog.start()
