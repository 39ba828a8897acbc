"""The room key as Markdown."""

import re
from collections.abc import Iterable, Iterator, Sequence

from generation.export.escaping import one_line
from generation.export.handout.cover import Cover, paragraphs
from generation.export.handout.key import room_key
from generation.export.picture.dungeon import caption
from generation.export.request import ExportRequest
from generation.model.floor import Floor
from generation.model.text_map import draw

_MARKUP = re.compile(r"[\\`*_<>&#|~$]|\[(?!\d+,\d+\](?![(:]))|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def files(floor: Floor, request: ExportRequest) -> dict[str, bytes]:
    return {request.name: _joined(_chapter(floor, floor.name, request, "#")).encode()}


def markdown_booklet(floors: Sequence[Floor], request: ExportRequest, cover: Cover) -> str:
    """Each floor has been through `describe_floor`. Its map is drawn in text."""
    blocks = [f"# {_text(cover.title)}", _text(cover.subtitle), _quoted(cover.opening)]
    blocks.append(_list(cover.facts))
    for floor in floors:
        title, about, *key = _chapter(floor, f"Floor {floor.depth}: {floor.name}", request, "##")
        drawn = (f"    {row}".rstrip() for row in draw(floor, "").strip("\n").split("\n"))
        blocks += [title, about, "\n".join(drawn), *key]
    if cover.ending:
        blocks += ["## The ending", _quoted(cover.ending)]
    return _joined(blocks)


def _chapter(floor: Floor, name: str, request: ExportRequest, level: str) -> Iterator[str]:
    yield f"{level} {_text(name)}"
    yield _text(caption(floor, request.sources, player=False))
    for title, entries in room_key(floor, request.sources).items():
        yield f"{level}# {title}"
        for entry in entries:
            if entry.heading:
                yield f"{level}## {_text(entry.heading)}"
            yield from (_quoted(entry.read_aloud), _list(entry.lines))


def _joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def _quoted(text: str) -> str:
    escaped = (_LIST_NUMBER.sub(r"\1\\\2", _text(paragraph)) for paragraph in paragraphs(text))
    return "\n>\n".join(f"> {paragraph}" for paragraph in escaped)


def _list(lines: Iterable[tuple[str, str]]) -> str:
    return "\n".join(f"- **{_text(label)}:** {_text(text)}" for label, text in lines)


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))
