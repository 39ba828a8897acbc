"""Each release has a folder here, which records what it promised."""

import tomllib
from pathlib import Path

from tests.docs.pages import ROOT

FOLDER = Path(__file__).parent
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
RELEASES = sorted(names.parent for names in FOLDER.glob("*/names.txt"))
