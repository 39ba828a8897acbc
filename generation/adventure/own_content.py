"""Lays an adventure's `content/` over the shipped tables, and finds each faulty entry."""

from functools import lru_cache
from typing import NamedTuple

from generation.adventure.files import AdventureFiles
from generation.authored.model import Problem, error
from generation.content.loader import FILE_LIMIT, BadContent, ContentFile, content_with
from generation.content.model import Content
from generation.textfile import Unreadable, decode_toml

_MOST_FAULTS = 20


class OwnContent(NamedTuple):
    content: Content | None
    """Less its faulty entries. None if the adventure adds nothing that can be used."""
    faults: list[tuple[str, Problem]]
    """Each is a file's name and its problem."""
    faulty_ids: set[str]


def read_own_content(files: AdventureFiles) -> OwnContent:
    graphs = (name for name in files.data if name.casefold().endswith(".graphml"))
    return _read(tuple((name, files.data[name]) for name in (*files.tables_in("content"), *graphs)))


@lru_cache(maxsize=2)
def _read(contents: tuple[tuple[str, bytes], ...]) -> OwnContent:
    """Cached, as the editor loads an adventure again after each edit, mostly of other files."""
    files, own, result = AdventureFiles(dict(contents)), [], OwnContent(None, [], set())
    for name in files.tables_in("content"):
        try:
            tables = decode_toml(files.read(name, FILE_LIMIT))
            own.append(ContentFile(name, tables, files.reader_beside(name)))
        except Unreadable as fault:
            result.faults.append((name, error(str(fault))))
    for _ in range(_MOST_FAULTS):
        try:
            return result._replace(content=content_with(own) if own else None)
        except BadContent as fault:
            file = next((file for file in own if file.name == fault.file), None)
            if not any(f'"{name}"' in fault.problem for name in result.faulty_ids):
                result.faults.append((file.name if file else "content", error(fault.problem)))
            if file is None:  # The adventure has changed what a shipped entry relies on.
                break
            table, name = (*map(str, fault.key), "", "")[:2]
            if isinstance(entries := file.tables.get(table), dict) and name in entries:
                del entries[name]
                result.faulty_ids.add(name)
            else:
                own.remove(file)
    return result
