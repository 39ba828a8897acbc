"""Random keys, clicks and resizes.

For a long run: `python -m tests.app.ui.play.monkey FIRST_SEED LAST_SEED EVENTS_A_DIALOG`.
"""

import asyncio
import os
import random
import string
import sys
import tempfile
from collections import Counter
from contextlib import nullcontext
from itertools import product

from textual import events

from app.game.core.actor import Item
from app.storage.home import HOME_VARIABLE
from app.ui.dialogs import Dialog
from app.ui.tabs.registry import TabSpec
from tests.app.ui.pilot import SMALL, press, settle, type_ahead, until
from tests.app.ui.play.stage import disk_full, playing, props, run_on, shelve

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
_MIDDLE = (5, 2)
DIALOGS = {
    "A locked door": ((5, 1), "k"), "A chest": ((6, 2), "k"), "A fountain": ((2, 2), "k"),
    "A shrine": ((2, 2), "j"), "Trader": ((2, 2), "h"), "Sell": ((2, 2), "h s"),
    "Lava": ((8, 2), "l"), "Pack": (_MIDDLE, "i"), "Great Axe": (_MIDDLE, "i a"),
    "Drink or read": (_MIDDLE, "q"), "Throw": (_MIDDLE, "t"), "Skills": (_MIDDLE, "a"),
    "Look": (_MIDDLE, "x e"), "Odo, Squire": (_MIDDLE, "C"), "Messages": (_MIDDLE, "M"),
    "Help": (_MIDDLE, "?"), "Inspect this floor": (_MIDDLE, "I"), "Leave this run": (_MIDDLE, "N"),
    "The run is over": (_MIDDLE, "N g"), "Morgue": (_MIDDLE, "N g M"),
    "Not saved": (_MIDDLE, "s N s"), "Seed": (_MIDDLE, "N s s"), "Past runs": (_MIDDLE, "N s r"),
    "Saves that will not open": (_MIDDLE, "N s d"),
    "This save cannot be opened": (_MIDDLE, "N s d enter"),
}  # fmt: skip
"""How each dialog's title begins, where to stand, and what to press there."""
BLANK_SEEDS = TabSpec("seeds", "f3", "app.ui.tabs.base:Tab")
"""Somewhere for the inspect key to lead. Random keys in the real tab would export files."""
SIZES = [SMALL] * 5 + [(40, 12), (120, 40), (61, 17), (12, 4)]


async def rampage(dialog, seed, count):
    """Open a dialog, and go on at random from there. Returns how often each screen was met."""
    rng, met = random.Random(f"{dialog} {seed}"), Counter()
    at, keys = DIALOGS[dialog]
    run = run_on(FAIR)
    run.game.hero.at, run.game.hero.gold = at, 300
    run.game.world.look()
    run.game.hero.pack += map(Item, rng.sample(sorted(props().items), 12))
    for name in ("crawl-empty.json", "crawl-void.json"):
        shelve(run, name).write_bytes(b"")
    async with playing(run, more_tabs=[BLANK_SEEDS]) as (pilot, _):
        app = pilot.app
        app.exit = lambda: met.update(["quit"])  # The footer and the palette both offer it.
        with disk_full() if dialog == "Not saved" else nullcontext():
            await press(pilot, *keys.split())
            await until(pilot, lambda: _showing(app).startswith(dialog))
        while count > 0:
            met[_showing(app)] += 1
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
            if app.current != "play":
                await press(pilot, "f2")
        assert app.is_running and app.return_code is None
    return met


def _showing(app):
    """A dialog's title, or else the kind of screen or page."""
    if isinstance(app.screen, Dialog) and (frame := app.screen.query("#frame")):
        return frame.first().border_title
    return type(app.screen if len(app.screen_stack) > 1 else app.tabs["play"].page).__name__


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
    for seed, dialog in product(range(first, last + 1), DIALOGS):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            os.environ[HOME_VARIABLE] = folder
            print(seed, dialog, dict(asyncio.run(rampage(dialog, seed, count))), flush=True)
