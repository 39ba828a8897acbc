"""A picture as an SVG, with its font embedded."""

import base64
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from generation.export.escaping import xml_safe
from generation.export.picture.fonts import load_font
from generation.export.picture.pages import page_of
from generation.export.picture.primitives import Circle, Mark, Picture, Shapes, Text, placed
from generation.export.request import ExportRequest

_UNITS_A_SQUARE = 40
_BOLDNESS = 0.044


def files(floor: Any, request: ExportRequest) -> dict[str, bytes]:
    return {request.name: encode(page_of(floor, request))}


def encode(picture: Picture) -> bytes:
    width, height = (_number(side * _UNITS_A_SQUARE) for side in (picture.width, picture.height))
    size = {"width": width, "height": height}
    root = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {width} {height}",
            "stroke-linecap": "round",
            "stroke-linejoin": "round",
            "font-family": "Aileron, Helvetica, Arial, sans-serif",
            **size,
        },
    )
    SubElement(root, "title").text = xml_safe(picture.title)
    font = base64.b64encode(load_font(10).font_bytes).decode()
    face = f"font-family: Aileron; src: url(data:font/ttf;base64,{font})"
    SubElement(root, "style").text = f"@font-face {{ {face} }} text {{ white-space: pre }}"
    SubElement(root, "rect", size, fill=picture.paper or "none")
    marks = placed(picture.marks, (0, 0), _UNITS_A_SQUARE)
    root.extend(_element(mark) for mark in marks if not isinstance(mark, Shapes) or mark.paths)
    indent(root, "")
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _element(mark: Mark) -> Element:
    if isinstance(mark, Text):
        return _text(mark)
    paint = {"fill": mark.fill or "none"}
    if mark.ink:
        paint |= {"stroke": mark.ink, "stroke-width": _number(mark.width)}
    if isinstance(mark, Circle):
        x, y, radius = map(_number, (*mark.at, mark.radius))
        return Element("circle", paint, cx=x, cy=y, r=radius)
    paths = (" ".join(f"{_number(x)},{_number(y)}" for x, y in path) for path in mark.paths)
    return Element("path", paint, d="".join(f"M{path}{'Z' if mark.fill else ''}" for path in paths))


def _text(mark: Text) -> Element:
    style = {"font-size": _number(mark.size), "text-anchor": mark.anchor, "fill": mark.ink}
    if mark.bold:
        style |= {"stroke": mark.ink, "stroke-width": _number(mark.size * _BOLDNESS)}
    element = Element("text", style, x=_number(mark.at[0]), y=_number(mark.at[1]))
    element.text = xml_safe(mark.text)
    return element


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").removesuffix(".")
