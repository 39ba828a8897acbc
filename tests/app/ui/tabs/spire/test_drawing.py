from collections import Counter
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from app.ui.look import Look
from app.ui.map.colour import mix, rgb
from app.ui.spire_map.drawing import SCALES, Drawing, Mark, scale_for
from generation.model.geometry import manhattan
from generation.spire.chart import lay_out
from generation.spire.describe import door_colour
from tests.app.game.spire.climbs import FLOORS
from tests.generation.spire.towers import spire

CONTENT = spire().sources.content
ARMS = {"│": "ns", "─": "ew", "╭": "se", "╮": "sw", "╰": "ne", "╯": "nw"}
STEPS = {"n": (0, -1), "s": (0, 1), "e": (1, 0), "w": (-1, 0)}
BACK = dict(zip("nsew", "snwe", strict=True))

floors = st.builds(spire().generate, st.integers(0, 10**6), st.integers(1, 25))
scales = st.builds(lambda s, n: s._replace(channel=n), st.sampled_from(SCALES), st.integers(1, 3))


def area(box):
    return [(box.x + x, box.y + y) for x in range(box.width) for y in range(box.height)]


def drawn(floor, chart, marks=None, **options):
    cells = Drawing(CONTENT, Look(), floor, chart).draw(marks or {}, **options)
    return cells, ["".join(cell.text for cell in row) for row in cells]


def followed(chart, rows):
    """The pairs of rooms that an eye finds, going by the glyphs alone."""
    for room, box in chart.boxes.items():
        for x, y in area(box):
            for way in STEPS:
                at, length = (x, y), 0
                while True:
                    at = at[0] + STEPS[way][0], at[1] + STEPS[way][1]
                    if (reached := chart.room_at(at)) is not None:
                        yield from [(room, reached)] * (length > 0)
                        break
                    inside = 0 <= at[0] < chart.width and 0 <= at[1] < chart.height
                    arms = ARMS.get(rows[at[1]][at[0]], "") if inside else ""
                    if BACK[way] not in arms:
                        assert not length, f"a line from room {room} breaks off at {at}"
                        break
                    way, length = arms.replace(BACK[way], ""), length + 1


@settings(derandomize=True, deadline=None, max_examples=120)
@given(floors, scales)
def test_nothing_overlaps_and_every_link_can_be_followed(floor, scale):
    chart = lay_out(floor, scale)
    rooms = Counter(at for box in chart.boxes.values() for at in area(box))
    assert max(rooms.values()) == 1
    for line in chart.lines:
        assert all(manhattan(a, b) == 1 for a, b in pairwise(line.cells))
        assert [chart.room_at(at) for at in (line.cells[0], line.cells[-1])] == list(line.rooms)
        assert rooms.keys().isdisjoint(line.cells[1:-1])
    links = Counter(at for line in chart.lines if not line.secret for at in line.cells[1:-1])
    assert max(links.values()) == 1
    assert sum(line.secret for line in chart.lines) == sum(
        secret.leads == "shortcut" for secret in floor.secrets
    )
    _, rows = drawn(floor, chart)
    both_ways = [*floor.links, *(link[::-1] for link in floor.links)]
    assert sorted(followed(chart, rows)) == sorted(both_ways)


def test_each_half_of_a_line_has_the_colour_of_its_room():
    floor = FLOORS[0]
    chart = lay_out(floor, SCALES[0])
    cells, _ = drawn(floor, chart, shortcuts=False)
    for line in (line for line in chart.lines if not line.secret):
        for room, (x, y) in zip(line.rooms, (line.cells[1], line.cells[-2]), strict=True):
            cell = cells[y][x // 2]
            assert cell.fg == mix(rgb(door_colour(CONTENT, floor.rooms[room])), cell.bg, 0.15)


def test_every_state_of_a_room_differs_without_colour():
    floor = FLOORS[0]
    states = [Mark("here"), Mark("open"), Mark("open", False), Mark("done"), Mark("unknown", False)]
    for scale in SCALES:
        chart = lay_out(floor, scale)
        assert len({tuple(drawn(floor, chart, {1: mark})[1]) for mark in states}) == len(states)


def test_the_tallest_floor_fits_both_sizes_with_lines_long_enough_to_halve():
    assert scale_for(7, 46, 19) == (6, 1, 4, 2)
    assert scale_for(7, 76, 33) == (12, 3, 4, 2)


def test_a_shortcut_is_one_double_line_but_for_the_links_that_cross_it():
    floor = next(f for f in FLOORS if any(secret.leads == "shortcut" for secret in f.secrets))
    chart = lay_out(floor, SCALES[0])
    _, rows = drawn(floor, chart)
    links = {at for line in chart.lines if not line.secret for at in line.cells}
    shortcut = next(line for line in chart.lines if line.secret)
    glyphs = {rows[y][x] for x, y in set(shortcut.cells[1:-1]) - links}
    assert "║" in glyphs and glyphs <= set("║═╔╗╚╝")
