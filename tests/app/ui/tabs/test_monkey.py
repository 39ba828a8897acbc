import pytest

from tests.app.ui.pilot import in_loop
from tests.app.ui.tabs.monkey import rampage


@pytest.mark.parametrize("tab", ["seeds", "vaults"])
@in_loop
async def test_random_keys_and_clicks_never_crash_a_tab(tab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    met = await rampage(tab, 0, 45)
    assert met["Screen"] and len(met) > 1
