"""An obstacle that must be shifted by Vigor, or with the right tool."""

from functools import partial

from app.game.core.dice import odds
from app.game.core.events import ItemHandled
from app.game.core.inventory import remove_one
from app.game.spire.challenges import StrengthTrial
from app.game.spire.harm import harm, harm_range
from app.game.spire.option import Option, percent, step_back
from app.game.spire.rewards import win_room
from app.game.spire.rooms.base import RoomRules
from generation.content.spire import ObstacleDef

WEIGHT = 4
"""How far the obstacle must be shifted."""
PAR = 3
"""The efforts after which what the obstacle guards is lost."""
EFFORTS = {"lean": (1, -6, 0.4), "heave": (2, 0, 0.7), "wrench": (4, 6, 1.0)}
"""How far each shifts it, how much harder it is, and the share of harm when it fails."""


class StrengthRoom(RoomRules[StrengthTrial]):
    """Small efforts are safe and slow, and the prize will not wait for them."""

    def obstacle(self) -> ObstacleDef:
        return self.world.tables.obstacles[self.world.room.feature]

    def chance(self, effort: str) -> float:
        return odds(self.hero.stat("force"), self.world.domain.dc + EFFORTS[effort][1])

    def options(self) -> list[Option]:
        world = self.world
        options = [
            Option(
                effort,
                f"{effort.title()}: shift it {gain}",
                partial(self._push, effort),
                percent(self.chance(effort)),
                f"Vigor. A failure costs {harm_range(world, share)} health.",
                may_hurt=True,
            )
            for effort, (gain, _, share) in EFFORTS.items()
        ]
        tool = world.content.items[self.obstacle().tool]
        held = [n for n, item in enumerate(self.hero.pack) if item.id == tool.id]
        barred = None if held else f"You have no {tool.name}."
        act = partial(self._use_tool, held)
        detail = "It is used up, and cannot fail."
        options.append(Option("tool", f"Use the {tool.name}", act, "", detail, barred))
        return [*options, step_back(world)]

    def _use_tool(self, held: list[int]) -> None:
        tool = remove_one(self.hero, held[0])
        self.world.emit(ItemHandled("use", self.world.content.items[tool.id].name))
        self._advance(WEIGHT)

    def _push(self, effort: str) -> None:
        world = self.world
        gain, harder, share = EFFORTS[effort]
        roll = world.check(self.hero, "force", world.domain.dc + harder)
        world.say(*(("It shifts.", "good") if roll.passed else ("It holds.", "bad")), roll)
        if not roll.passed:
            harm(world, "strain", share)
        self._advance(gain * roll.passed)

    def _advance(self, by: int) -> None:
        self.state.shifted, self.state.efforts = self.state.shifted + by, self.state.efforts + 1
        if self.state.shifted >= WEIGHT:
            win_room(self.world, loot=self.state.efforts <= PAR)
        elif self.state.efforts == PAR:
            self.world.say("The prize is lost, but the way can still be opened.", "warning")
