from types import SimpleNamespace

import pytest

from app.ui.tabs.spire import latch


@pytest.fixture(autouse=True)
def typist(monkeypatch):
    """Keys seem `typist.gap` seconds apart, however quickly a test sends them."""
    typist = SimpleNamespace(gap=1.0, now=0.0)

    def clock():
        typist.now += typist.gap
        return typist.now

    monkeypatch.setattr(latch, "monotonic", clock)
    return typist
