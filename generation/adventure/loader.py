"""Turns an adventure's files into an `Adventure`, and names every fault by file and key."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from generation.adventure import manifest as manifests
from generation.adventure.files import MANIFEST, AdventureFiles, read_files
from generation.adventure.manifest import FloorEntry, Manifest, key_error, read_manifest
from generation.adventure.model import Adventure, FloorSpec
from generation.adventure.own_content import read_own_content
from generation.adventure.story import CRAWL_ID, Goal, Story
from generation.authored import model as authored
from generation.authored.library import Library, shipped_files
from generation.authored.maps.check import checked_map
from generation.authored.maps.pieces import named_ids
from generation.authored.model import Problem, Reading, Vault, error
from generation.authored.reader import parse_vault, read_vault
from generation.authored.validate import ADDED_BY_A_MOD, checked
from generation.content import loader as tables
from generation.content.loader import load_content
from generation.content.model import Content
from generation.content.recipe import Recipe
from generation.content.recipe_file import recipe_from_table
from generation.errors import UndercroftError, suggest
from generation.generator import Sources, open_generator
from generation.textfile import Unreadable, decode, decode_toml
from generation.words import counted, printable


class AdventureError(UndercroftError):
    """An adventure that cannot be opened or played."""


class Finding(NamedTuple):
    """A problem, and the path of its file within the adventure."""

    file: str
    problem: Problem

    @property
    def is_error(self) -> bool:
        return self.problem.level == "error"

    def __str__(self) -> str:
        return printable(self.problem.describe(self.file))


@dataclass(frozen=True)
class Loaded:
    """All that could be read. With errors among the `findings`, there is no `adventure`."""

    manifest: Manifest
    sources: Sources
    specs: tuple[FloorSpec | None, ...]
    """None for a floor that could not be read."""
    findings: tuple[Finding, ...]
    adventure: Adventure | None


def load_adventure(path: Path, shipped: Content | None = None) -> Adventure:
    """Raises `AdventureError` with the first fault. Pass the `shipped` content if it is at hand."""
    loaded = read_adventure(path, shipped)
    if loaded.adventure is None:
        first, *others = (finding for finding in loaded.findings if finding.is_error)
        more = f' ({counted(len(others), "other error")}; see "undercroft adventure check")'
        raise AdventureError(f"{path}: {first}{more * bool(others)}")
    return loaded.adventure


def own_content(path: Path, shipped: Content) -> Content:
    """The shipped tables with the adventure's laid over them. Raises the first fault in those."""
    own = read_own_content(open_files(path))
    if own.faults:
        raise AdventureError(str(Finding(*own.faults[0])))
    return own.content or shipped


def open_files(path: Path, only_manifest: bool = False) -> AdventureFiles:
    try:
        return read_files(path, only_manifest)
    except Unreadable as fault:
        raise AdventureError(printable(f"{path}: {fault}")) from None


def manifest_of(files: AdventureFiles, path: Path) -> tuple[Manifest, list[Problem]]:
    try:
        manifest, problems = read_manifest(files.read(MANIFEST, manifests.FILE_LIMIT))
    except Unreadable as fault:
        raise AdventureError(printable(f"{path}: {MANIFEST}: {fault}")) from None
    return replace(manifest, name=manifest.name or id_of(path)), problems


def id_of(path: Path) -> str:
    return printable(path.stem if path.suffix.lower() == ".zip" else path.absolute().name)


def read_adventure(path: Path, shipped: Content | None = None) -> Loaded:
    """Raises `AdventureError` only if the zip, the folder or the manifest cannot be read at all."""
    return read_files_of(open_files(path), path, shipped)


def read_files_of(files: AdventureFiles, path: Path, shipped: Content | None = None) -> Loaded:
    manifest, problems = manifest_of(files, path)
    reader = _Reader(files, [Finding(MANIFEST, problem) for problem in problems])
    content = reader.content(shipped)
    manifest = reader.with_known_ids(manifest, content)
    content = _with_goal_never_rolled(content, manifest.goal)
    library = _with_goal_never_dealt(reader.library(content), manifest.goal)
    sources = Sources(content, library, goal_monster=manifest.goal.slay)
    specs = tuple(reader.spec(entry, n, sources) for n, entry in enumerate(manifest.floors, 1))
    findings, adventure = tuple(dict.fromkeys(reader.findings)), None
    if not any(finding.is_error for finding in findings):
        story = _story(manifest, path)
        adventure = Adventure(story, tuple(filter(None, specs)), sources, manifest.classes, path)
    return Loaded(manifest, sources, specs, findings, adventure)


