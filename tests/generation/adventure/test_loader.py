"""The manifest's spellings, and faults by file and key."""

import pytest

from generation.adventure.loader import AdventureError, load_adventure, read_adventure
from generation.adventure.manifest import read_manifest
from generation.adventure.reachability import reachability_findings
from generation.content.loader import load_content
from tests.generation.adventure.samples import FILES, HALL, MOTH, floor_map, write_folder

CLEAN = """\
format = 1
name = "Sel d'été"
level = 2
classes = ["rogue"]
goal = { slay = "ghoul" }
[[floors]]
map = "a.toml"
"""
SPELLINGS = {
    "a BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252 and CRLF": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "capitals": CLEAN.upper()
    .replace("SEL D'ÉTÉ", "Sel d'été")
    .replace("A.TOML", "a.toml")
    .encode(),
    "loose values": CLEAN.replace("2", '"2"').replace('["rogue"]', '" Rogue"').encode(),
    "no format": CLEAN.removeprefix("format = 1").encode(),
    "one floor in single brackets": CLEAN.replace("[[floors]]", "[floors]").encode(),
}


@pytest.mark.parametrize("data", SPELLINGS.values(), ids=SPELLINGS)
def test_a_manifest_reads_the_same_as_people_save_it(data):
    assert read_manifest(data) == (read_manifest(CLEAN.encode())[0], [])


def test_words_hold_no_terminal_escape():
    manifest, _ = read_manifest(f'intro = "a\\u001b[2Jb\\u202e"\n{CLEAN}'.encode())
    assert manifest.intro == "a?[2Jb?"


def test_every_fault_is_named_by_file_and_key(tmp_path):
    manifest = """
        nmae = "x"
        level = 0
        classes = ["rouge"]
        kit = ["moth_wing"]
        goal = { slay = "moth" }
        [[floors]]
        map = "maps/hal.toml"
        [[floors]]
        map = "maps/bad.toml"
        [[floors]]
        recipe = "recipes/bad.toml"
        [[floors]]
        recipe = "barow"
        ending = "Too low in the file."
        [[floors]]
    """
    files = FILES | {
        "adventure.toml": manifest,
        "maps/bad.toml": floor_map("####\n#<q#\n####", '[legend]\nq = { monster = "gohul" }'),
        "recipes/bad.toml": 'layout = "rooms"\nrooms = 900',
        "content/a.toml": MOTH.replace("hp = 1", "hp = -1") + '[items.cup]\nname = "Cup"',
        "content/b.toml": "= nonsense",
        "vaults/v.toml": 'name = "V"',
    }
    found = "\n".join(map(str, read_adventure(write_folder(tmp_path, files)).findings))
    for expected in (
        'adventure.toml: warning: nmae: the key is unknown (did you mean "name"?)',
        "adventure.toml: error: level: expected a whole number",
        'classes: there is no class "rouge" (did you mean "rogue"?)',
        'kit: there is no item "moth_wing"',
        'floors[1].map: there is no file "maps/hal.toml" (did you mean "maps/hall.toml"?)',
        'maps/bad.toml:9: error at 2,1: there is no monster "gohul"',
        "recipes/bad.toml: error: rooms: ",
        'floors[4].recipe: there is no recipe "barow"',
        "floors[4].ending: move this key above the first [[floors]]",
        'floors[5]: it needs a "map" or a "recipe"',
        "content/a.toml: error: monsters.moth.hp: ",
        "content/a.toml: error: items.cup: ",
        "content/b.toml: error: it is not valid TOML",
        "vaults/v.toml",
    ):
        assert expected in found
    assert "goal.slay" not in found, "it only follows from the fault in the moth"


@pytest.mark.parametrize(
    ("manifest", "reason"),
    [("format = 2", "newer Undercroft"), ("[[floors]]\ncrawl = 1\n" * 101, "limit of 100")],
)
def test_a_newer_or_overlong_one_is_refused(tmp_path, manifest, reason):
    with pytest.raises(AdventureError, match=reason):
        load_adventure(write_folder(tmp_path, {"adventure.toml": manifest}))


def test_its_content_is_its_own_and_its_goal_is_never_met_by_chance(tmp_path):
    manifest = 'goal = { slay = "moth" }\n[[floors]]\ncrawl = 1\n[[floors]]\nrecipe = "barrow"\n'
    files = {
        "adventure.toml": manifest + "place_goal = true",
        "content/m.toml": MOTH + "weight = 9000\n[monsters.ghoul]\nhp = 1",
    }
    adventure = load_adventure(write_folder(tmp_path, files))
    moths = [sum(getattr(t, "id", "") == "moth" for t in f.things) for f in adventure.floors("1")]
    assert moths == [0, 1]
    assert "moth" not in load_content().monsters and load_content().monsters["ghoul"].hp > 1


@pytest.mark.parametrize("target", ["skeleton", "well_lurker"])
def test_a_goal_comes_neither_in_a_dealt_vault_nor_in_a_pool(tmp_path, target):
    floors = '[[floors]]\nrecipe = "sunless_lakes"\n[[floors]]\ncrawl = 2'
    files = {"adventure.toml": f'goal = {{ slay = "{target}" }}\n{floors}'}
    adventure = load_adventure(write_folder(tmp_path, files))
    things = (thing for seed in range(1, 13) for f in adventure.floors(seed) for thing in f.things)
    assert target not in {getattr(thing, "id", "") for thing in things}


LEGEND = (
    '[legend]\ng = { monster = "ghoul" }\nk = { key = "k" }\nD = { door = "locked", lock = "k" }'
)


@pytest.mark.parametrize(
    ("goal", "row", "expected"),
    [
        ("", "<.k.D.>", None),
        ("", "<.D.k.>", "error: floors[2]: the stairs down at 7,1 cannot be reached"),
        ("", "<..%..>", "warning: floors[2]: the only way to the stairs down is by a secret wall"),
        ("", "<......", "error: floors[2]: it has no stairs down, so nobody can win"),
        ("slay", "<....g.", None),
        ("slay", "<.>#.g.", "error: floors[2]: the Ghoul at 6,1 cannot be reached"),
        ("slay", "<.....>", "error: goal.slay: no floor holds the Ghoul"),
    ],
)
def test_the_proof_that_the_goal_can_be_reached(tmp_path, goal, row, expected):
    manifest = 'goal = { slay = "ghoul" }\n' * bool(goal)
    files = {
        "adventure.toml": manifest + 'floors = [{ map = "1.toml" }, { map = "2.toml" }]',
        "1.toml": HALL,
        "2.toml": floor_map(f"#########\n#{row}#\n#########", LEGEND),
    }
    adventure = load_adventure(write_folder(tmp_path, files))
    found = [str(finding) for finding in reachability_findings(adventure, adventure.floors("1"))]
    assert [expected in line for line in found] == [True] * bool(expected)
