"""Stops two of Textual's caches from growing. It promises neither, so each may be missing."""

import sys
from functools import lru_cache, partial

from textual.strip import Strip


def let_go_of_drawn_styles(beyond: int) -> None:
    """Textual holds the last 16,384 that it drew."""
    drawn = getattr(Strip, "render_ansi", None)
    if drawn and hasattr(drawn, "cache_info") and drawn.cache_info().currsize > beyond:
        drawn.cache_clear()


def let_go_of_removed_widgets() -> None:
    """Textual files two colours under each widget's rendered lines, and so keeps those lines.

    That is up to half a megabyte for each dialog closed. The colours alone are key enough.
    """
    lines = getattr(sys.modules.get("textual._styles_cache"), "StylesCache", None)
    colours = vars(lines).get("get_inner_outer") if lines else None
    if lines and colours and hasattr(colours, "cache_info"):
        lines.get_inner_outer = staticmethod(lru_cache(1024)(partial(colours.__wrapped__, None)))
