"""A skill, shot or throw that is waiting for the player to pick its target."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from app.game.grid.aiming import Reach
from app.game.grid.commands import GridCommand
from app.game.grid.view import HeroView
from app.ui.board.map_overlay import Highlight
from generation.model.geometry import Pos, manhattan, step, within

_RANGE = "#8fb8ff"


@dataclass(frozen=True)
class Aim:
    name: str
    reach: Reach
    colour: str
    command: Callable[[Pos], GridCommand]
    text: str = ""
    lands: bool = False
    """Whether the hero moves to the tile, which must then be free."""

    def allows(self, view: HeroView, at: Pos) -> bool:
        if self.lands and (at not in view.passable or any(m.at == at for m in view.monsters())):
            return False
        return view.can_aim(self.reach, at)

    def targets(self, view: HeroView) -> list[Pos]:
        """The foes that it can reach, nearest first; or the tiles to land on, safest first."""
        if self.lands:
            legal = (at for at in view.visible if self.allows(view, at))
            return sorted(legal, key=lambda at: _safety(view, at), reverse=True)
        return [foe.at for foe in view.foes() if view.can_aim(self.reach, foe.at)]

    def why_no_target(self, view: HeroView) -> str:
        reach, at = self.reach.range, view.hero.at
        if self.lands:
            return f"{self.name} needs a free tile to land on."
        if reach == 1:
            return f"{self.name} needs a foe beside you."
        gaps = (next(n for n in count(1) if within(at, foe.at, n)) for foe in view.foes())
        gap = min(gaps, default=0)
        nearest = f" The nearest is {gap} away." * (gap > reach)
        return f"{self.name} needs a foe within {reach} tiles.{nearest}"

    def highlights(self, view: HeroView, at: Pos) -> list[Highlight]:
        """Tint every legal tile, and mark those that would be struck."""
        legal = [tile for tile in view.visible if self.allows(view, tile)]
        struck = view.preview(self.reach, at) if self.allows(view, at) else []
        return [
            Highlight(legal, _RANGE, "·" * self.lands, 0.3 if self.lands else 0.1),
            Highlight(struck, self.colour, "•"),
        ]


def _safety(view: HeroView, at: Pos) -> tuple[bool, int, int]:
    unsafe = at in view.harmful_terrain | view.harmful_clouds | view.hazards or at in view.marked()
    from_foes = min((manhattan(at, foe.at) for foe in view.foes()), default=0)
    return not unsafe, from_foes, -manhattan(at, step(view.hero.at, view.hero.facing, 2))