def _story(manifest: Manifest, path: Path) -> Story:
    own_id = id_of(path) or manifest.name
    return Story(
        id=f"{own_id}-adventure" if own_id == CRAWL_ID else own_id,  # That id is the Crawl's.
        name=manifest.name,
        intro=manifest.intro,
        ending=manifest.ending,
        level=manifest.level,
        kit=manifest.kit,
        goal=manifest.goal,
        arrivals={n: entry.text for n, entry in enumerate(manifest.floors, 1) if entry.text},
    )


def _with_goal_never_rolled(content: Content, goal: Goal) -> Content:
    """Takes the goal out of the random tables, or it could turn up on the first floor."""
    if goal.slay:
        monster = replace(content.monsters[goal.slay], weight=0)
        return replace(content, monsters=content.monsters | {monster.id: monster})
    if goal.fetch:
        item = replace(content.items[goal.fetch], weight=0)
        return replace(content, items=content.items | {item.id: item})
    return content


def _with_goal_never_dealt(library: Library, goal: Goal) -> Library:
    """Withholds the vaults that hold the goal. A boss's lair keeps its place in the Crawl."""
    if not goal or (goal.slay and library.content.monsters[goal.slay].boss):
        return library
    target = ("monsters", goal.slay) if goal.slay else ("items", goal.fetch or "")
    holders = (
        vault.id
        for vault in library.vaults.values()
        if any(target in named_ids(p) for options in vault.meanings.values() for p in options)
    )
    return replace(library, withheld=frozenset(holders))


