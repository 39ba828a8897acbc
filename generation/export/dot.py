"""A floor of the Spire for Graphviz, with the entrance at the bottom."""

from collections.abc import Iterator
from itertools import groupby

from generation.export.escaping import xml_safe
from generation.export.provenance import non_default_settings
from generation.export.request import ExportRequest
from generation.generator import Sources
from generation.spire.describe import door_colour, kind_of, secret_words
from generation.spire.graph import links_along
from generation.spire.model import SpireFloor


def files(floor: SpireFloor, request: ExportRequest) -> dict[str, bytes]:
    body = "".join(f"  {line};\n" for line in _statements(floor, request.sources))
    return {request.name: f"graph spire {{\n{body}}}\n".encode()}


def _statements(floor: SpireFloor, sources: Sources) -> Iterator[str]:
    content = sources.content
    domain = content.spire.domains[floor.domain].name
    place = f"Floor {floor.depth}, seed {floor.seed}"
    heading = _quoted(f"The Spire: {domain}", place, *non_default_settings(floor, sources))
    yield f"graph [label={heading}, labelloc=t, rankdir=BT, fontname=Helvetica]"
    yield 'node [shape=box, style="rounded,filled", fontname=Helvetica, fontsize=11]'
    for room in floor.rooms:
        secrets = (
            f"Secret: {secret_words(content, s)}" for s in floor.secrets if s.room == room.id
        )
        title = [kind_of(room).title] if room.colour else []
        label, fill = (
            _quoted(f"{room.id}. {room.name}", *title, *secrets),
            door_colour(content, room),
        )
        yield f'{room.id} [label={label}, fillcolor="{fill}", type={room.type}]'
    by_layer = sorted(floor.rooms, key=lambda room: room.at[::-1])
    for _, layer in groupby(by_layer, key=lambda room: room.at[1]):
        yield f"{{rank=same; {'; '.join(str(room.id) for room in layer)}}}"
    main = links_along(floor.main_path)
    for link in floor.links:
        low, high = sorted(link, key=lambda room: floor.rooms[room].at[::-1])
        yield f"{low} -- {high}" + " [penwidth=3]" * ((min(link), max(link)) in main)


def _quoted(*lines: str) -> str:
    """Graphviz reads both backslash escapes and HTML entities in a label."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(xml_safe(line).translate(escapes) for line in lines) + '"'
