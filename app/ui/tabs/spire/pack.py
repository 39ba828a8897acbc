"""A climber's pack."""

from collections.abc import Iterator
from typing import Any

from app.game.core.actor import Item
from app.game.core.commands import Use
from app.game.spire import gear
from app.game.spire.climb import Climb
from app.ui.board.pack import Pack
from app.ui.dialogs import Choice
from app.ui.look import Look
from generation.content.items import ItemDef


class ClimbersPack(Pack):
    def __init__(self, climb: Climb, look: Look) -> None:
        super().__init__(climb.world, climb.hero, look)
        self._bell = climb.world.tuning.bell

    def uses(self, index: int, kind: ItemDef) -> Iterator[Choice[Any]]:
        if kind.id == self._bell:
            yield Choice(Use(index), "Ring it, and end the climb", binding="item.ring")
        else:
            yield from super().uses(index, kind)

    def words(self, item: Item, *, labelled: bool = False) -> list[str]:
        return gear.description(self.content, self.hero, item)

    def changes(self, item: Item) -> list[tuple[str, str, str, bool]]:
        return gear.changes(self.referee, self.hero, item)
