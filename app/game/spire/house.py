"""The House: the gold, Knowledge, items and upgrades that last between climbs."""

from typing import Annotated

from msgspec import Meta, Struct

from app.game.core.actor import Item
from app.game.core.commands import Refusal
from app.game.core.run import Summary
from app.game.core.trade import worth
from generation.content.model import Content
from generation.content.spire_tables import ImprovementDef

HOUSE_FORMAT = 1

Total = Annotated[int, Meta(ge=0)]


class Bequest(Struct, frozen=True, kw_only=True):
    """What an ended climb leaves to the House."""

    heir: Summary
    gold: int = 0
    knowledge: int = 0
    items: tuple[Item, ...] = ()
    pages: tuple[str, ...] = ()


class House(Struct, kw_only=True, forbid_unknown_fields=True):
    format: int = HOUSE_FORMAT
    treasury: Total = 0
    knowledge: Total = 0
    store: list[Item] = []
    """One entry for each single item."""
    levels: dict[str, Annotated[int, Meta(ge=0, le=1000)]] = {}
    heirs: list[Bequest] = []
    departed: list[str] = []
    """The climbs whose kit has left the store."""
    banked: list[str] = []
    lore: list[str] = []
    """The pages that its heirs have found."""

    def locked(self, content: Content) -> set[str]:
        """The callings and relics that improvements which it lacks would unlock."""
        return {
            id
            for each in content.spire.improvements.values()
            if not self.levels.get(each.id)
            for id in filter(None, (each.calling, *each.relics))
        }

    @property
    def best_win(self) -> int | None:
        """The highest rank at which an heir has reached the top."""
        return max((e.heir.rank for e in self.heirs if e.heir.outcome == "won"), default=None)

    def owned(self, content: Content) -> list[ImprovementDef]:
        """Each improvement, once for every level of it."""
        return [
            improvement
            for improvement in content.spire.improvements.values()
            for _ in improvement.costs[: self.levels.get(improvement.id, 0)]
        ]

    def perk(self, content: Content, name: str) -> int:
        return sum(improvement.perk == name for improvement in self.owned(content))

    def carry(self, content: Content) -> int:
        return content.spire.climb.carry + self.perk(content, "carry")

    def cost(self, improvement: ImprovementDef) -> int | None:
        """Of its next level, if it has one."""
        return next(iter(improvement.costs[self.levels.get(improvement.id, 0) :]), None)

    def funds(self, improvement: ImprovementDef) -> int:
        return self.treasury if improvement.currency == "gold" else self.knowledge

    def improve(self, improvement: ImprovementDef) -> None:
        if (cost := self.cost(improvement)) is None:
            raise Refusal(f"{improvement.name} is complete.")
        if cost > (funds := self.funds(improvement)):
            raise Refusal(f"That costs {cost} {improvement.currency}; the House has {funds}.")
        if improvement.currency == "gold":
            self.treasury -= cost
        else:
            self.knowledge -= cost
        self.levels[improvement.id] = self.levels.get(improvement.id, 0) + 1

    def sell(self, content: Content, item: Item) -> None:
        if item not in self.store:
            raise Refusal("That is no longer in the store.")
        self.store.remove(item)
        self.treasury += resale(content, item)

    def send_out(self, climb: str, kit: tuple[Item, ...]) -> None:
        """Like `bank`, it does nothing the second time."""
        if climb not in self.departed:
            self.departed.append(climb)
            for item in kit:
                if item in self.store:
                    self.store.remove(item)

    def bank(self, climb: str, bequest: Bequest) -> None:
        if climb not in self.banked:
            self.banked.append(climb)
            self.treasury += bequest.gold
            self.knowledge += bequest.knowledge
            self.store += bequest.items
            self.lore += [page for page in bequest.pages if page not in self.lore]
            self.heirs.append(bequest)


def is_known(content: Content, item: Item) -> bool:
    """A stored item may have come from a content folder that is no longer in use."""
    return item.id in content.items and (not item.rune or item.rune in content.runes)


def resale(content: Content, item: Item) -> int:
    return worth(content, item) // 3


def grown_house(content: Content) -> House:
    levels = {id: len(each.costs) for id, each in content.spire.improvements.items()}
    return House(levels=levels, lore=list(content.spire.lore))
