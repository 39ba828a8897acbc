"""Whatever is painted, the map can be checked, drawn, saved and read back."""

import random
from dataclasses import replace

import pytest

from app.storage.vault_file import VaultFile
from app.ui.editor.palette import all_entries
from app.ui.editor.reshape import TURN
from app.ui.editor.wiring import links
from app.ui.floor_views.overlays import TileOverlays
from app.ui.look import Look
from app.ui.tabs.maps.analysis import MapAnalysis
from app.ui.tabs.maps.document import MapDocument
from app.ui.tabs.maps.map_picture import draw_analysed, outline_of
from app.ui.tabs.maps.vault_actions import stamp_of
from generation.authored.model import INSCRIPTION
from generation.authored.reader import parse_vault
from generation.generator import load_sources
from tests.app.ui.tabs.maps.mapping import CRYPT

TOOLS = ("brush", "brush", "line", "room", "eraser", "wire", "select", "select", "stamp")


@pytest.fixture(scope="module")
def sources():
    return load_sources()


def random_edit(tools, sources, rng):
    def somewhere():
        return rng.randrange(tools.drawing.area.width), rng.randrange(tools.drawing.area.height)

    entries = all_entries(tools.drawing.padded, sources.content)
    entry, tool = rng.choice(rng.choice([entries, entries[:24]])), rng.choice(TOOLS)
    if entry.tile.piece.id != INSCRIPTION:
        tools.brush = entry.tile
    if tool == "stamp":
        vault = rng.choice(list(sources.library.vaults.values()))
        tools.carry(stamp_of(vault, links(tools.drawing), keep=True))
        tools.orient(TURN)
    else:
        tools.choose(tool)
    for _ in range(1 + (tool == "select")):
        tools.move(tools.selection.centre if tools.selection else somewhere())
        tools.begin()
        tools.move(somewhere())
        tools.finish()


@pytest.mark.parametrize("seed", range(2))
def test_any_edits_leave_a_map_that_is_analysed_and_saved_whole(sources, seed):
    rng, look, content = random.Random(seed), Look(), sources.content
    file = VaultFile(data=('size = "36x26"\n' * (seed % 2) + CRYPT).encode())
    document = MapDocument(file, file.vault)
    document.tools.terrain = content.terrain
    for _ in range(8):
        random_edit(document.tools, sources, rng)
        analysis = MapAnalysis(document.tools.drawing.vault, sources)
        cells = draw_analysed(analysis, look)
        assert len(outline_of(analysis, look, with_things=True)) == len(cells)
        if analysis.has_way_in:
            assert all(
                o.draw(cells) for o in TileOverlays(analysis.floor, content, (0, 0, 0)).all()
            )
    for vault in (document.vault, replace(analysis.named, id=document.id)):
        text = file.text_for(vault)
        reading = parse_vault(text, document.id)
        assert (reading.vault, reading.errors) == (vault, [])
        assert text.startswith(("# For Friday's game.", 'size = "36x26"\n# For'))
