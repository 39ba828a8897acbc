from pypdf import PdfReader

from app.ui.export_dialog import ExportDialog
from tests.app.ui.pilot import in_loop, opened, press, until
from tests.generation.export.scenes import GUARDED, generator_of


@in_loop
async def test_a_booklet_takes_its_paper_and_battle_map_from_the_dialog(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with opened() as pilot:
        dialog = ExportDialog("Export", generator_of("crawl"), GUARDED, stem="map", first="pdf")
        await pilot.app.push_screen(dialog)
        await press(pilot, "tab", "tab", "space", "tab", "space", "enter")
        await until(pilot, (tmp_path / "map.pdf").exists)
    last = PdfReader(tmp_path / "map.pdf").pages[-1]
    assert last.mediabox.width == 612
    assert "Print at 100%" in last.extract_text()
