import random
from itertools import combinations, pairwise

import pytest

from app.ui.tabs.seeds.plan import edits
from app.ui.tabs.seeds.plan.graph_layout import lay_out
from app.ui.tabs.seeds.plan.plan_fault import fault_in
from generation.content.plan import Plan, PlanLink
from generation.model.geometry import manhattan


@pytest.mark.parametrize("count", [2, 9, 64])
def test_every_link_runs_between_its_two_rooms_and_through_no_other(count):
    rng, rooms = random.Random(count), tuple(map(str, range(count)))
    links = {(str(rng.randrange(max(n - 6, 0), n)), str(n)) for n in range(1, count)}
    links |= {(str(n - 3), str(n)) for n in range(4, count, 4)}
    layout = lay_out(rooms, tuple(sorted(links)))
    assert len(set(layout.rooms.values())) == count
    for a, b in links:
        first, *between, last = path = layout.links[a, b]
        assert layout.rooms[a].holds(first) and layout.rooms[b].holds(last) and between
        assert all(manhattan(*step) == 1 for step in pairwise(path))
        assert not any(box.holds(at) for box in layout.rooms.values() for at in between)


def test_a_plan_that_cannot_lie_flat_marks_the_tangle_alone():
    tangle = [PlanLink(a, b) for a, b in combinations("abcde", 2)]
    assert fault_in(Plan(links=(*tangle, PlanLink("e", "f")))).parts == set(tangle)


def test_removing_a_link_keeps_the_entry_and_the_room_and_drops_its_key():
    gate = PlanLink("a", "b", "locked", "bone")
    plan = edits.toggling_opener(Plan(links=(gate, PlanLink("b", "c"))), "a", "key", "bone")
    plan = edits.replacing_link(plan, gate, None)
    assert (plan.entry, set(edits.rooms_in(plan)), plan.room("a").key) == ("a", set("abc"), ())
    assert fault_in(plan).parts == {"a"}
