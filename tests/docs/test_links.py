import re

import pytest

from tests.docs.pages import PAGES, ROOT


def anchors(path):
    """Each heading as GitHub spells it in a link."""
    headings = re.findall(r"^#+ (.+)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(path):
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text(encoding="utf-8"))
    return [((path.parent / file).resolve() if file else path, anchor) for file, anchor in found]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_to_a_file_and_a_heading(path):
    assert [file for file, _ in links(path) if not file.exists()] == []
    assert [(file.name, at) for file, at in links(path) if at and at not in anchors(file)] == []


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_source_file_that_a_page_names_exists(path):
    text = path.read_text(encoding="utf-8").replace("generation/stages/candle.py", "")
    named = re.findall(r"`((?:app|generation|tests)/[a-z0-9_./]+)`", text)
    named += (f"{m.replace('.', '/')}.py" for m in re.findall(r"-m (tests\.\w+\.[\w.]*\w)", text))
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES[1:]) <= {file for file, _ in links(ROOT / "README.md")}


def test_every_page_that_the_code_names_exists():
    patterns = ("app/**/*.py", "generation/**/*.py", "generation/**/*.toml")
    texts = (file.read_text("utf-8") for pattern in patterns for file in ROOT.glob(pattern))
    named = {name for text in texts for name in re.findall(r"docs/[\w/-]+\.md", text)}
    assert named and [name for name in named if not (ROOT / name).exists()] == []
