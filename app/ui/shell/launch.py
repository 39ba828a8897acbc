"""Runs the app, and sees that its work is saved however it ends."""

import asyncio
import os
import sys
from contextlib import suppress

from app.jobs.garbage_collection import collect_promptly
from app.storage.folders import Folders
from app.ui.links import Link
from app.ui.shell.crash_report import crash_report
from app.ui.shell.signals import StopOnSignal
from app.ui.shell.studio import Studio
from generation.errors import UsageError

_START_SECONDS = 1.0
_THREAD_SLICE = 0.0005
"""At the usual 5 ms, a key waits that long on a busy worker thread at each step of its way."""


def launch(link: Link | None = None, folders: Folders | None = None) -> int:
    """Returns the exit code. Faults in the content are raised before the screen is taken."""
    studio = Studio(link, folders, colour_system=None)
    studio.content  # noqa: B018
    if not _has_screen():
        raise UsageError("the app needs a terminal; in a script, use generate, sweep or simulate")
    sys.setswitchinterval(_THREAD_SLICE)
    return asyncio.run(_run(studio))


def _has_screen() -> bool:
    """Under `undercroft serve` there is no terminal, and Textual is told of another driver."""
    terminal = any(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))
    return terminal or bool(os.environ.get("TEXTUAL_DRIVER"))


async def _run(studio: Studio) -> int:
    loop, signals = asyncio.get_running_loop(), StopOnSignal(studio.persist, studio.exit)
    signals.install()
    loop.call_later(_START_SECONDS, signals.install)  # The web driver puts in its own as it starts.
    loop.call_later(_START_SECONDS, collect_promptly)
    crash: BaseException | None = None
    try:
        await studio.run_async()
    except Exception as error:
        crash = error
    finally:
        messages = studio.persist()
    if crash := studio.crash or crash:
        messages.append(crash_report(crash, saved=not messages))
    for message in messages:
        with suppress(OSError):
            print(message, file=sys.stderr)
    return 1 if crash else studio.return_code or 0
