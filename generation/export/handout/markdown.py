"""The room key as Markdown."""

import re

from generation.export.escaping import one_line
from generation.export.handout.key import room_key
from generation.export.picture.dungeon import caption
from generation.export.request import ExportRequest
from generation.model.floor import Floor

_MARKUP = re.compile(r"[\\`*_<>&#|~$]|\[(?!\d+,\d+\](?![(:]))|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def files(floor: Floor, request: ExportRequest) -> dict[str, bytes]:
    blocks = [f"# {_text(floor.name)}", _text(caption(floor, request.sources, player=False))]
    for title, entries in room_key(floor, request.sources).items():
        blocks.append(f"## {title}")
        for entry in entries:
            if entry.heading:
                blocks.append(f"### {_text(entry.heading)}")
            if entry.read_aloud:
                blocks.append("> " + _LIST_NUMBER.sub(r"\1\\\2", _text(entry.read_aloud)))
            blocks.append("\n".join(f"- **{_text(a)}:** {_text(b)}" for a, b in entry.lines))
    return {request.name: ("\n\n".join(blocks) + "\n").encode()}


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))
