import re
from textwrap import indent

import pytest

from generation.authored.model import GLYPHS, Piece
from generation.authored.reader import parse_vault, read_vault
from tests.generation.helpers import CLEAN_VAULT, vault_text

CLEAN = parse_vault(CLEAN_VAULT, "cafe").vault
MAP = re.search(r'"""\n(.*)"""', CLEAN_VAULT, re.DOTALL)[1]


def with_map(new):
    return CLEAN_VAULT.replace(MAP, new).encode()


def as_array():
    rows = "".join(f'  "{row}",\n' for row in MAP.splitlines())
    return CLEAN_VAULT.replace(f'"""\n{MAP}"""', f"[\n{rows}]")


def shouted():
    text = CLEAN_VAULT
    for word in re.findall(
        "format|name|tier|kind|notes|map|legend|puzzle|monster|guard|sealed", text
    ):
        text = text.replace(word, word.upper())
    return text.replace("skeleton", "Skeleton").replace('wire = "crypt"', 'Wire = "Crypt"')


SPELLINGS = {
    "bom": CLEAN_VAULT.encode("utf-8-sig"),
    "utf-16": CLEAN_VAULT.encode("utf-16"),
    "windows-1252": CLEAN_VAULT.encode("cp1252"),
    "crlf": CLEAN_VAULT.replace("\n", "\r\n").encode(),
    "indented": with_map(indent(MAP, "    ") + "    "),
    "indented by tabs": with_map(indent(MAP, "\t")),
    "trailing spaces": with_map(MAP.replace("\n", "     \n")),
    "blank lines": with_map(f"\n  \n{MAP}\n\n"),
    "array": as_array().encode(),
    "letter case": shouted().encode(),
    "tier as text": CLEAN_VAULT.replace("tier = 2", 'tier = "2"').encode(),
    "tier by name": CLEAN_VAULT.replace("tier = 2", 'tier = "Mines"').encode(),
    "no format": CLEAN_VAULT.replace("format = 1\n", "").encode(),
}


def read(folder, data):
    (folder / "cafe.toml").write_bytes(data)
    return read_vault(folder / "cafe.toml")


def test_the_clean_file_says_what_it_means():
    assert (CLEAN.name, CLEAN.tier, CLEAN.kind) == ("Café of the Dead", 2, "puzzle")
    assert CLEAN.rows[-2:] == (" #...$#  ", " ######  ")
    assert CLEAN.legend["A"] == (Piece("door", link="crypt", state="sealed"),)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_each_spelling_reads_the_same_as_the_clean_file(tmp_path, spelling):
    reading = read(tmp_path, SPELLINGS[spelling])
    assert (reading.vault, reading.problems) == (CLEAN, ())


def test_an_unknown_key_is_kept_and_warned_about_with_the_nearest_known_one():
    reading = parse_vault("wieght = 3\n" + CLEAN_VAULT, "cafe")
    (problem,) = reading.problems
    assert (reading.ok, reading.vault.extra, problem.line) == (True, {"wieght": 3}, 1)
    assert 'did you mean "weight"' in problem.message


def edited(old, new):
    return CLEAN_VAULT.replace(old, new).encode()


REFUSED = [
    (edited("@..s", "@\t.s"), "tab", 9),
    (as_array().replace("@..s", "@\t.s").encode(), "tab", 9),
    (edited("format = 1", "format = 2"), "newer", 1),
    (edited("tier = 2", "tier = 7"), 'no tier "7"', 3),
    (edited("tier = 2", "tier = true"), "tier", 3),
    (edited("tier = 2", "tier = 2\nTier = 3"), "twice", 1),
    (edited("tier = 2\n", ""), "no tier", 1),
    (edited('"puzzle"', '"puzle"'), 'did you mean "puzzle"', 4),
    (edited("format = 1", "weight = 0"), "above 0", 1),
    (edited("format = 1", "weight = nan"), "a number", 1),
    (edited("notes = ", "notes "), "not valid TOML", 5),
    (edited("{ lever", "{ levr"), 'did you mean "lever"', 18),
    (edited(', wire = "crypt"', ""), "needs a name", 19),
    (edited("a = {", '"#" = {'), "cannot be redefined", 18),
    (edited("a = {", "ab = {"), "one visible character", 18),
    ((CLEAN_VAULT + "weight = 2").encode(), "above [legend]", 20),
    (with_map("#" * 129 + "\n"), "limit of 128x128", 6),
    (with_map("\n"), "empty", 6),
    (CLEAN_VAULT.encode() + b"#" * (256 << 10), "limit of 256 KB", None),
    (b"\x7fELF\x02\x01\x01\0\0\0\x81\x8d", "not a text file", None),
    (b"map = " + b"[" * 9000, "nested too deeply", 1),
]


@pytest.mark.parametrize(("data", "cause", "line"), REFUSED, ids=[cause for _, cause, _ in REFUSED])
def test_a_bad_file_is_refused_by_name_and_line(tmp_path, data, cause, line):
    problem = read(tmp_path, data).errors[0]
    assert cause in problem.message
    assert problem.line == line


@pytest.mark.parametrize(
    ("entry", "options"),
    [
        ("{ monster = true, stance = 'Guard' }", [Piece("monster", state="guard")]),
        ("{ item = 'dagger' }", [Piece("item", "dagger")]),
        ("{ chest = 'mace', locked = true }", [Piece("chest", items=("mace",), locked=True)]),
        ("{ plate = 'gate' }", [Piece("plate", link="gate")]),
        ("{ plate = true, trap = 'dart' }", [Piece("plate", "dart")]),
        ("{ trap = 'dart', hidden = false }", [Piece("trap", "dart", state="open")]),
        ("{ inscription = 'Mind' }", [Piece("decor", "inscription", text="Mind")]),
        ("{ one_of = ['.', { pit = 'open' }] }", [GLYPHS["."], Piece("pit", state="open")]),
    ],
)
def test_legend_entries(entry, options):
    reading = parse_vault(vault_text("x", f"x = {entry}"), "test")
    assert (reading.vault.legend, reading.problems) == ({"x": tuple(options)}, ())


def test_a_name_holds_no_terminal_escape():
    vault = parse_vault(CLEAN_VAULT.replace("Café", r"[/b] \u001b[2J"), "x").vault
    assert vault.name == "[/b] ?[2J of the Dead"


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        (f"```toml\n{CLEAN_VAULT}```\n", 1, "remove the ```"),
        (f"weight =\xa02\n{CLEAN_VAULT}", 1, "no-break spaces"),
        (f"\ntags = \u201cwet\u201d\n{CLEAN_VAULT}", 2, "curly quotes"),
    ],
    ids=["fence", "no-break space", "curly quotes"],
)
def test_text_pasted_from_a_web_page_is_refused_with_its_cure(text, line, cure):
    (problem,) = parse_vault(text, "cafe").problems
    assert problem.line == line and cure in problem.message
