from itertools import count

import pytest


@pytest.fixture(autouse=True)
def same_rolls_each_run(monkeypatch):
    seeds = map(str, count(1))
    monkeypatch.setattr("app.ui.tabs.maps.roll_dialog.random_seed", lambda: next(seeds))
