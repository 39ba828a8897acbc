"""The cursor, while the player looks about or picks a target."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from app.game.grid.aiming import Reach
from app.game.grid.commands import GridCommand
from app.game.grid.view import HeroView
from app.ui.board.board import Highlight
from generation.model.geometry import Pos, within

_RANGE = "#8fb8ff"


@dataclass(frozen=True)
class Aim:
    name: str
    reach: Reach
    colour: str
    command: Callable[[Pos], GridCommand]
    text: str = ""

    def targets(self, view: HeroView) -> list[Pos]:
        """The foes that it can reach, nearest first."""
        return [foe.at for foe in view.foes() if view.can_aim(self.reach, foe.at)]

    def why_no_target(self, view: HeroView) -> str:
        reach, at = self.reach.range, view.hero.at
        if reach == 1:
            return f"{self.name} needs a foe beside you."
        gaps = (next(n for n in count(1) if within(at, foe.at, n)) for foe in view.foes())
        gap = min(gaps, default=0)
        nearest = f" The nearest is {gap} away." * (gap > reach)
        return f"{self.name} needs a foe within {reach} tiles.{nearest}"

    def highlights(self, view: HeroView, at: Pos) -> list[Highlight]:
        """Faintly, all that is in range; strongly, what would be struck."""
        within = [t for t in view.visible if view.can_aim(self.reach, t)]
        struck = view.preview(self.reach, at) if view.can_aim(self.reach, at) else []
        return [Highlight(within, _RANGE, strength=0.1), Highlight(struck, self.colour, "•")]
