"""The bare map, to the edge: the picture that `uvtt` holds."""

from generation.errors import UsageError
from generation.export import png
from generation.export.request import ExportRequest
from generation.export.uvtt import pixels_per_tile, tabletop_picture
from generation.model.floor import Floor

_LONGEST_SIDE = 12_800


def files(floor: Floor, request: ExportRequest) -> dict[str, bytes]:
    pixels = request.options.pixels or pixels_per_tile(floor)
    if pixels > (most := _LONGEST_SIDE // max(floor.grid.width, floor.grid.height)):
        raise UsageError(f"an image is {_LONGEST_SIDE} pixels a side at most; use --pixels {most}")
    picture = tabletop_picture(floor, request.sources.content, request.options.grid)
    return {request.name: png.encode(picture, pixels)}
