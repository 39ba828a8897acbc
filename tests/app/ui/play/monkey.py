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
from itertools import cycle

from textual import events

from app.game.core.actor import Item
from app.storage.home import HOME_VARIABLE
from app.ui.dialogs import Menu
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
DOORWAYS = [
    ((5, 1), "k"), ((6, 2), "k"), ((2, 2), "k"), ((2, 2), "j"), ((2, 2), "h"), ((8, 2), "l"),
    *(((5, 2), key) for key in "iqta"),
]  # fmt: skip
"""Where to stand, and what to press there."""
SIZES = [SMALL] * 5 + [(40, 12), (120, 40), (61, 17), (12, 4)]


async def rampage(seed, count):
    """Returns how often each kind of screen or page was met."""
    rng, met = random.Random(seed), Counter()
    content, doorways = props(), cycle(rng.sample(DOORWAYS, len(DOORWAYS)))
    run = run_on(FAIR, rng.choice(sorted(content.playable("crawl"))))
    run.game.hero.gold = 300
    run.game.hero.pack += map(Item, rng.sample(sorted(content.items), 12))
    async with playing(run) as (pilot, game):
        app = pilot.app
        app.exit = lambda: met.update(["quit"])  # The footer and the palette both offer it.
        while count > 0:
            roll, burst = rng.random(), rng.choice((1, 1, 3, 8))
            if count // 40 != (count - burst) // 40:
                await _open_a_dialog(pilot, game, next(doorways))
            elif roll < 0.75:
                await type_ahead(pilot, *rng.choices(KEYS, k=burst))
            elif roll < 0.98:
                for _ in range(burst):
                    _mouse(app, rng)
                await settle(pilot)
            else:
                await pilot.resize_terminal(*rng.choice(SIZES))
            count -= burst
            shown = app.screen if len(app.screen_stack) > 1 else app.tab.page
            frame = shown.query("#frame") if isinstance(shown, Menu) else None
            met[type(shown).__name__] += 1
            met.update([" ".join(frame.first().border_title.split()[:2])] if frame else ())
        assert app.is_running and app.return_code is None
    return met


async def _open_a_dialog(pilot, game, doorway):
    """Chance alone seldom walks as far as the shrine."""
    game.hero.at, key = doorway
    game.world.look()
    await type_ahead(pilot, *["escape"] * 3, key)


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
