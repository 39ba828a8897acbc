"""Colour arithmetic on plain tuples, which are quick to mix and to compare."""

from functools import cache

RGB = tuple[int, int, int]

BLACK: RGB = (0, 0, 0)
WHITE: RGB = (255, 255, 255)


@cache
def rgb(colour: str) -> RGB:
    return int(colour[1:3], 16), int(colour[3:5], 16), int(colour[5:7], 16)


def hex_of(colour: RGB) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def mix(a: RGB, b: RGB, amount: float) -> RGB:
    """`a` at 0, `b` at 1."""
    return (
        round(a[0] + (b[0] - a[0]) * amount),
        round(a[1] + (b[1] - a[1]) * amount),
        round(a[2] + (b[2] - a[2]) * amount),
    )


def shine(surface: RGB, light: RGB, strength: float = 1) -> RGB:
    """What a surface looks like under a coloured light."""
    r, g, b = (min(round(s * c * strength / 255), 255) for s, c in zip(surface, light, strict=True))
    return r, g, b


def brightness(colour: RGB) -> float:
    return (0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]) / 255


def ink_on(background: RGB) -> RGB:
    """Black or white, whichever reads better."""
    return BLACK if brightness(background) > 0.5 else WHITE


def legible(colour: RGB, dark: bool) -> RGB:
    """Lighten for a dark ground or deepen for a light one, but only as far as is needed."""
    level = brightness(colour)
    if dark:
        return colour if level >= 0.45 else mix(colour, WHITE, (0.45 - level) / (1 - level))
    grey = min(colour) * 0.6  # A pale colour that is only darkened turns to mud.
    vivid = round(colour[0] - grey), round(colour[1] - grey), round(colour[2] - grey)
    level = brightness(vivid)
    return vivid if level <= 0.3 else mix(vivid, BLACK, 1 - 0.3 / level)
