"""The overlay that shows what each room of a Realm dungeon is for."""

from app.ui.floor_views.realm import RealmView
from app.ui.look import Look
from generation.model.floor import Floor, Room
from generation.model.geometry import Box
from tests.generation.realm.worlds import realm

BENT_CAVE = (
    "#######",
    "#<....#",
    "#.#####",
    "#.#####",
    "#.#####",
    "#######",
)


def test_the_badge_is_on_the_floor_where_the_middle_of_the_box_is_rock():
    box = Box(1, 1, 5, 4)
    room = Room(box, box.grown(), None, "treasure")
    floor = Floor(
        seed="1", depth=1, tier=1, theme="mines", rows=BENT_CAVE, entry=(1, 1), rooms=(room,)
    )
    view = RealmView(realm(), Look())
    cells = view.draw(floor, floor)
    next(overlay for overlay in view.overlays(floor) if overlay.name == "roles").draw(cells)
    ((x, y),) = [(x, y) for x, y in box.tiles() if cells[y][x].text == "$$"]
    assert BENT_CAVE[y][x] == "."
