import pytest

from app.cli import run
from generation.authored.library import SHIPPED


@pytest.fixture
def launched(monkeypatch, tmp_path):
    links = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("app.ui.shell.launch.launch", lambda link, folders: links.append(link) or 0)
    return links


def test_it_takes_nothing_an_id_or_a_file_that_is_not_there_yet(launched):
    for arguments in ([], ["wake"], ["new.toml"]):
        assert run(["vault", "edit", *arguments]) == 0
    assert [link.path and link.path.name for link in launched] == [None, "wake.toml", "new.toml"]
    assert launched[1].path.is_relative_to(SHIPPED)


@pytest.mark.parametrize(("word", "cause"), [("waek", 'did you mean "wake"'), (".", "a folder")])
def test_a_mistake_gets_one_line(launched, capsys, word, cause):
    assert (run(["vault", "edit", word]), launched) == (2, [])
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.parametrize("place", range(3))
def test_content_may_be_named_before_or_after_either_word(monkeypatch, tmp_path, place):
    opened = []
    monkeypatch.setattr("app.cli.vault_edit.open_app", lambda link, folders: opened.append(folders))
    words = ["vault", "edit"]
    words[place:place] = ["--content", str(tmp_path)]
    assert run(words) == 0
    assert [folders.content for folders in opened] == [(tmp_path,)]
