"""After a change that is meant to alter worlds, raise `VERSION` and run `make catalogue`."""

from generation.export.text import render
from tests.generation.catalogue import FOLDER
from tests.generation.realm.worlds import realm


def test_a_seed_still_makes_the_world_in_the_catalogue():
    page = "".join(render(realm(), realm().run(42)))
    assert page == (FOLDER / "realm-42.txt").read_text(encoding="utf-8")
