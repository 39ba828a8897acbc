import json

import pytest

from app.cli import run
from app.jobs.imports import save_import
from tests.generation.authored.importers.samples import (
    ANGBAND,
    PLAIN,
    REXPAINT,
    STONE_SOUP,
    des,
    only,
)


@pytest.fixture
def bring(tmp_path, capsys):
    """Import files with these contents, and return the status, the JSON and the warnings."""

    def call(*contents, flags=("--format", "json")):
        files = [tmp_path / f"source{number}" for number in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        status = run(["vault", "import", *map(str, files), "--out", str(tmp_path / "out"), *flags])
        out, err = capsys.readouterr()
        lines = out.splitlines()
        return status, list(map(json.loads, lines)) if "json" in flags else lines, err.splitlines()

    return call


def stems(tmp_path):
    return sorted(file.stem for file in (tmp_path / "out").iterdir())


def test_every_format_is_told_from_its_content_and_the_results_pass_the_check(bring, tmp_path):
    status, lines, warnings = bring(STONE_SOUP, ANGBAND, REXPAINT, PLAIN)
    assert (status, warnings) == (0, [])
    assert {tuple(line) for line in lines} == {("source", "name", "status", "path", "lost")}
    assert stems(tmp_path) == [
        "cell_the_first", "pantry", "source2", "toll_booth", "toll_booth_2", "well",
    ]  # fmt: skip
    assert run(["vault", "check", str(tmp_path / "out")]) == 0


def test_a_map_that_is_too_large_is_skipped_and_is_no_failure(bring):
    status, (line,), warnings = bring(des("." * 20))
    assert (status, warnings, line["status"]) == (0, [], "skipped")
    assert "crop it in the painter" in line["reason"]


def test_bad_files_are_named_and_the_others_still_import(bring, tmp_path):
    oversized = b"#" * ((16 << 20) + 1)
    status, lines, warnings = bring(b"", b"\0\1\2", oversized, "NAME: cut\nMAP\n..", PLAIN)
    assert status == 1
    assert [line["status"] for line in lines] == ["skipped"] * 4 + ["imported"]
    for number, cause in enumerate(("empty", "binary", "limit of 16 MB", "cut off")):
        assert f"source{number}: " in warnings[number]
        assert cause in warnings[number]
        assert cause in lines[number]["reason"]
    assert stems(tmp_path) == ["pantry"]


def test_no_file_is_overwritten_and_no_shipped_vault_is_replaced(bring, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "Pantry.toml").write_text("mine")
    bring(PLAIN, PLAIN.replace("The Pantry", "Throne"))
    assert stems(tmp_path) == ["Pantry", "pantry_2", "throne_2"]
    assert (tmp_path / "out" / "Pantry.toml").read_text() == "mine"


def test_importing_again_makes_no_copies_unless_the_result_differs(bring, tmp_path):
    bring(PLAIN)
    assert "already imported" in bring(PLAIN)[1][0]["reason"]
    assert bring(PLAIN, flags=("--tier", "3"))[1][-1] == "1 vault imported, 0 skipped"
    assert "tier = 3" in (tmp_path / "out" / "pantry_2.toml").read_text()


def test_the_painter_s_way_in_makes_no_copies_either(tmp_path):
    saved = [save_import(only(PLAIN, tier).vault, tmp_path).stem for tier in (1, 1, 2)]
    assert saved == ["pantry", "pantry", "pantry_2"]


def test_a_name_is_never_a_path(bring, tmp_path):
    bring(des("...").replace("trial", '../../"up"'))
    assert stems(tmp_path) == ["up"]


def test_the_text_report_lists_what_was_lost(bring):
    assert "          - stairs became floor" in bring(des(".{."), flags=())[1]


def test_out_must_be_a_folder(bring, tmp_path):
    (tmp_path / "out").touch()
    status, _, (warning,) = bring(PLAIN)
    assert status == 2
    assert "give --out a folder" in warning
