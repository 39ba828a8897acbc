"""Random keys, clicks and resizes.

For a long run: `python -m tests.app.ui.play.monkey FIRST_SEED LAST_SEED EVENTS`.
"""

import asyncio
import os
import random
import string
import sys
import tempfile
from collections import Counter

from textual import events

from app.game.core.actor import Item
from app.storage.home import HOME_VARIABLE
from tests.app.ui.pilot import SMALL, settle, type_ahead
from tests.app.ui.play.stage import playing, props, run_on

FAIR = """
    #####=#####%###
    #.{./.$..!....#
    #T...@...~~.g.#
    #.&.+.^..~~...#
    #<..|.O....D.>#
    ###############
"""
KEYS = [
    *string.ascii_letters, *string.digits, *".,<>?+- ", "tab", "shift+tab", "backspace", "pagedown",
    "home", "end", "f1", "f2", "ctrl+t", "ctrl+p", "ctrl+c", "shift+up",
    *["up", "down", "left", "right"] * 6, *["escape", "enter"] * 9,
]  # fmt: skip
SIZES = [SMALL] * 5 + [(40, 12), (120, 40), (61, 17), (12, 4)]


async def rampage(seed, count):
    """Returns how often each kind of screen or page was met."""
    rng, met = random.Random(seed), Counter()
    content = props()
    run = run_on(FAIR, rng.choice(sorted(content.playable("crawl"))))
    run.game.hero.gold = 300
    run.game.hero.pack += map(Item, rng.sample(sorted(content.items), 12))
    async with playing(run) as (pilot, _):
        app = pilot.app
        while count > 0:
            roll, burst = rng.random(), rng.choice((1, 1, 3, 8))
            if roll < 0.75:
                await type_ahead(pilot, *rng.choices(KEYS, k=burst))
            elif roll < 0.98:
                for _ in range(burst):
                    _mouse(app, rng)
                await settle(pilot)
            else:
                await pilot.resize_terminal(*rng.choice(SIZES))
            count -= burst
            met[type(app.screen if len(app.screen_stack) > 1 else app.tab.page).__name__] += 1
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
    first, last, count = map(int, sys.argv[1:])
    for seed in range(first, last + 1):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            os.environ[HOME_VARIABLE] = folder
            print(seed, dict(asyncio.run(rampage(seed, count))), flush=True)
