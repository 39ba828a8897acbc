"""The manual's pages, and the examples on them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL)


def examples(name, language):
    return blocks(ROOT / "docs" / name, language)


def adventure_example():
    """Each file of the worked example, by the path in its first line."""
    texts = examples("adventures.md", "toml")
    return {text.split("\n")[0].removeprefix("# "): text.encode() for text in texts}
