"""Rewards: one gift or relic of several, or a heap of coins that may go deeper."""

from collections.abc import Callable
from functools import partial

from app.game.core.describe import sentence
from app.game.core.dice import odds
from app.game.core.inventory import item_name, take_gold
from app.game.spire.challenges import CoinPile, Offer, RelicOffer
from app.game.spire.gear import effect_words, item_words
from app.game.spire.harm import apply_to_climber
from app.game.spire.loot import room_loot
from app.game.spire.option import SKIPPING_FLOORS, Option, leave_for_now, percent
from app.game.spire.relics import colour_of, give_relic, relic_words
from app.game.spire.rewards import give_item
from app.game.spire.rooms.base import RoomRules

_DIG_EASE = 5
_DIG_STEP = 4
_PURSES_FOR_A_RELIC = 2


class OfferRoom(RoomRules[Offer]):
    def options(self) -> list[Option]:
        world = self.world
        content, hero, room, options = world.content, self.hero, world.room, []

        def offer(
            id: str, label: str, act: Callable[[], object], detail: str, may_hurt: bool = False
        ) -> None:
            options.append(
                Option(id, label, partial(self._take, act), detail=detail, may_hurt=may_hurt)
            )

        for index, item in enumerate(self.state.items):
            name, words = item_name(content, hero, item), item_words(world, hero, item)
            offer(f"item:{index}", name, partial(give_item, world, item), words)
        for boon in (world.tables.boons[id] for id in room.boons):
            lasting = tuple(effect for effect in boon.effects if effect.kind == "raise")
            words = sentence(effect_words(content, lasting or boon.effects))
            offer(
                f"boon:{boon.id}",
                boon.name,
                partial(apply_to_climber, world, boon.effects, ""),
                words,
                may_hurt=True,
            )
        if room.warp:
            warp = partial(world.go_up_to, room.warp)
            offer("warp", f"Warp to floor {room.warp}", warp, SKIPPING_FLOORS)
        if self.state.gold and not self.state.keeps:
            words = "For merchants, or for the House if you bring it home."
            offer(
                "gold",
                f"{self.state.gold} gold",
                partial(take_gold, world, hero, self.state.gold),
                words,
            )
        return [*options, leave_for_now(world)]

    def _take(self, act: Callable[[], object]) -> None:
        self.world.finish_room()
        if self.state.keeps:
            take_gold(self.world, self.hero, self.state.gold)
        act()


class RelicRoom(RoomRules[RelicOffer]):
    def options(self) -> list[Option]:
        world = self.world
        options = [
            Option(
                f"relic:{relic.id}",
                relic.name,
                partial(self._take, relic.id),
                colour_of(relic) or "",
                relic_words(world, relic.id),
            )
            for relic in (world.content.traits[id] for id in self.state.relics)
            if relic.id not in self.hero.traits
        ]
        gold = Option(
            "gold", f"{self._gold} gold", partial(self._take, None), "", "Leave them all."
        )
        return [*options, gold, leave_for_now(world)]

    @property
    def _gold(self) -> int:
        return _PURSES_FOR_A_RELIC * self.world.domain.purse

    def _take(self, relic: str | None) -> None:
        world = self.world
        world.finish_room()
        if relic:
            give_relic(world, relic)
        else:
            take_gold(world, self.hero, self._gold)
        if self.state.loot_follows:
            world.start(Offer(items=room_loot(world)))


class CoinPileRoom(RoomRules[CoinPile]):
    """Each dig adds half as much again, and is likelier to tip the lot down the shaft."""

    def dc(self) -> int:
        return self.world.domain.dc - _DIG_EASE + _DIG_STEP * self.state.digs

    def chance(self) -> float:
        return odds(self.hero.stat("locks"), self.dc())

    def options(self) -> list[Option]:
        pile = self.state.pile
        stakes = f"Speed. It grows to {pile * 3 // 2}, or you save only {pile // 3}."
        return [
            Option("take", f"Take {pile} gold", self._take),
            Option("dig", "Reach deeper", self._dig, percent(self.chance()), stakes),
        ]

    def _take(self) -> None:
        take_gold(self.world, self.hero, self.state.pile)
        self.world.finish_room()

    def _dig(self) -> None:
        world = self.world
        roll = world.check(self.hero, "locks", self.dc())
        if roll.passed:
            self.state.pile, self.state.digs = self.state.pile * 3 // 2, self.state.digs + 1
            world.say("Another handful. The grate creaks.", "good", roll)
        else:
            self.state.pile //= 3
            world.say("The grate tips, and the coins pour away.", "bad", roll)
            self._take()
