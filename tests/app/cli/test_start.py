"""What `undercroft play` may import on its way to the hero. See docs/reference/speed.md."""

import pytest

pytest.importorskip("termios")

from app.storage.tables import cached_content, shipped_vaults
from tests.terminal import UNDERCROFT, Terminal

NOT_BEFORE_THE_HERO = (
    "app.game.realm",
    "app.game.spire",
    "app.jobs.processes",
    "app.ui.editor",
    "app.ui.settings",
    "app.ui.tabs.maps",
    "app.ui.tabs.play.ending",
    "app.ui.tabs.play.title",
    "app.ui.tabs.realm",
    "app.ui.tabs.seeds",
    "app.ui.tabs.spire",
    "app.ui.tabs.vaults",
    "charset_normalizer",
    "generation.adventure.loader",
    "generation.describe",
    "generation.dungeon",
    "generation.export.formats",
    "generation.layouts.caves",
    "generation.layouts.plan",
    "generation.realm",
    "generation.spire",
    "markdown_it",
    "multiprocessing",
    "networkx",
    "numpy",
    "pygments",
    "tomli",
    "tomlkit",
    "xml",
)
LIST_MODULES_AT_EXIT = """
import atexit, os, pathlib, sys
atexit.register(lambda: pathlib.Path(os.environ["MODULES"]).write_text(" ".join(sys.modules)))
"""


def test_a_run_begins_without_the_heavy_modules(home, tmp_path):
    cached_content(home.cache / "content.json")
    shipped_vaults()
    *python, main = UNDERCROFT
    command = [*python, LIST_MODULES_AT_EXIT + main, "play", "--seed", "42", "--class", "fighter"]
    with Terminal(command, MODULES=str(tmp_path / "modules")) as terminal:
        terminal.until_printed("@")
        terminal.type("\x11")
        assert terminal.until_exit() == 0
    loaded = (tmp_path / "modules").read_text().split()
    assert "app.ui.tabs.play.session" in loaded
    assert [name for name in NOT_BEFORE_THE_HERO if name in loaded] == []
