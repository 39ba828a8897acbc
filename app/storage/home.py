"""Where a user's saves, vaults, maps and settings live."""

import os
from dataclasses import replace
from pathlib import Path

from generation.frozen import Frozen

HOME_VARIABLE = "UNDERCROFT_HOME"
_ROOT = Path(__file__).resolve().parents[2]


class Home(Frozen, kw_only=False):
    """None of these need exist: a folder is made when something is first written to it."""

    saves: Path
    vaults: Path
    """Where new and imported vaults go."""
    settings: Path
    cache: Path
    """Nothing in it is needed: it only makes the next start quicker."""
    checkout: bool = False
    """Whether the shipped vaults are the user's to edit in place."""

    @property
    def maps(self) -> Path:
        """Where new and imported maps go."""
        return self.saves.with_name("maps")

    @property
    def adventures(self) -> Path:
        """The user's own, as folders and zips."""
        return self.saves.with_name("adventures")

    @property
    def mods(self) -> Path:
        return self.saves.with_name("mods")

    @classmethod
    def at(cls, folder: Path) -> "Home":
        return cls(folder / "saves", folder / "vaults", folder / "settings.toml", folder / ".cache")


def find_home() -> Home:
    if named := os.environ.get(HOME_VARIABLE, "").strip():
        return Home.at(Path(named).expanduser().absolute())
    if (_ROOT / "pyproject.toml").is_file() and (_ROOT / "saves").is_dir():
        return replace(Home.at(_ROOT), vaults=_ROOT / "vaults" / "mine", checkout=True)

    import platformdirs

    data = platformdirs.user_data_path("undercroft", appauthor=False)
    config = platformdirs.user_config_path("undercroft", appauthor=False)
    cache = platformdirs.user_cache_path("undercroft", appauthor=False)
    return Home(data / "saves", data / "vaults", config / "settings.toml", cache)
