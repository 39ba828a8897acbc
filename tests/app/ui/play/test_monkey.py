import pytest

from tests.app.ui.pilot import in_loop
from tests.app.ui.play.monkey import DIALOGS, rampage


@pytest.mark.parametrize("dialog", DIALOGS)
@in_loop
async def test_random_keys_and_clicks_in_each_dialog_never_crash_the_app(dialog):
    met = await rampage(dialog, seed=1, count=16)
    assert any(title.startswith(dialog) for title in met)
