"""Changing an adventure's manifest in place."""

import pytest

from app.storage.adventure_draft import AdventureDraft
from app.storage.atomic import WriteFailed
from generation.adventure.manifest import FloorEntry
from generation.adventure.story import Goal
from tests.generation.adventure.samples import write_folder

WRITTEN = {
    "tables": """\
# Mine.
NAME = "Salt"
colour = "red"

[goal]
slay = "ghoul"

[[Floors]]
crawl = 1  # The first.

[[Floors]]
crawl = 2
[Floors.rooms]
1 = "Dust."
""",
    "one line": """\
# Mine.
floors = [{ crawl = 1 }, { crawl = 2, rooms = { 1 = "Dust." } }]
name = "Salt"
colour = "red"
""",
}


@pytest.mark.parametrize("text", WRITTEN.values(), ids=WRITTEN)
def test_changes_keep_what_the_owner_wrote_and_can_be_undone(tmp_path, text):
    draft = AdventureDraft(write_folder(tmp_path, {"adventure.toml": text}))
    before = draft.manifest
    draft.move_floor(0, 1)
    draft.add_floor(FloorEntry(recipe="barrow"))
    draft.change(name="Pepper", intro='Two\n\n"lines"', kit=("dagger",))
    draft.set_goal(Goal(fetch="dagger"))
    draft.change_floor(2, rooms={"the gate": "Shut."})
    after, written = AdventureDraft(tmp_path).manifest, (tmp_path / "adventure.toml").read_text()
    assert (after.name, after.intro, after.goal) == (
        "Pepper",
        'Two\n\n"lines"',
        Goal(fetch="dagger"),
    )
    assert after.floors == (
        *before.floors[::-1],
        FloorEntry(recipe="barrow", place_goal=True, rooms={"the gate": "Shut."}),
    )
    assert after.unknown == {"colour": "red"} and "# Mine." in written
    assert ("# The first." in written) == ("# The first." in text)
    assert "\n\n\n" not in written
    while draft.undo():
        pass
    assert draft.manifest == before


def test_floors_that_cannot_be_read_are_not_written_over(tmp_path):
    text = "[[floors]]\ncrawl = 1\n" * 101
    draft = AdventureDraft(write_folder(tmp_path, {"adventure.toml": text}))
    with pytest.raises(WriteFailed, match="left as it is"):
        draft.add_floor(FloorEntry(crawl=2))
    assert (tmp_path / "adventure.toml").read_text() == text
