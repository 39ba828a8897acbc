"""The rows of the adventure's page, in the order that a player meets them."""

from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from app.storage.tables import shipped_content
from generation.adventure.files import MANIFEST
from generation.adventure.loader import Finding, Loaded
from generation.adventure.manifest import FloorEntry, Manifest
from generation.content.model import Content

FLOOR, ADD, OWN = "floors", "add", "own"
_NONE_YET = "none yet"


class Row(NamedTuple):
    key: str
    """A key of the manifest, which also names the action that changes it; or `ADD` or `OWN`."""
    label: str
    value: str
    help: str = ""
    is_set: bool = True
    floor: int = 0
    """Its index."""


def rows_of(manifest: Manifest, content: Content, loaded: Loaded | None) -> Iterator[Row]:
    """`loaded` gives the floors their names, and is None until the files have been read."""
    m = manifest
    classes = [content.classes[c].name if c in content.classes else c for c in m.classes]
    kit = (
        (content.items[item].name if item in content.items else item) + f" ×{n}" * (n > 1)
        for item, n in Counter(m.kit).items()
    )
    yield Row("name", "Name", m.name, "The title screen lists it by this name.")
    yield _row("about", "About", m.about, _NONE_YET, "One line for the title screen.")
    yield _row("level", "Level", str(m.level or ""), "to suit floor 1", "The hero's, at the start.")
    yield _row("classes", "Classes", ", ".join(classes), "any", "Who may play it.")
    yield _row("kit", "Kit", ", ".join(kit), "the class's own", "What else the hero starts with.")
    yield _row("intro", "Opening", m.intro, _NONE_YET, "Shown before the first step.")
    for index, entry in enumerate(m.floors):
        yield Row(FLOOR, f"Floor {index + 1}", _floor_name(entry, index, loaded), floor=index)
    yield Row(ADD, "", "+ Add a floor", "A map that you paint, or a recipe that makes new ones.")
    goal = m.goal
    is_known = goal.slay in content.monsters or goal.fetch in content.items
    task = goal.task(content) if is_known else goal.slay or goal.fetch or ""
    yield _row("goal", "Goal", task, "take the last stairs", "How it is won.")
    yield _row("ending", "Ending", m.ending, _NONE_YET, "Shown to whoever wins.")
    own = _own_things(loaded) if loaded else "…"
    yield _row(OWN, "Its own", own, "no monsters or items yet", "Monsters, items and vaults.")


def _own_things(loaded: Loaded) -> str:
    content, shipped = loaded.sources.content, shipped_content()
    names = [each.name for id, each in content.monsters.items() if id not in shipped.monsters]
    names += (each.name for id, each in content.items.items() if id not in shipped.items)
    names += (vault.name for vault in loaded.sources.library.vaults.values() if not vault.path)
    return ", ".join(names)


def _row(key: str, label: str, value: str, otherwise: str, help: str) -> Row:
    return Row(key, label, value or otherwise, help, bool(value))


def _floor_name(entry: FloorEntry, index: int, loaded: Loaded | None) -> str:
    spec = (
        loaded.specs[index] if loaded and loaded.manifest.floors[index:][:1] == (entry,) else None
    )
    file = PurePosixPath(entry.map or entry.recipe).stem.replace("_", " ").title()
    own = getattr(spec.source, "name", "") if spec else ""
    return entry.name or own or file or f"The Crawl, floor {entry.crawl}"


def is_about(finding: Finding, row: Row, manifest: Manifest) -> bool:
    key = "".join(finding.problem.key[:1]).partition(".")[0]
    if row.key == OWN:
        return finding.file.casefold().startswith(("content", "vaults/"))
    if row.key != FLOOR:
        return finding.file == MANIFEST and key == (FLOOR if row.key == ADD else row.key)
    entry = manifest.floors[row.floor]
    own_file = (entry.map or entry.recipe).replace("\\", "/").casefold()
    return key == f"floors[{row.floor + 1}]" or finding.file.casefold() == own_file
