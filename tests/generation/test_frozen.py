import copy
import pickle
from dataclasses import FrozenInstanceError, dataclass, field, replace

import msgspec
import pytest

from generation.frozen import Frozen


class Quick(Frozen):
    name: str
    size: int = 1
    extra: dict[str, int] = field(default_factory=dict, hash=False)
    source: str = field(default="", compare=False)
    is_large: bool = field(default=False, init=False)

    def __post_init__(self):
        object.__setattr__(self, "is_large", self.size > 2)


@dataclass(frozen=True, kw_only=True)
class Usual:
    name: str
    size: int = 1
    extra: dict[str, int] = field(default_factory=dict, hash=False)
    source: str = field(default="", compare=False)
    is_large: bool = field(default=False, init=False)

    __post_init__ = Quick.__post_init__


@pytest.mark.parametrize("kind", [Quick, Usual])
def test_it_behaves_as_a_frozen_dataclass(kind):
    rat = kind(name="rat")
    shown = "(name='rat', size=3, extra={}, source='', is_large=True)"
    assert repr(replace(rat, size=3)) == kind.__name__ + shown
    assert rat.extra is not kind(name="rat").extra
    assert rat == replace(rat, source="file") != replace(rat, extra={"a": 1})
    assert hash(rat) == hash(replace(rat, extra={"a": 1})) != hash(replace(rat, size=2))
    assert Quick(name="rat") != Usual(name="rat")
    assert rat == pickle.loads(pickle.dumps(rat)) == copy.deepcopy(rat)
    assert rat == msgspec.json.decode(msgspec.json.encode(rat), type=kind)
    for wrong in ({}, {"name": "rat", "sise": 2}, {"name": "rat", "is_large": True}):
        with pytest.raises(TypeError):
            kind(**wrong)
    with pytest.raises(FrozenInstanceError):
        rat.size = 2
    with pytest.raises(FrozenInstanceError):
        del rat.size


def test_fields_can_be_given_by_position_only_where_that_is_asked_for():
    class Pair(Frozen, kw_only=False):
        first: int
        second: int = 0

    assert Pair(1, 2) == Pair(1, second=2) != Pair(1)
    for wrong in (lambda: Pair(1, 2, 3), lambda: Pair(1, first=1), lambda: Quick("rat")):
        with pytest.raises(TypeError):
            wrong()
