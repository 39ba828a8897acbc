"""Records what the version in pyproject.toml promises. It is the last step before a release."""

import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from app.storage.home import HOME_VARIABLE, find_home
from tests.promises.home import fill
from tests.promises.names import public_names
from tests.promises.releases import FOLDER, VERSION
from tests.promises.shapes import stored_shapes


def record(folder, scratch):
    os.environ[HOME_VARIABLE] = str(scratch / "empty")
    names = "".join(f"{name}\n" for name in sorted(public_names()))
    shapes = ",\n".join(f'"{place}": {json.dumps(f)}' for place, f in stored_shapes().items())
    os.environ[HOME_VARIABLE] = str(home := scratch / "home")
    fill(find_home())
    folder.mkdir()
    (folder / "names.txt").write_bytes(names.encode())
    (folder / "shapes.json").write_bytes(f"{{\n{shapes}\n}}\n".encode())
    with ZipFile(folder / "home.zip", "w", ZIP_DEFLATED) as archive:
        for file in sorted(home.rglob("*")):
            if file.is_file() and file.suffix not in (".lock", ".bak", ".cache"):
                archive.write(file, file.relative_to(home))


if (FOLDER / VERSION).exists():
    sys.exit(f"{FOLDER / VERSION} exists; raise the version, or delete it if it is unreleased")
with TemporaryDirectory() as scratch:
    record(FOLDER / VERSION, Path(scratch))
