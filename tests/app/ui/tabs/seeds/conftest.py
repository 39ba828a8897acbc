import pytest

from tests.app.ui.tabs.seeds.fixed_floors import FixedGenerator


@pytest.fixture
def fixed(monkeypatch):
    """The Crawl gives the floors of `fixed_floors`, in this process."""
    monkeypatch.setattr("generation.crawl.GENERATOR", FixedGenerator)
