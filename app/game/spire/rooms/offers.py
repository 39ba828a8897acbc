"""Rewards: one gift of several, or a heap of coins that may go deeper."""

from functools import partial
from typing import TYPE_CHECKING

from app.game.core.actor import Item
from app.game.core.describe import sentence
from app.game.core.dice import odds
from app.game.core.inventory import item_name, take_gold
from app.game.spire.challenge import Challenge, Option, leave_for_now, percent
from app.game.spire.gear import effect_words, item_words

if TYPE_CHECKING:
    from app.game.spire.climb import Climb

_DIG_EASE = 5
_DIG_STEP = 4


class Offer(Challenge, kw_only=True):
    """The room's boons and its warp are on offer too."""

    items: list[Item]
    gold: int = 0
    keeps: bool = False
    """The gold comes with whatever is chosen, and not in its place."""

    def options(self, climb: "Climb") -> list[Option]:
        content, hero, room, options = climb.content, climb.hero, climb.room, []

        def offer(id: str, label: str, act: "partial[None]", detail: str) -> None:
            options.append(Option(id, label, partial(self._take, climb, act), detail=detail))

        for index, item in enumerate(self.items):
            name, words = item_name(content, hero, item), item_words(climb, hero, item)
            offer(f"item:{index}", name, partial(climb.give, item), words)
        for boon in (climb.tables.boons[id] for id in room.boons):
            lasting = tuple(effect for effect in boon.effects if effect.kind == "raise")
            words = sentence(effect_words(content, lasting or boon.effects))
            offer(f"boon:{boon.id}", boon.name, partial(climb.befall, boon.effects, ""), words)
        if room.warp:
            words = "Skip the dangers between, and all that they would teach and pay."
            offer("warp", f"Warp to floor {room.warp}", partial(climb.rise, room.warp), words)
        if self.gold and not self.keeps:
            words = "For merchants, or for the House if you bring it home."
            offer("gold", f"{self.gold} gold", partial(take_gold, climb, hero, self.gold), words)
        return [*options, leave_for_now(climb)]

    def _take(self, climb: "Climb", act: "partial[None]") -> None:
        climb.finish()
        if self.keeps:
            take_gold(climb, climb.hero, self.gold)
        act()


class Hoard(Challenge, kw_only=True):
    """Each dig adds half as much again, and is likelier to tip the lot down the shaft."""

    pile: int
    digs: int = 0

    def dc(self, climb: "Climb") -> int:
        return climb.domain.dc - _DIG_EASE + _DIG_STEP * self.digs

    def chance(self, climb: "Climb") -> float:
        return odds(climb.hero.stat("locks"), self.dc(climb))

    def options(self, climb: "Climb") -> list[Option]:
        stakes = f"Speed. It grows to {self.pile * 3 // 2}, or you save only {self.pile // 3}."
        dig = partial(self._dig, climb)
        return [
            Option("take", f"Take {self.pile} gold", partial(self._take, climb)),
            Option("dig", "Reach deeper", dig, percent(self.chance(climb)), stakes),
        ]

    def _take(self, climb: "Climb") -> None:
        take_gold(climb, climb.hero, self.pile)
        climb.finish()

    def _dig(self, climb: "Climb") -> None:
        roll = climb.check(climb.hero, "locks", self.dc(climb))
        if roll.passed:
            self.pile, self.digs = self.pile * 3 // 2, self.digs + 1
            climb.say("Another handful. The grate creaks.", "good", roll)
        else:
            self.pile //= 3
            climb.say("The grate tips, and the coins pour away.", "bad", roll)
            self._take(climb)
