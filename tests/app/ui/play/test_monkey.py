import pytest

from tests.app.ui.pilot import in_loop
from tests.app.ui.play.monkey import rampage


@pytest.mark.parametrize("seed", [1, 2])
@in_loop
async def test_random_keys_and_clicks_never_crash_the_app(seed):
    met = await rampage(seed, 200)
    assert met["Session"] and met["Menu"]
