"""The real app, in which the Help key has a fault. Run as a module, with the fault's name."""

import asyncio
import sys
import time
from functools import partial

from app.cli import main
from app.ui.shell.studio import Studio


def say_stuck():
    print("STUCK", file=sys.__stderr__, flush=True)


def spin(app):
    say_stuck()
    while True:
        pass


def block(app):
    say_stuck()
    time.sleep(1000)


async def wait_for_ever(app):
    say_stuck()
    await asyncio.Event().wait()


def crash(app):
    large_local = ["x" * 1000] * 10_000
    raise KeyError(large_local)


def crash_in_a_worker(app):
    app.run_worker(partial(crash, app), thread=True)


def crash_in_a_timer(app):
    app.set_timer(0.01, partial(crash, app))


if __name__ == "__main__":
    Studio.action_help = globals()[sys.argv.pop(1)]
    main()
