import pytest

from app.storage.journal import Entries, Journal


def test_two_copies_of_the_app_add_up(home):
    one, other = (Journal(home.saves, pytest.fail) for _ in range(2))
    one.add(Entries(monsters={"rat": 2}, tips={"foe"}, wins={"crawl": 1}))
    other.add(Entries(monsters={"rat": 1, "bat": 0}, items={"spear"}, wins={"crawl": -1}))
    for journal in (one, other, one):
        journal.save()
    both = Entries(monsters={"rat": 3, "bat": 0}, items={"spear"}, tips={"foe"}, wins={"crawl": 1})
    assert Journal(home.saves, pytest.fail).entries == both
    one.forget_tips()
    again = Journal(home.saves, pytest.fail).entries
    assert not again.tips and again.monsters == both.monsters


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_reads_the_same_after_an_editor_has_saved_it(home, encoding):
    home.saves.mkdir()
    text = '{\r\n  "format": 1,\r\n  "items": ["épée"]\r\n}\r\n'
    (home.saves / "journal.json").write_bytes(text.encode(encoding))
    assert Journal(home.saves, pytest.fail).entries == Entries(items={"épée"})


@pytest.mark.parametrize(
    ("data", "said"),
    [(b"", "empty"), (b'{"format": 1, "items": 3}', "damaged"), (b'{"format": 9}', "newer")],
)
def test_a_bad_file_is_named_once_and_never_overwritten(home, data, said):
    home.saves.mkdir()
    (path := home.saves / "journal.json").write_bytes(data)
    journal = Journal(home.saves, (warnings := []).append)
    journal.add(Entries(tips={"foe"}))
    journal.save()
    [warning] = warnings
    assert said in warning and str(path) in warning
    assert path.read_bytes() == data and journal.entries.tips == {"foe"}
