from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generation.authored.edit import edited_file
from generation.authored.model import Piece
from generation.authored.reader import parse_vault
from generation.textfile import decode
from tests.generation.authored.strategies import quick, vaults
from tests.generation.authored.test_reader import CLEAN, SPELLINGS
from tests.generation.helpers import CLEAN_VAULT

HEAD, _, ENTRIES = CLEAN_VAULT.partition("[legend]\n")
COMMENTED = (
    "# first\n"
    + CLEAN_VAULT.replace("tier = 2", "tier   =  2  # second\nauthor = 'nobody'")
    .replace('"guard" }', '"guard", mood = "dour" }  # third')
    .replace("[legend]", "# fourth\n[legend]")
    + "\n[history]\nrevised = 2020-01-01\n"
)
FILES = {
    **SPELLINGS,
    "commented": COMMENTED.replace("\n", "\r\n").encode(),
    "mixed line ends": COMMENTED.replace("\n", "\r\n", 9).encode(),
    "old mac line ends": CLEAN_VAULT.replace("\n", "\r").encode(),
    "utf-16 big end": CLEAN_VAULT.encode("utf-16-be"),
    "literal": CLEAN_VAULT.replace('"""', "'''").encode(),
    "tight quotes": CLEAN_VAULT.replace('"""\n#', '"""#').replace('#\n"""', '#"""').encode(),
    "no last line end": CLEAN_VAULT.rstrip().encode(),
    "dotted keys": (HEAD + "".join(f"legend.{e}\n" for e in ENTRIES.splitlines())).encode(),
    "inline legend": f"{HEAD}legend = {{ {', '.join(ENTRIES.splitlines())} }}\n".encode(),
    "a table each": (
        HEAD + "[legend.s] # third\nmonster = 'skeleton'\nstance = 'guard'\n[legend.a]\n"
        "lever = 'crypt'\n[other]\nx = 1\n[legend.A]\ndoor = 'sealed'\nwire = 'crypt'\n"
    ).encode(),
}


def changed_lines(before, after):
    old, new = (decode(data).text.splitlines(keepends=True) for data in (before, after))
    assert len(old) == len(new)
    return [(a, b) for a, b in zip(old, new, strict=True) if a != b]


def with_row(y, row):
    return replace(CLEAN, rows=(*CLEAN.rows[:y], row, *CLEAN.rows[y + 1 :]))


@pytest.mark.parametrize("spelling", FILES)
def test_an_unedited_file_stays_byte_for_byte_the_same(spelling):
    assert edited_file(FILES[spelling], CLEAN) == FILES[spelling]


@pytest.mark.parametrize("spelling", FILES)
def test_a_one_tile_edit_changes_one_line_and_keeps_the_encoding(spelling):
    before = FILES[spelling]
    after = edited_file(before, with_row(3, "#.^.....#"))
    [(old, new)] = changed_lines(before, after)
    assert new == old.replace("#.......#", "#.^.....#")
    assert decode(after)[1:] == decode(before)[1:]


def test_a_changed_field_keeps_its_spacing_and_its_comment():
    after = edited_file(FILES["commented"], replace(CLEAN, tier=3))
    assert changed_lines(FILES["commented"], after) == [
        ("tier   =  2  # second\r\n", "tier   =  3  # second\r\n")
    ]


def test_a_changed_entry_keeps_its_unknown_keys_and_its_comment():
    after = edited_file(
        FILES["commented"], replace(CLEAN, legend=CLEAN.legend | {"s": (Piece("monster", "rat"),)})
    )
    [(_, line)] = changed_lines(FILES["commented"], after)
    assert line == 's = { monster = "rat", mood = "dour" }  # third\r\n'


def test_a_new_thing_adds_one_line_to_the_legend():
    vault = replace(with_row(1, "#r......#"), legend=CLEAN.legend | {"r": (Piece("item", "mace"),)})
    expected = COMMENTED.replace("#.......#", "#r......#", 1).replace(
        'wire = "crypt" }\n', 'wire = "crypt" }\nr = { item = "mace" }\n'
    )
    assert edited_file(COMMENTED.encode(), vault).decode() == expected


def test_an_entry_that_cannot_be_read_stays_until_its_tile_is_erased():
    data = CLEAN_VAULT.replace("{ monster", "{ monstr").encode()
    vault = parse_vault(data.decode(), "cafe").vault
    assert b"monstr" in edited_file(data, replace(vault, name="Other"))
    assert b"monstr" not in edited_file(data, replace(vault, rows=with_row(2, "@....a..@").rows))


def test_a_letter_that_the_encoding_lacks_is_escaped():
    after = edited_file(FILES["windows-1252"], replace(CLEAN, notes="龍"))
    assert b"Caf\xe9" in after
    assert parse_vault(decode(after).text, "cafe").vault.notes == "龍"


@quick(250)
@given(st.sampled_from(sorted(FILES)), vaults)
def test_any_edit_reads_back_and_keeps_the_comments_and_unknown_keys(spelling, vault):
    before, after = decode(FILES[spelling]).text, decode(edited_file(FILES[spelling], vault)).text
    reading = parse_vault(after, "cafe")
    assert reading.vault == vault
    assert reading.vault.extra == parse_vault(before, "cafe").vault.extra
    assert all(after.count(word) == before.count(word) for word in ("first", "second", "fourth"))
