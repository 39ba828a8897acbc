import subprocess
import sys

import generation
from generation.authored.reader import parse_vault
from generation.authored.validate import checked
from generation.content.loader import load_content
from tests.docs.pages import examples, page


def test_every_public_name_resolves_and_is_documented():
    for name in generation.__all__:
        assert getattr(generation, name).__name__ == name
        assert f"`{name}" in page("library.md")


def test_making_a_floor_imports_nothing_heavy():
    code = (
        "import sys, generation; generation.open_generator().run(1);"
        "print(sorted({'numpy', 'networkx', 'textual', 'rich', 'app'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_library_example_runs(capsys):
    example = examples("library.md", "python")[0]
    exec(example, {})
    assert "Began with solid rock." in capsys.readouterr().out


def test_the_example_vault_is_valid():
    assert (
        checked(parse_vault(examples("vaults.md", "toml")[0], "x"), load_content()).problems == ()
    )


def test_the_example_parameters_load(tmp_path):
    (tmp_path / "mine.toml").write_text(
        next(e for e in examples("seeds.md", "toml") if "[crawl]" in e), encoding="utf-8"
    )
    assert load_content([tmp_path]).crawl.loops == 4
