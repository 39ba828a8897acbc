"""Save format 1 to 2: terrain became a content table."""

from typing import Any


def add_terrain_table(save: dict[str, Any]) -> None:
    """Define the five terrains of format 1 as they then behaved, whatever today's tables say."""
    content = save["setup"]["content"]
    terrains: list[dict[str, Any]] = [
        {"id": "wall", "name": "Wall", "glyph": "#", "walkable": False, "blocks_sight": True},
        {"id": "floor", "name": "Floor", "glyph": "."},
        {"id": "stairs_up", "name": "Stairs up", "glyph": "<"},
        {"id": "stairs_down", "name": "Stairs down", "glyph": ">"},
        {
            "id": "lava",
            "name": "Lava",
            "text": "It burns whoever ends a turn in it. Monsters can be pushed in.",
            "glyph": "~",
            "walkable": False,
            "enterable": True,
            "light": 2,
            "damage": content["tuning"]["lava_damage"],
            "element": "fire",
            "colour": "#ffd050",
            "background": "#ff6010",
            "patterns": ["≈~", "~≈"],
        },
    ]
    content.setdefault("terrain", {terrain["id"]: terrain for terrain in terrains})
