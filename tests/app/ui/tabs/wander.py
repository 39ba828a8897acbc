"""Random keys, clicks and resizes on the Spire and Realm tabs.

For a long run: `python -m tests.app.ui.tabs.wander FIRST_SEED LAST_SEED EVENTS [START...]`.
"""

import asyncio
import os
import random
import sys
import tempfile
from collections import Counter
from itertools import product

from app.game.core.actor import Item
from app.game.realm.commands import Advance
from app.game.realm.rulebook import RULEBOOK as REALM
from app.game.spire import bot
from app.game.spire.commands import Go
from app.game.spire.rulebook import RULEBOOK as SPIRE
from app.storage.home import HOME_VARIABLE, find_home
from app.storage.house import HouseFile
from app.storage.run import Run
from app.storage.slot import record
from app.ui.links import Play, Watch
from tests.app.game.realm.stage import at_portal, inside
from tests.app.game.spire.climbs import CONTENT, setup_of, staged
from tests.app.ui.pilot import only, opened, press, settle, type_ahead
from tests.app.ui.play import monkey

KEYS = [*(key for key in monkey.KEYS if key not in ("f2", "ctrl+p")), *"11112234" * 4]
PUZZLES = ("levers", "gems", "procession", "conduit", "wards", "crowns")
ROOMS = {
    "fight": {"monsters": ["quartz_golem", "quartz_urchin"], "colour": "orange"},
    "gauntlet": {"type": "gauntlet", "hazards": ("blades", "darts"), "loot": ["quartz_axe"]},
    "merchant": {"type": "merchant", "colour": "copper", "loot": ["quartz_axe"]},
    "riddle": {"type": "puzzle", "puzzle": "riddle", "feature": "ink"},
    **{name: {"type": "puzzle", "puzzle": name} for name in PUZZLES},
}
SPIRE_STARTS = ("house", "explore", "climb", "spire replay", *ROOMS)
STARTS = (*SPIRE_STARTS, "land", "dungeon", "town", "portal", "played dungeon", "realm replay")
_FIRST_KEYS = {
    "explore": ["7"],
    "town": ["T", "enter"],
    "portal": ["T"],
    "played dungeon": ["T"],
}


def _spire(home, start, rng):
    with HouseFile(home.saves).changing() as house:
        house.treasury, house.knowledge = 900, 30
        house.store = [Item("quartz_axe"), Item("sp_escape_bell")]
    if start in ("house", "explore"):
        return None
    if start in ROOMS:
        run = Run(SPIRE, staged(rng.choice(list(CONTENT.playable("spire"))), **ROOMS[start]))
        run.do(Go(1))
    else:
        run = Run(SPIRE, setup_of(depth=rng.randint(1, 25)))
        for _ in range(rng.randint(1, 30)):
            if run.game.hero.health > 0.5:
                run.do(bot.choose(run.game))
    return run


def _realm(start):
    game = inside() if "dungeon" in start else at_portal()
    if start in ("land", "town"):
        game.hero.at = game.land.town
    run = Run(REALM, game.setup, game.snapshot())
    for _ in range(20 * (start == "realm replay")):
        run.do(Advance())
    return run


async def wander(home, start, seed, count):
    """Returns how often each kind of dialog or page was met."""
    rng, met, link = random.Random(f"{start} {seed}"), Counter(), None
    game = "spire" if start in SPIRE_STARTS else "realm"
    if run := _spire(home, start, rng) if game == "spire" else _realm(start):
        record(run, path := home.saves / f"{game}-test.json")
        link = Watch(game=game, path=path) if "replay" in start else Play(game=game, resume=True)
    async with opened(link, tabs=only(game)) as pilot:
        app = pilot.app
        app.exit = lambda: met.update(["quit"])
        await press(pilot, *_FIRST_KEYS.get(start, ()))
        while count > 0:
            met[type(app.screen if len(app.screen_stack) > 1 else app.tab.page).__name__] += 1
            roll, burst = rng.random(), rng.choice((1, 1, 3, 8))
            if roll < 0.7:
                await type_ahead(pilot, *rng.choices(KEYS, k=burst))
            elif roll < 0.96:
                for _ in range(burst):
                    monkey._mouse(app, rng)
                await settle(pilot)
            else:
                await pilot.resize_terminal(*rng.choice(monkey.SIZES))
            count -= burst
        assert app.is_running and app.return_code is None
    return met


if __name__ == "__main__":
    first, last, count = map(int, sys.argv[1:4])
    for seed, start in product(range(first, last + 1), sys.argv[4:] or STARTS):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            os.environ[HOME_VARIABLE] = folder
            print(
                seed, start, dict(asyncio.run(wander(find_home(), start, seed, count))), flush=True
            )
