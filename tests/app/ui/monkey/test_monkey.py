import pytest

from tests.app.ui.monkey.rampage import rampage
from tests.app.ui.monkey.starts import DIALOGS, STARTS
from tests.app.ui.pilot import in_loop

PLAIN = {
    "A locked door", "A fountain", "A shrine", "Lava", "Sell", "Sword", "Drink", "Throw",
    "Look", "Messages", "Inspect this floor", "Leave this run", "Morgue", "How hard",
    "Saves that will not open",
}  # fmt: skip
"""Menus and texts that are built as another here is. Only a long run begins at them."""
EVENTS = {name: 16 for name in DIALOGS if name not in PLAIN}
EVENTS |= dict.fromkeys(("New monster", "wires", "adventure", "adventure The recipe"), 16)
EVENTS |= dict.fromkeys(("adventure Opening", "heir", "lore", "orders"), 16)
EVENTS |= {"seeds": 45, "vaults": 45, "maps": 45}
EVENTS |= dict.fromkeys(("house", "explore", "fight", "spire replay", "recipe", "plan"), 30)
EVENTS |= dict.fromkeys(("town", "played dungeon", "realm replay"), 30)


@pytest.mark.parametrize("start", EVENTS)
@in_loop
async def test_random_keys_and_clicks_never_crash_the_app(start, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    met = await rampage(start, seed=1, count=EVENTS[start])
    assert any(title.startswith(STARTS[start].shows) for title in met)
