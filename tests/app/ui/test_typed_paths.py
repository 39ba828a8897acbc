from pathlib import Path

import pytest

from app.ui.typed_paths import path_to_open
from generation.errors import UsageError


@pytest.mark.parametrize("form", ["{plain}", " '{plain}' ", '"{plain}"', "{escaped} "])
def test_a_file_that_is_dropped_on_a_terminal_is_found(tmp_path, form):
    (file := tmp_path / "salt mine.zip").touch()
    typed = form.format(plain=file, escaped=str(file).replace(" ", "\\ "))
    assert path_to_open(typed) == file


def test_a_name_that_is_no_file_is_kept_without_its_quotes():
    assert path_to_open("'dry_mill'") == Path("dry_mill")


@pytest.mark.parametrize("typed", ["", " ", "''", "a\0b"])
def test_what_cannot_be_a_path_is_refused(typed):
    with pytest.raises(UsageError):
        path_to_open(typed)
