"""Each release has a folder here, which records what it promised."""

from pathlib import Path

import tomli

from tests.docs.pages import ROOT

FOLDER = Path(__file__).parent
VERSION = tomli.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
RELEASES = sorted(names.parent for names in FOLDER.glob("*/names.txt"))
