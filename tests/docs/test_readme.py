import shlex
import shutil

import pytest

from app.cli import run
from tests.docs.pages import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")
SCRIPTED = [
    shlex.split(line)[1:]
    for line in README.splitlines()
    if line.startswith("undercroft ") and not line.startswith("undercroft play")
]


@pytest.mark.parametrize("arguments", SCRIPTED, ids=lambda arguments: arguments[0])
def test_the_readme_s_commands_work(arguments, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "vaults", tmp_path / "vaults", ignore=shutil.ignore_patterns("mine"))
    monkeypatch.chdir(tmp_path)
    assert run(arguments) == 0
    assert capsys.readouterr().out or (tmp_path / "mines.png").stat().st_size
