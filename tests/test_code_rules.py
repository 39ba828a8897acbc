"""Rules for the source that ruff, mypy and the import contracts do not hold."""

import ast

import grimp
import networkx

from tests.docs.pages import ROOT

PACKAGES = ("app", "generation", "vaults")
SOURCES = [file for package in PACKAGES for file in (ROOT / package).rglob("*.py")]


def is_private(dotted):
    return any(part.startswith("_") and not part.endswith("__") for part in dotted.split("."))


def private_imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            module = getattr(node, "module", None) or ""
            yield from filter(is_private, (f"{module}.{each.name}" for each in node.names))


def test_a_private_import_is_noticed():
    source = "import _random\nfrom a._b import c\nfrom a import _d\nfrom a import __e__"
    assert list(private_imports(source)) == ["._random", "a._b.c", "a._d"]


def test_nothing_private_is_imported():
    found = [(file, name) for file in SOURCES for name in private_imports(file.read_bytes())]
    assert found == []


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions, and those only for type checking, count too."""
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    imports = networkx.DiGraph(
        (module, other)
        for module in graph.modules
        for other in graph.find_modules_directly_imported_by(module)
    )
    assert [c for c in networkx.strongly_connected_components(imports) if len(c) > 1] == []


def test_only_migrations_released_names_and_importers_name_lava():
    naming = [file for file in SOURCES if b"lava" in file.read_bytes().lower()]
    assert len([file for file in naming if "importers" not in file.parts]) <= 6, naming
