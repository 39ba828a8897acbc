"""The key to the signs on a Spire floor's graph."""

from textual.content import Content

from app.ui.look import Look
from app.ui.text import line, lines, plain
from generation.content.model import Content as Tables
from generation.spire.describe import KINDS


def graph_key(tables: Tables, look: Look) -> Content:
    doors = [
        line((f"{door.sign} {door.id.title():<8}", f"bold {look.ink(door.colour)}"), door.promise)
        for door in tables.spire.doors.values()
    ]
    kinds = [
        f"{kind.sign} {kind.title:<20}"
        for id, kind in KINDS.items()
        if id not in ("bare", "entrance", "guardian")
    ]
    return lines(
        plain("The graph", "bold $primary"),
        "[@ Rx] you   [1 R?] behind door 1   ( Rx ) cleared   { R  } not yet seen",
        "E is the entrance and ** the guardian. A * or a double line is a secret.",
        *doors,
        *("".join(kinds[n : n + 3]) for n in range(0, len(kinds), 3)),
    )
