from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from app.ui import key_repeat_guard
from generation.spire import SpireGenerator
from tests.app.game.spire.climbs import FLOORS


@pytest.fixture(autouse=True)
def typist(monkeypatch):
    """Keys seem `typist.gap` seconds apart, however quickly a test sends them."""
    typist = SimpleNamespace(gap=1.0, now=0.0)

    def clock():
        typist.now += typist.gap
        return typist.now

    monkeypatch.setattr(key_repeat_guard, "monotonic", clock)
    return typist


@pytest.fixture
def fixed_floors(monkeypatch):
    """Every seed gives the stored tower."""

    def build(generator, seed, depth, trace):
        return replace(FLOORS[depth - 1], seed=str(seed))

    monkeypatch.setattr(SpireGenerator, "build", build)
