"""The bot that climbs the Spire. It sees what a player sees, and gives the same commands."""

from collections.abc import Callable, Sequence

from app.game.core.actor import Item
from app.game.core.commands import ChooseTalent, Drop, Use
from app.game.core.events import Event, Refused
from app.game.core.inventory import SLOTS
from app.game.core.run import Outcome
from app.game.core.talent_appraisal import best_trait
from app.game.core.trade import worth
from app.game.spire.bot.fighting import fight_move, find_restorative
from app.game.spire.bot.rooms import room_move
from app.game.spire.bot.route import next_room
from app.game.spire.challenges import Fight
from app.game.spire.climb import Climb
from app.game.spire.commands import Choose, Go, SpireCommand

_MOST_COMMANDS_A_FLOOR = 2000


class Bot:
    """It never goes home, since it is there to measure how high a climber gets."""

    def choose(self, climb: Climb) -> SpireCommand:
        hero, world = climb.hero, climb.world
        if world.fight:
            return self.fight_move(climb, world.fight)
        if offer := climb.talent_offer():
            return ChooseTalent(best_trait(climb.content, hero, offer.options).trait.id)
        drinks_below = 0.55 if _has_a_full_belt(climb) else 0.3
        if hero.health < drinks_below and (salve := find_restorative(climb)) is not None:
            return Use(salve)
        if rules := climb.active_room:
            return Choose(room_move(climb, rules))
        ids = {option.id for option in climb.options()}
        if "wear" in ids:
            return Choose("wear")
        for index, item in enumerate(hero.pack):
            if climb.content.items[item.id].kind in SLOTS:  # It is no better than what is worn.
                return Drop(index)
        if len(hero.pack) >= climb.content.tuning.pack_size - 1:
            least = min(hero.pack, key=lambda item: _value_of_keeping(climb, item))
            return Drop(hero.pack.index(least))
        if "search" in ids and world.here.searches < world.tuning.free_searches:
            return Choose("search")
        guardian = world.floor.guardian.id
        if guardian in world.here.cleared:
            return Choose("up") if world.here.room == guardian else Go(guardian)
        return Go(self.next_room(climb))

    def fight_move(self, climb: Climb, fight: Fight) -> SpireCommand:
        return fight_move(climb, fight)

    def next_room(self, climb: Climb) -> int:
        return next_room(climb)

    def play_out(
        self, do: Callable[[SpireCommand], Sequence[Event]], climb: Climb, turns: int | None = None
    ) -> Outcome:
        """Play through `do` to the end, or for so many turns. A refused command counts as stuck."""
        state = climb.state
        depth, commands = state.depth, 0
        while state.outcome == "alive" and (turns is None or state.turns < turns):
            events = do(self.choose(climb))
            depth, commands = state.depth, commands + 1 if depth == state.depth else 0
            refused = any(isinstance(each, Refused) for each in events)
            if refused or commands > _MOST_COMMANDS_A_FLOOR:
                return "stuck"
        return state.outcome


def _has_a_full_belt(climb: Climb) -> bool:
    staple, limit = climb.world.tuning.staple, climb.world.tuning.staple_limit
    return any(item.id == staple and item.count >= limit > 0 for item in climb.hero.pack)


def _value_of_keeping(climb: Climb, item: Item) -> int:
    return worth(climb.content, item) + 1000 * bool(climb.content.items[item.id].effects)
