"""Takes the README's pictures from the real app, in a real terminal.

Name some to take only those: `python -m tests.screenshots play maps`.
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image

from app.cli import run as cli
from app.storage.home import Home
from tests.docs.pages import ROOT
from tests.screenshots import staging
from tests.screenshots.camera import photograph
from tests.terminal import UNDERCROFT, Terminal

IMAGES = ROOT / "docs" / "images"


def play(home):
    """Each scene prepares a home, and gives a command line and the keys to press."""
    staging.save_when(staging.a_boss_amid_terrain, home, "crawl", "wizard")
    return ["play", "--continue"], "x"


def seeds(home):
    return ["inspect", "--seed", "42", "--floor", "11"], "x"


def vaults(home):
    return ["vault", "edit", "rope_bridge"], ""


def spire(home):
    staging.save_when(staging.a_pack_deep_in_a_floor, home, "spire", "duellist")
    return ["play", "spire", "--continue"], ""


def realm(home):
    staging.save_when(staging.a_band_on_the_march, home, "realm", "delver")
    return ["play", "realm", "--continue"], " "


def maps(home):
    file = str(home.maps / "lakes.toml")
    recipe = ["--recipe", "sunless_lakes", "--size", "33x29", "--seed", "2"]
    cli(["generate", "dungeon", *recipe, "--out", file])
    return ["map", "edit", file], ""


SCENES = {scene.__name__: scene for scene in (play, seeds, vaults, spire, realm, maps)}


def take(name):
    with tempfile.TemporaryDirectory() as folder:
        arguments, keys = SCENES[name](Home.at(Path(folder)))
        with Terminal([*UNDERCROFT, *arguments], cwd=ROOT, UNDERCROFT_HOME=folder) as terminal:
            terminal.until("? Help")
            for key in keys:
                terminal.type(key)
                terminal.pause(1)
            terminal.pause(3)
            picture = photograph(terminal.screen)
            picture.save(IMAGES / f"{name}.png", optimize=True)


def print_the_cave():
    """The page that docs/tabletop.md makes, at half its size."""
    path = IMAGES / "print.png"
    recipe = ["--layout", "caves", "--size", "40x30", "--seed", "moth"]
    cli(["generate", "dungeon", *recipe, "--out", str(path)])
    with Image.open(path) as page:
        smaller = page.convert("RGB").reduce(2).quantize(method=Image.Quantize.FASTOCTREE)
    smaller.save(path, optimize=True)


if __name__ == "__main__":
    for name in sys.argv[1:] or [*SCENES, "print"]:
        if name == "print":
            print_the_cave()
        else:
            take(name)
