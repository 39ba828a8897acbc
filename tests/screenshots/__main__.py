"""Takes the README's pictures from the real app, in a real terminal."""

import tempfile
from itertools import count
from pathlib import Path

from app.cli import run as cli
from app.game.crawl.bot import Bot
from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup
from app.storage.home import Home
from app.storage.saves.run import Run
from app.storage.saves.slot import Slot
from generation import open_generator
from tests.docs.pages import ROOT
from tests.screenshots.camera import photograph
from tests.terminal import UNDERCROFT, Terminal

SCENES = {
    "play": (["play", "--continue"], "x"),
    "seeds": (["inspect", "--seed", "42", "--floor", "8"], "oo"),
    "spire": (["play", "spire", "--seed", "moth"], ""),
    "realm": (["play", "realm", "--seed", "42"], "+++++ "),
    "vaults": (["vault", "edit", "vaults/mines/winding_house.toml"], ""),
    "maps": (["map", "edit"], ""),
}
MAP_RECIPE = ["--recipe", "twin_temple", "--size", "33x29", "--seed", "2"]


def is_dramatic(game):
    view = game.view
    explored = len(view.seen) > 450 and len(view.visible) > 95
    return view.tier > 1 and explored and len(view.foes()) > 1 and len(view.marked()) > 3


def save_a_fight(home):
    """Have the bot play until it is in a fight worth a picture."""
    crawl = open_generator()
    for seed in map(str, count(1)):
        floors, content = tuple(crawl.run(seed)), crawl.sources.content
        run, bot = (
            Run(RULEBOOK, Setup(seed=seed, calling="fighter", floors=floors, content=content)),
            Bot(),
        )
        while run.game.state.outcome == "alive" and run.game.view.depth < 12:
            run.do(bot.choose(run.game.view))
            if is_dramatic(run.game):
                return Slot(home.saves, run).close()
    return None


def take(name, arguments, keys):
    with tempfile.TemporaryDirectory() as folder:
        if "--continue" in arguments:
            save_a_fight(Home.at(Path(folder)))
        if name == "maps":
            arguments = [*arguments, str(Path(folder, "maps", "temple.toml"))]
            cli(["generate", "dungeon", *MAP_RECIPE, "--out", arguments[-1]])
        with Terminal([*UNDERCROFT, *arguments], cwd=ROOT, UNDERCROFT_HOME=folder) as terminal:
            terminal.until("Undercroft")
            terminal.pause(1.5)
            for key in keys:
                terminal.type(key)
                terminal.pause(0.4)
            photograph(terminal.screen).save(
                ROOT / "docs" / "images" / f"{name}.png", optimize=True
            )


if __name__ == "__main__":
    for name, scene in SCENES.items():
        take(name, *scene)
