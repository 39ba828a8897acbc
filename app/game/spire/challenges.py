"""The saved state of each kind of unfinished room. Their rules are in `rooms/`."""

from typing import ClassVar

from msgspec import Struct

from app.game.core.actor import Actor, Item
from generation.content.spire import Approach, Family


class Foe(Actor, kw_only=True, omit_defaults=True, eq=False):
    intent: str | None = None
    """The skill that it will use next, or none for a plain blow."""
    wait: int = 0
    """The rounds for which it will wind that skill up first."""
    arriving: bool = False
    """It has just been summoned, and does nothing until it has shown a move."""


class _Tagged(Struct, kw_only=True, tag_field="kind"):
    """Saves tell the kinds apart by their tags, so a tag must never change."""


class Fight(_Tagged, kw_only=True, tag="fight"):
    foes: list[Foe]
    aimed: int = 1
    """The id of the foe that the climber attacks."""
    round: int = 1
    last_moves: list[str] = []
    """The climber's last two."""
    begun: bool = True
    """Whether the triggers for the start of a fight have fired."""

    @property
    def living(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.alive]

    @property
    def target(self) -> Foe:
        living = self.living or self.foes
        return next((foe for foe in living if foe.id == self.aimed), living[0])

    def tags_of(self, move: str) -> list[str]:
        """What triggers would know this move by, were it the climber's next."""
        tags = [move.partition(":")[0]]
        tags += ["repeat_a_move"] * (self.last_moves[-1:] == [move])
        return tags + ["vary_three_moves"] * (len({*self.last_moves, move}) == 3)


class PuzzleAttempt(_Tagged, kw_only=True, tag="chamber"):
    """Only the moves are saved. The puzzle is made again from the seed."""

    family: Family
    insight: int
    """Each point buys a hint, or another try."""
    moves: list[int] = []
    hints: int = 0


class Gauntlet(_Tagged, kw_only=True, tag="gauntlet"):
    passed: list[bool] = []
    """For each hazard met so far, whether the climber got past unhurt."""
    tired: dict[Approach, int] = {}
    focused: bool = False
    gems: int = 0
    used_answers: list[str] = []
    """The spells and items that have been used on its hazards."""


class StrengthTrial(_Tagged, kw_only=True, tag="strain"):
    shifted: int = 0
    efforts: int = 0
    winded: bool = False
    used_answers: list[str] = []


class Offer(_Tagged, kw_only=True, tag="offer"):
    """A choice of one reward. The room's boons and its warp are on offer too."""

    items: list[Item]
    gold: int = 0
    keeps: bool = False
    """The gold comes with whatever is chosen, and not in its place."""


class RelicOffer(_Tagged, kw_only=True, tag="relics"):
    relics: list[str]
    loot_follows: bool = False
    """A choice of the room's loot comes next."""


class CoinPile(_Tagged, kw_only=True, tag="hoard"):
    pile: int
    digs: int = 0


class Shop(_Tagged, kw_only=True, tag="stall"):
    MENU_ONLY: ClassVar[tuple[str, ...]] = ("sold_rows", "pack_rows")
    """See `Item.MENU_ONLY`. They keep each row in its place when another is sold."""

    wares: list[Item]
    relic: str | None = None
    selling: bool = False
    sold_rows: dict[int, str] = {}
    """The name of the ware that was in each row that is now empty."""
    pack_rows: list[tuple[str, str]] = []
    """The letter and name of each item that has been in the pack since selling began."""


class Scene(_Tagged, kw_only=True, tag="scene"):
    chosen: list[int] = []


Challenge = (
    Fight | PuzzleAttempt | Gauntlet | StrengthTrial | Offer | RelicOffer | CoinPile | Shop | Scene
)
