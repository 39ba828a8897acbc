import pytest
from hypothesis import given

from generation.authored.reader import parse_vault
from generation.authored.writer import id_for, write_vault
from tests.generation.authored.strategies import quick, vaults
from tests.generation.helpers import CLEAN_VAULT


@quick(150)
@given(vaults)
def test_what_is_written_reads_back_the_same(vault):
    reading = parse_vault(write_vault(vault), vault.id)
    assert (reading.vault, reading.errors) == (vault, [])


def test_a_file_is_written_as_the_manual_spells_it():
    assert write_vault(parse_vault(CLEAN_VAULT, "cafe").vault) == CLEAN_VAULT


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("The Sexton's Last Round", "sextons_last_round"),
        ("[/b] ../x", "b_x"),
        ("C:\\..\\..", "c"),
        ("...", "vault"),
        ("NUL", "nul_vault"),
        ("Café", "café"),
        ("龍" * 200, "龍" * 60),
    ],
)
def test_an_id_is_a_safe_file_name(name, id):
    assert id_for(name) == id
