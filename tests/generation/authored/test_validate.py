from dataclasses import replace

import pytest

from generation.authored.validate import crawl_can_deal, validate
from generation.checks.base import failed
from tests.generation.helpers import crawl, crawl_with, reading_of

WIRED = "a = { lever = 'w' }\nA = { door = 'sealed', wire = 'w' }"
THRONE = crawl().sources.library.vaults["throne"]

INVALID = [
    ("#@#/###", "", "3x3 at least", None),
    ("####/@.x#/####", "x = { terrain = 'lavaa' }", 'did you mean "lava"', (2, 1)),
    ("####/@.x#/####", "x = { monster = true, terrain = 'lava' }", "that flies", (2, 1)),
    ("####/@.x#/####", "x = { item = true, terrain = 'lava' }", "nothing can stand", (2, 1)),
    ("####/@.x#/####", "x = { item = true, terrain = 'ice' }", "burn or melt away", (2, 1)),
    ("#####/@.x$#/#####", "x = { terrain = 'bridge' }", "only way here can burn", (3, 1)),
    ("#####/@.x.@/#####", "x = { terrain = 'ice' }", "that cannot burn or melt", (4, 1)),
    ("#####/@.x.@/#####", "x = { prop = 'brazier' }", "cannot be reached", (4, 1)),
    ("####/@.x#/####", "x = { prop = 'brasier' }", 'did you mean "brazier"', (2, 1)),
    ("####/@.x#/####", "x = { gas = 'smoek' }", 'did you mean "smoke"', (2, 1)),
    ("####/@.x#/####", "x = { item = 'moon_rock' }", "--content", (2, 1)),
    ("###/#.#/###", "", "no entrance", None),
    ("#@##/#.../####", "", "open to the rock", (3, 1)),
    ("#@###/#...#/#.. #/#####", "", "open to the rock", (3, 1)),
    ("@###/#..#/####", "", "not in a corner", (0, 0)),
    ("#@@#/#..#/####", "", "two entrances touch", (1, 0)),
    ("#@##/#$.#/####", "", "inside an entrance", (1, 1)),
    ("#@##/#~.#/####", "", "inside an entrance", (1, 1)),
    ("#@##/#%.#/####", "", "inside an entrance", (1, 1)),
    ("#####/@.%.@/#####", "", "this entrance cannot be reached", (4, 1)),
    ("#####/@.~.@/#####", "", "this entrance cannot be reached", (4, 1)),
    ("#####/@.$.@/#####", "", "this entrance cannot be reached", (4, 1)),
    ("#######/@.%.=.#/#######", "", "this door cannot be reached", (4, 1)),
    ("######/@.A.a#/######", WIRED, "what opens this door", (2, 1)),
    ("#####/#a###/@.A.@/#####", WIRED, "from 4,2", (0, 2)),
    ("#####/@..A#/#####", WIRED, "nothing works the wire", (3, 1)),
    ("#####/@..a#/#####", WIRED, "opens nothing", (3, 1)),
    ("####/@.k#/####", "k = { key = 'bone' }", "one door and one", (2, 1)),
    ("#####/@.#.#/#####", "", "nobody can get here", (3, 1)),
    ("#####/@.~!#/#####", "", "nobody can get here", (3, 1)),
    ("#####/@.$$#/#####", "", "nobody can get here", (3, 1)),
    ("#@###/#...#/#.+.#/#...#/#####", "", "between two walls", (2, 2)),
    ("####/@.%#/####", "", "between two floor tiles", (2, 1)),
    ("####/@.M#/####", "", 'did you mean "m"', (2, 1)),
    ("####/@.x#/####", "x = { monster = 'skelton' }", 'did you mean "skeleton"', (2, 1)),
    ("####/@.x#/####", "x = { monster = 'ogre' }", "of tier 2, not 1", (2, 1)),
    ("####/@.x#/####", "x = { monster = 'dracolich' }", "is a boss", (2, 1)),
    ("####/@.x#/####", "x = { chest = ['daggr'] }", 'did you mean "dagger"', (2, 1)),
    ("####/@.x#/####", "x = { item = 'worldbreaker' }", "tier 2 at most", (2, 1)),
    ("####/@.x#/####", "x = { trap = 'hellfire' }", "not of tier 1", (2, 1)),
    ("####/@.x#/####", "x = { decor = 'bone' }", 'did you mean "bones"', (2, 1)),
    ("####/@.&#/####", "", "no shrines", (2, 1)),
    ("####/@.>#/####", "", "only a boss floor", (2, 1)),
    ("#####/@.x.@/#####", "x = { one_of = ['.', '$'] }", "one_of variant", (4, 1)),
    (
        "#####/@.Ax#/#x###/#####",
        WIRED + "\nx = { one_of = ['.', { lever = 'w' }] }",
        "variant",
        None,
    ),
]