class _Reader:
    """Reads each part, and goes on past a fault so as to find the next."""

    def __init__(self, files: AdventureFiles, findings: list[Finding]) -> None:
        self._files, self.findings = files, findings
        self._faulty_ids: set[str] = set()
        self._sources: dict[tuple[str, str], Vault | Recipe | None] = {}

    def _note(self, file: str, *problems: Problem) -> None:
        """What only follows from a faulty table, such as a map that names it, is left out."""
        for problem in problems:
            if not any(f'"{name}"' in problem.message for name in self._faulty_ids):
                message = problem.message.replace(ADDED_BY_A_MOD, "; define it in content/")
                self.findings.append(Finding(file, problem._replace(message=message)))

    def content(self, shipped: Content | None) -> Content:
        own = read_own_content(self._files)
        for file, problem in own.faults:
            self._note(file, problem)
        self._faulty_ids |= own.faulty_ids
        return own.content or shipped or load_content()

    def with_known_ids(self, manifest: Manifest, content: Content) -> Manifest:
        """Each id as its table spells it. One that names nothing is left out."""
        goal, classes = manifest.goal, content.playable("crawl")
        goal = Goal(
            slay=self._id("goal.slay", goal.slay, content.monsters, "monster"),
            fetch=self._id("goal.fetch", goal.fetch, content.items, "item"),
        )
        if goal.fetch and content.items[goal.fetch].kind == "gold":
            self._note(MANIFEST, key_error("goal.fetch", "gold cannot be carried; name an item"))
        if not classes:
            self._note("content", key_error("classes", 'none can play; add "crawl" to its games'))
        if (manifest.level or 1) > (highest := len(content.tuning.level_xp) + 1):
            self._note(MANIFEST, key_error("level", f"expected a whole number from 1 to {highest}"))
        chosen = (self._id("classes", name, classes, "class") for name in manifest.classes)
        kit = (self._id("kit", name, content.items, "item") for name in manifest.kit)
        allowed = tuple(dict.fromkeys(filter(None, chosen)))
        return replace(manifest, goal=goal, classes=allowed, kit=tuple(filter(None, kit)))

    def _id(self, key: str, name: str | None, table: Mapping[str, object], noun: str) -> str | None:
        known = {each.casefold(): each for each in table}
        if name and name not in known:
            self._note(
                MANIFEST, key_error(key, f'there is no {noun} "{name}"{suggest(name, known)}')
            )
        return known.get(name or "")

    def library(self, content: Content) -> Library:
        library, seen = (
            Library(content, dict(_shipped_vaults(_shipped_file_times()))),
            dict[str, str](),
        )
        for name in self._files.tables_in("vaults"):
            reading = checked(self._reading(name, authored.FILE_LIMIT), content)
            self._note(name, *reading.problems)
            if (vault := reading.vault) and vault.id in seen:
                self._note(name, error(f"{seen[vault.id]} has the same id; rename one of them"))
            elif vault and reading.ok:
                library, seen[vault.id] = library.with_vault(vault), name
            else:
                self._faulty_ids.add(PurePosixPath(name).stem)
        return library

    def _reading(self, name: str, limit: int) -> Reading:
        try:
            text = decode(self._files.read(name, limit)).text
        except Unreadable as fault:
            return Reading(None, (error(str(fault)),))
        return parse_vault(text, PurePosixPath(name).stem)

    def spec(self, entry: FloorEntry, depth: int, sources: Sources) -> FloorSpec | None:
        source: Vault | Recipe | int | None = entry.crawl
        file, key = "", f"floors[{depth}].{'map' if entry.map else 'recipe'}"
        try:
            if entry.map:
                file = self._files.find(entry.map)
                source = self._read_once(self._map, file, sources)
            elif entry.recipe and not PurePosixPath(entry.recipe).suffix:
                source = _usable(_recipe_named(entry.recipe, sources.content), sources)
            elif entry.recipe:
                file = self._files.find(entry.recipe)
                source = self._read_once(self._recipe, file, sources)
        except UndercroftError as fault:
            self._note(MANIFEST, key_error(key, str(fault)))
        if not source:
            return None
        return FloorSpec(source, depth, entry.name, entry.rooms, entry.place_goal, file)

    def _read_once(
        self, read: Callable[[str, Sources], Vault | Recipe | None], name: str, sources: Sources
    ) -> Vault | Recipe | None:
        """The result is cached, as a hundred floors may all name one large file."""
        if (key := (read.__name__, name)) not in self._sources:
            self._sources[key] = read(name, sources)
        return self._sources[key]

    def _map(self, name: str, sources: Sources) -> Vault | None:
        reading = checked_map(self._reading(name, authored.MAP_FILE_LIMIT), sources.content)
        self._note(name, *reading.problems)
        return reading.vault if reading.ok else None

    def _recipe(self, name: str, sources: Sources) -> Recipe | None:
        files, path = self._files, PurePosixPath(name)
        try:
            table = {"layout": "plan", "plan": path.name}
            if path.suffix.lower() == ".toml":
                table = decode_toml(files.read(name, tables.FILE_LIMIT))
            recipe = recipe_from_table(table, sources.content, name, files.reader_beside(name))
            return _usable(replace(recipe, id=path.stem, source=name), sources)
        except UndercroftError as fault:
            self._note(name, error(str(fault).removeprefix(f"{name}: ")))
            return None


def _shipped_file_times() -> tuple[tuple[Path, int], ...]:
    return tuple((file, file.stat().st_mtime_ns) for file in shipped_files())


@lru_cache(maxsize=1)
def _shipped_vaults(file_times: tuple[tuple[Path, int], ...]) -> dict[str, Reading]:
    """Cached until a file changes, as the editor loads an adventure again after each edit."""
    readings = (read_vault(file) for file, _ in file_times)
    return {each.vault.id: each for each in readings if each.vault and each.ok}


def _recipe_named(name: str, content: Content) -> Recipe:
    if recipe := content.recipes.get(name.casefold()):
        return recipe
    cure = suggest(name, content.recipes) or '; name a .toml file, or see "undercroft recipe list"'
    raise AdventureError(f'there is no recipe "{name}"{cure}')


def _usable(recipe: Recipe, sources: Sources) -> Recipe:
    open_generator("dungeon", sources, recipe)  # It refuses a recipe that cannot be met.
    return recipe
