from typing import Annotated, Literal

import pytest
from msgspec import Meta, defstruct

from tests.promises.shapes import breaks, shapes_of

OLD = {
    "hp": (Annotated[int, Meta(ge=0, le=9)],),
    "mood": (Literal["calm", "wild"],),
    "gold": (int, 0),
}


def shape(fields):
    listed = [(name, *said) for name, said in fields.items() if said]
    return shapes_of({"hero": defstruct("Hero", listed, kw_only=True, omit_defaults=True)})


@pytest.mark.parametrize(
    ("change", "broken"),
    [
        ({"hp": (float,), "mood": (Literal["calm", "wild", "sly"],), "luck": (int, 0)}, []),
        ({"luck": (int,)}, ["hero.luck is new, and needs a default"]),
        ({"gold": None}, ["hero.gold is no longer read"]),
        ({"gold": (int, 5)}, ["hero.gold no longer takes absent for 0"]),
        ({"mood": (Literal["calm"],)}, ["hero.mood no longer takes 'wild'"]),
        ({"hp": (Annotated[int, Meta(ge=1)],)}, ["hero.hp no longer takes number 0 9 whole"]),
    ],
)
def test_only_a_change_that_would_harm_an_old_file_is_a_break(change, broken):
    assert list(breaks(shape(OLD), shape(OLD | change))) == broken
