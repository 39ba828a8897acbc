"""Text for the screen. A name is never read as markup, and never reaches the terminal raw."""

from collections.abc import Iterable

from textual.content import Content

from generation.words import printable

Text = str | Content


def plain(text: Text, style: str = "") -> Content:
    """`text` exactly as it is. `style` is such as `"bold $accent"`."""
    if isinstance(text, str):
        text = Content("\n".join(map(printable, text.split("\n"))))
    return text.stylize_before(style) if style else text


def line(*parts: Text | tuple[Text, str]) -> Content:
    """Join pieces of text, each alone or paired with its style."""
    return Content("").join(
        plain(*part) if isinstance(part, tuple) else plain(part) for part in parts
    )


def lines(*rows: Text) -> Content:
    return Content("\n").join(map(plain, rows))


def fit(text: Text, width: int) -> Content:
    """Pad or cut to exactly `width` columns."""
    return plain(text).truncate(max(width, 1), ellipsis=True, pad=True)


def spread(left: Text, right: Text, width: int) -> Content:
    """One text at each end of `width` columns. The left one gives way."""
    right = plain(right)
    return line(fit(left, width - right.cell_length - 1), " ", right)


def packed(phrases: Iterable[Content], width: int, gap: Content) -> list[Content]:
    """Rows of at most `width` columns that break only between phrases."""
    rows: list[Content] = []
    for phrase in phrases:
        if rows and rows[-1].cell_length + gap.cell_length + phrase.cell_length <= width:
            rows[-1] = line(rows[-1], gap, phrase)
        else:
            rows.append(phrase)
    return rows


def meter(value: float, most: float, width: int, style: str = "$success") -> Content:
    """A bar that shows as empty only at 0, and as full only at `most`."""
    filled = round(width * value / most) if most > 0 else 0
    filled = max(value > 0, min(filled, width - (value < most)))
    return line(("━" * filled, style), ("─" * (width - filled), "$faint"))


def health_style(value: float, most: float) -> str:
    return "$success" if value > 0.6 * most else "$warning" if value > 0.3 * most else "$error"
