"""The manual's pages, and the examples on them."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def path_of(name):
    [path] = [path for path in PAGES if path.name == name]
    return path


def page(name):
    return path_of(name).read_text(encoding="utf-8")


def blocks(path, language):
    return re.findall(rf"```{language}\n(.*?)```", path.read_text(encoding="utf-8"), re.DOTALL)


def examples(name, language):
    return blocks(path_of(name), language)


def example_with(name, words):
    """The page's one TOML example that holds these words."""
    [text] = [text for text in examples(name, "toml") if words in text]
    return text


def example_files(name):
    """The page's TOML examples, by the path in the first line of each."""
    texts = examples(name, "toml")
    return {text.split("\n")[0].removeprefix("# "): text.encode() for text in texts}


def adventure_example():
    return example_files("adventures.md")


def commands(path):
    lines = (line for block in blocks(path, "sh") for line in block.splitlines())
    return [line.partition(" #")[0].strip() for line in lines if line.startswith("undercroft")]
