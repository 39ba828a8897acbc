"""The same map as `tiled`, in Tiled's XML format."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from generation.export.escaping import xml_safe
from generation.export.request import ExportRequest
from generation.export.tiled import Json, tiled_map
from generation.model.floor import Floor

_RESERVED_BY_PYTMX = ("id", "name", "type", "template")
"""pytmx refuses a whole map if one of its objects has a property with one of these names."""


def files(floor: Floor, request: ExportRequest) -> dict[str, bytes]:
    document, images = tiled_map(floor, request)
    root = _element("map", document, skip=("type",))
    _add_properties(root, document["properties"])
    root.extend(map(_tileset, document["tilesets"]))
    root.extend(map(_layer, document["layers"]))
    indent(root, " ")
    return {request.name: tostring(root, "utf-8", xml_declaration=True) + b"\n", **images}


def _element(tag: str, fields: Json, skip: tuple[str, ...] = ()) -> Element:
    """An element with the numbers, flags and strings among `fields` as its attributes."""
    attributes = {
        key: xml_safe(int(value) if isinstance(value, bool) else value)
        for key, value in fields.items()
        if key not in skip and not isinstance(value, list | dict)
    }
    return Element(tag, attributes)


def _add_properties(parent: Element, properties: list[Json]) -> None:
    if properties:
        SubElement(parent, "properties").extend(
            _element("property", {**each, "value": _property_text(each["value"])})
            for each in properties
        )


def _property_text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _tileset(tileset: Json) -> Element:
    element = _element("tileset", tileset, skip=("image", "imagewidth", "imageheight"))
    size = {"width": tileset["imagewidth"], "height": tileset["imageheight"]}
    element.append(_element("image", {"source": tileset["image"], **size}))
    for tile in tileset["tiles"]:
        element.append(child := _element("tile", tile))
        _add_properties(child, tile.get("properties", []))
        if "objectgroup" in tile:
            child.append(_layer(tile["objectgroup"]))
    return element


def _layer(layer: Json) -> Element:
    if layer["type"] == "objectgroup":
        element = _element("objectgroup", layer, skip=("type", "x", "y"))
        element.extend(map(_object, layer["objects"]))
        return element
    element, width = _element("layer", layer, skip=("type", "x", "y")), layer["width"]
    rows = (layer["data"][start : start + width] for start in range(0, len(layer["data"]), width))
    text = ",\n".join(",".join(map(str, row)) for row in rows)
    SubElement(element, "data", encoding="csv").text = f"\n{text}\n"
    return element


def _object(fields: Json) -> Element:
    """A reserved property's name gets the object's class before it, as in `monster_id`."""
    element = _element("object", fields)
    properties = [
        {**each, "name": f"{fields['type']}_{each['name']}"}
        if each["name"] in _RESERVED_BY_PYTMX
        else each
        for each in fields["properties"]
    ]
    _add_properties(element, properties)
    if "polygon" in fields:
        points = " ".join(f"{point['x']},{point['y']}" for point in fields["polygon"])
        SubElement(element, "polygon", points=points)
    return element
