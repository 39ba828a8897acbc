"""A floor of the Spire as GraphML: a node for each room, and an edge for each link."""

import io

import networkx as nx

from generation.export.escaping import xml_safe
from generation.export.request import ExportRequest
from generation.spire.describe import door_colour, room_contents
from generation.spire.graph import graph_of, links_along
from generation.spire.model import SpireFloor


def files(floor: SpireFloor, request: ExportRequest) -> dict[str, bytes]:
    graph, content = graph_of(floor), request.sources.content
    graph.graph.update(
        _attributes(floor, "kind", "seed", "depth", "domain", "generator", "library")
    )
    for room in floor.rooms:
        secrets = [secret for secret in floor.secrets if secret.room == room.id]
        graph.nodes[room.id].update(
            _attributes(room, "name", "type", "colour", "branch", "rank"),
            label=xml_safe(room.name),
            rgb=door_colour(content, room),
            lane=room.at[0],
            layer=room.at[1],
            holds=xml_safe(room_contents(content, room)),
            monsters=xml_safe(",".join(monster.id for monster in room.monsters)),
            loot=xml_safe(",".join(item.id for item in room.loot)),
            secrets=",".join(s.leads if s.to is None else f"{s.leads}:{s.to}" for s in secrets),
        )
    main = links_along(floor.main_path)
    for link in floor.links:
        graph.edges[link]["main_path"] = (min(link), max(link)) in main
    writer, file = nx.GraphMLWriter(graph, named_key_ids=True), io.BytesIO()
    booleans = {key.get("id") for key in writer.xml.iterfind("key[@attr.type='boolean']")}
    for data in writer.xml.iter("data"):
        if data.get("key") in booleans:  # networkx writes `True`, and GraphML allows only `true`.
            data.text = data.text.lower()
    writer.dump(file)
    return {request.name: file.getvalue()}


def _attributes(source: object, *names: str) -> dict[str, object]:
    """GraphML has no null, so a field that is None is left out."""
    values = {name: value for name in names if (value := getattr(source, name)) is not None}
    return {name: xml_safe(v) if isinstance(v, str) else v for name, v in values.items()}
