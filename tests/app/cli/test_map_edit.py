from pathlib import Path

import pytest

from app.cli import run
from app.ui.links import EditMap
from tests.app.ui.tabs.maps.mapping import write


@pytest.fixture
def launched(monkeypatch):
    links = []
    monkeypatch.setattr("app.cli.map_edit.open_app", lambda link, folders: links.append(link))
    return links


def test_it_opens_the_tab_a_new_file_or_one_of_the_users_maps(launched, home):
    crypt = write(home)
    for arguments in ([], ["new.toml"], ["crypt"]):
        assert run(["map", "edit", *arguments]) == 0
    assert launched == [EditMap(), EditMap(path=Path("new.toml")), EditMap(path=crypt)]


def test_a_misspelt_map_is_refused_with_the_nearest(launched, home, capsys):
    write(home)
    assert (run(["map", "edit", "cript"]), launched) == (2, [])
    assert '"crypt"' in capsys.readouterr().err
