from pathlib import Path

import platformdirs

from app.storage import home as module
from app.storage.home import HOME_VARIABLE, Home, find_home

ROOT = Path(__file__).resolve().parents[3]


def test_the_variable_names_one_folder_for_everything(monkeypatch, tmp_path):
    monkeypatch.setenv(HOME_VARIABLE, str(tmp_path))
    inside = (tmp_path / name for name in ("saves", "vaults", "settings.toml", ".cache"))
    assert find_home() == Home(*inside)


def test_a_checkout_keeps_its_own_files(monkeypatch):
    monkeypatch.delenv(HOME_VARIABLE)
    home = find_home()
    assert (home.saves, home.vaults, home.checkout) == (ROOT / "saves", ROOT / "vaults/mine", True)


def test_an_installed_copy_uses_the_platforms_folders(monkeypatch, tmp_path):
    monkeypatch.delenv(HOME_VARIABLE)
    monkeypatch.setattr(module, "_ROOT", tmp_path)
    home = find_home()
    assert home.saves == platformdirs.user_data_path("undercroft", appauthor=False) / "saves"
    assert not home.checkout