@pytest.mark.parametrize(("drawing", "legend", "says", "at"), INVALID, ids=[r[2] for r in INVALID])
def test_each_fault_is_found_at_its_tile_and_line_with_a_cure(drawing, legend, says, at):
    errors = reading_of(drawing.replace("/", "\n"), legend).errors
    problem = next(problem for problem in errors if says in problem.message)
    assert problem.line
    assert ";" in problem.message or "did you mean" in problem.message
    if at:
        assert problem.at == at
        assert problem.key or problem.line == 3 + at[1]


@pytest.mark.parametrize(
    ("drawing", "legend"),
    [
        ("#####/@.=.@/#####", ""),
        ("#####/#a###/@.A!#/#####", WIRED),
        ("######/@.%.$#/######", ""),
        ("#####/@.xx#/#####", "x = { one_of = ['.', '#'] }"),
    ],
)
def test_these_are_sound(drawing, legend):
    assert reading_of(drawing.replace("/", "\n"), legend).problems == ()


@pytest.mark.parametrize(
    ("drawing", "legend", "says"),
    [
        ("#@############/#............#/##############", "", "13x13"),
        ("######/@mmmm#/######", "", "4 monsters"),
        ("######/@++++#/######", "", "4 doors"),
        ("######/@mmmx#/######", "x = { one_of = ['.', 'm'] }", "4 monsters"),
    ],
)
def test_a_vault_past_the_crawls_limits_is_valid_with_a_warning(drawing, legend, says):
    reading = reading_of(drawing.replace("/", "\n"), legend)
    [problem] = reading.problems
    assert reading.ok and not crawl_can_deal(reading.vault)
    assert "the Crawl will not deal it" in problem.message and says in problem.message


def test_a_boss_floor_that_is_not_the_throne_says_how_to_use_it():
    content = crawl().sources.content
    [problem] = validate(replace(THRONE, id="lair"), content)
    assert problem.level == "warning"
    assert "throne.toml" in problem.message and "--force-vault lair" in problem.message
    assert validate(THRONE, content) == []


def test_a_million_variants_are_judged_without_listing_them():
    glyphs = "abcdefghijklnopqrstu"
    rows = ["#" * 13, "#" + "." * 11 + "#"]
    for start in range(0, 20, 5):
        rows += ["#." + ".".join(glyphs[start : start + 5]) + ".#", "@" + "." * 11 + "#"]
    legend = "\n".join(f"{glyph} = {{ one_of = ['.', '#'] }}" for glyph in glyphs)
    drawing = "\n".join([*rows, "#" * 13])
    assert reading_of(drawing, legend).problems == ()
    walled_in = drawing.replace("#" + "." * 11 + "#", "#.#.#.......#")
    walled_in = walled_in.replace("#.a.b", "#.#ab")
    assert "nobody can get here" in reading_of(walled_in, legend).errors[0].message


def throne_with(old, new):
    return replace(THRONE, rows=tuple(row.replace(old, new) for row in THRONE.rows))


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("<", ".", "exactly one <"),
        ("j", ">", "no stairs down"),
        ("D", ".", "needs a boss"),
        ("&", "{", "needs a shrine"),
        ("%", ".", "needs a secret"),
        ("+", ".", "give it 3 to 8"),
        ("h", "m", "same for every seed"),
        ("a", "b", "nothing works"),
    ],
)
def test_a_boss_floor_has_rules_of_its_own(old, new, says):
    problems = validate(throne_with(old, new), crawl().sources.content)
    assert any(says in problem.message for problem in problems)


def test_a_boss_floor_gets_a_key_for_each_locked_door_in_the_same_place_for_every_seed():
    generator = crawl_with(crawl().sources.library.with_vault(throne_with("+", "=")))
    floor = generator.generate(1, 12)
    assert failed(generator.check(floor)) == []
    assert floor.things == generator.generate(2, 12).things


def test_a_room_flooded_with_sealed_doors_is_refused_without_walking_it(monkeypatch):
    monkeypatch.setattr("generation.authored.shape.explore", None)
    rows = ["#@" + "#" * 62, *["#" + glyph * 62 + "#" for glyph in "p" * 30 + "A" * 30], "#" * 64]
    legend = "p = { plate = 'w' }\nA = { door = 'sealed', wire = 'w' }"
    assert "between two walls" in reading_of("\n".join(rows), legend).errors[0].message
