"""Superseded by `app.ui.map.cell`, `app.ui.map.highlight` and `app.ui.map.pixels`."""

from app.ui.map.cell import Cells, paper_of
from app.ui.map.highlight import badge
from app.ui.map.pixels import Pixels

__all__ = ["Cells", "Pixels", "badge", "paper_of"]
