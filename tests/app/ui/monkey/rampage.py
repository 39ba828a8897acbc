"""Random keys, clicks and resizes, on any tab.

For a long run: `python -m tests.app.ui.monkey.rampage FIRST_SEED LAST_SEED EVENTS [START...]`.
"""

import asyncio
import contextlib
import os
import random
import sys
import tempfile
from collections import Counter
from itertools import product

from textual import events

from app.storage.home import HOME_VARIABLE
from tests.app.ui.monkey.starts import KEYS, STARTS, showing
from tests.app.ui.pilot import SMALL, press, settle, type_ahead, until

SIZES = [SMALL] * 5 + [(40, 12), (120, 40), (61, 17), (12, 4)]


async def rampage(name, seed, count):
    """Returns how often each dialog or page was met. Run it in a scratch folder."""
    start, rng, met = STARTS[name], random.Random(f"{name} {seed}"), Counter()
    keys = [*KEYS, *start.more_keys]
    async with start.open(rng) as pilot:
        app, tab = pilot.app, pilot.app.current
        app.exit = lambda: met.update(["quit"])  # The footer and the palette both offer it.
        await until(pilot, lambda: showing(app).startswith(start.shows))
        while count > 0:
            met[showing(app)] += 1
            roll, burst = rng.random(), rng.choice((1, 1, 3, 8))
            if roll < 0.72:
                await type_ahead(pilot, *rng.choices(keys, k=burst))
            elif roll < 0.97:
                for _ in range(burst):
                    _mouse(app, rng)
                await settle(pilot)
            else:
                await pilot.resize_terminal(*rng.choice(SIZES))
            count -= burst
            if app.current != tab:
                await press(pilot, app.specs[tab].key)
            if key := start.way_back.get(showing(app)):
                await press(pilot, key)
        assert app.is_running and app.return_code is None
    return met


def _mouse(app, rng):
    x, y = rng.randrange(app.size.width), rng.randrange(app.size.height)
    click = [events.MouseMove, events.MouseDown, events.MouseUp]
    button = rng.choice((1, 1, 1, 3))
    for kind in rng.choice(
        [click] * 5 + [click[:1], click[:2], click[2:], [events.MouseScrollDown]]
    ):
        app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))


if __name__ == "__main__":
    first, last, count = map(int, sys.argv[1:4])
    for seed, name in product(range(first, last + 1), sys.argv[4:] or STARTS):
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        with scratch as folder, contextlib.chdir(folder):
            os.environ[HOME_VARIABLE] = folder
            print(seed, name, dict(asyncio.run(rampage(name, seed, count))), flush=True)
