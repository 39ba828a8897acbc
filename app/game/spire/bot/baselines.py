"""Bots that each do one thing mindlessly. They show that no such habit is the best way to climb."""

from app.game.core.commands import Use
from app.game.spire.bot import Bot
from app.game.spire.bot.fighting import find_restorative
from app.game.spire.bot.route import cheapest_ways
from app.game.spire.challenges import Fight
from app.game.spire.climb import Climb
from app.game.spire.commands import Choose, SpireCommand

_DRINKS_BELOW = 0.3


class Rusher(Bot):
    """It takes the fewest rooms to the guardian."""

    def next_room(self, climb: Climb) -> int:
        return cheapest_ways(climb, lambda _: 1)[climb.world.floor.guardian.id][0]


class Clearer(Bot):
    """It clears every room before the guardian's."""

    def next_room(self, climb: Climb) -> int:
        ways, guardian = cheapest_ways(climb, lambda _: 1), climb.world.floor.guardian.id
        return next((way[0] for room, way in ways.items() if room != guardian), guardian)


class Rotator(Bot):
    """It casts each spell in turn, strikes and guards, whatever its foes show. It does drink."""

    def rotation(self, spells: list[str]) -> list[str]:
        return [*spells, "strike", "guard"]

    def fight_move(self, climb: Climb, fight: Fight) -> SpireCommand:
        if climb.hero.health < _DRINKS_BELOW and (salve := find_restorative(climb)) is not None:
            return Use(salve)
        options = {each.id: each for each in climb.options()}
        moves = self.rotation([id for id in options if id.startswith("cast:")]) or ["strike"]
        move = options[moves[(fight.round - 1) % len(moves)]]
        return Choose("strike" if move.barred or move.risky else move.id)


class Attacker(Rotator):
    """Its rotation has no guard in it."""

    def rotation(self, spells: list[str]) -> list[str]:
        return [*spells, "strike"]
