"""Random keys, clicks and resizes on the Seeds and Vaults tabs.

For a long run: `python -m tests.app.ui.tabs.monkey seeds|vaults FIRST_SEED LAST_SEED EVENTS`.
"""

import asyncio
import contextlib
import os
import random
import string
import sys
import tempfile
from collections import Counter
from unittest.mock import patch

from app.storage.home import HOME_VARIABLE
from app.ui.links import EditVault, Inspect
from app.ui.tabs.vaults.importing import FileChooser
from tests.app.ui.pilot import only, opened, settle, type_ahead
from tests.app.ui.play.monkey import SIZES, _mouse

KEYS = [
    *string.ascii_letters, *string.digits, *".,<>?+-=#$%^!*;()", "tab", "shift+tab", "backspace",
    "delete", "pagedown", "pageup", "home", "end", "ctrl+s", "ctrl+z", "ctrl+a", "ctrl+d",
    "ctrl+r", "ctrl+u", "ctrl+x",
    "shift+up", "shift+left", *["up", "down", "left", "right", " "] * 4, *["escape", "enter"] * 8,
]  # fmt: skip
"""With no slash or tilde, whatever is exported lands in the working folder."""
LINKS = {
    "seeds": [Inspect(game=game, seed="moth") for game in ("crawl", "spire", "realm")],
    "vaults": [EditVault(id="ossuary"), EditVault(), EditVault(id="throne")],
}


async def rampage(tab, seed, count):
    """Returns how often each kind of screen was met. Run it in a scratch folder."""
    rng, met = random.Random(seed), Counter()
    link = LINKS[tab][seed % len(LINKS[tab])]
    with patch.object(FileChooser, "take"):  # It would wander all over the disk.
        async with opened(link, tabs=only(tab)) as pilot:
            app = pilot.app
            app.exit = lambda: met.update(["quit"])
            while count > 0:
                roll, burst = rng.random(), rng.choice((1, 1, 3, 8))
                if roll < 0.7:
                    await type_ahead(pilot, *rng.choices(KEYS, k=burst))
                elif roll < 0.96:
                    for _ in range(burst):
                        _mouse(app, rng)
                    await settle(pilot)
                else:
                    await pilot.resize_terminal(*rng.choice(SIZES))
                count -= burst
                met[type(app.screen).__name__] += 1
            assert app.is_running and app.return_code is None
    return met


if __name__ == "__main__":
    first, last, count = map(int, sys.argv[2:])
    for seed in range(first, last + 1):
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        with scratch as folder, contextlib.chdir(folder):
            os.environ[HOME_VARIABLE] = folder
            print(seed, dict(asyncio.run(rampage(sys.argv[1], seed, count))), flush=True)
