from app.ui.tabs.registry import TabSpec
from generation.pipeline.registry import STAGES
from generation.pipeline.trace import Trace
from tests.app.ui.pilot import in_loop, opened, press, toasts
from tests.docs.pages import examples
from tests.generation.helpers import dungeon

STAGE, TAB = examples("development.md", "python")


def test_the_example_stage_adds_a_step_and_changes_nothing_else(monkeypatch):
    monkeypatch.setitem(STAGES, "candle", None)  # so that it is taken out again
    exec(STAGE, {})
    before, trace = dungeon().generate("42", 1), Trace()
    after = dungeon(add_stages=["candle"]).generate("42", 1, trace)
    assert trace.steps[-1].text == "Lit a candle near the way up."
    assert (after.rows, len(set(after.things) - set(before.things))) == (before.rows, 1)


@in_loop
async def test_the_example_tab_opens_and_answers_its_key(tmp_path, monkeypatch):
    (tmp_path / "dice_tab.py").write_text(TAB, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    async with opened(tabs=[TabSpec("dice", "f7", "dice_tab:DiceTab")]) as pilot:
        await press(pilot, "r")
        assert "The die is cast." in toasts(pilot.app)
