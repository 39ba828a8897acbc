"""An obstacle that must be shifted by Vigor, a tool or a spell. Shifting it further pays more."""

from functools import partial

from app.game.core.dice import odds
from app.game.core.events import ItemHandled
from app.game.core.inventory import remove_one
from app.game.core.triggers import fire
from app.game.spire.challenges import StrengthTrial
from app.game.spire.harm import harm, harm_range
from app.game.spire.option import Option, percent, step_back
from app.game.spire.rewards import GEMS_FOR_A_RELIC, win_room
from app.game.spire.rooms.base import RoomRules
from app.game.spire.rooms.forces import single_answer
from generation.content.spire_rooms import ObstacleDef

WEIGHT = 4
"""How far the obstacle must be shifted to get by."""
DEEP = 7
"""How far it must be shifted to reach the gems behind it."""
EFFORTS = {"lean": (1, -6, 0.4), "heave": (2, 0, 0.7), "wrench": (4, 6, 1.0)}
"""How far each shifts it, how much harder it is, and the share of harm when it fails."""
WINDED = 2
"""What a heave or a wrench takes from the next effort."""
_PAR = 3
_BY_FORCE = 2


class StrengthRoom(RoomRules[StrengthTrial]):
    """Small efforts are safe and slow, and the prize will not wait for them."""

    def obstacle(self) -> ObstacleDef:
        return self.world.tables.obstacles[self.world.room.feature]

    @property
    def par(self) -> int:
        """The efforts after which what the obstacle guards is lost."""
        return max(1, _PAR + self.hero.stat("efforts"))

    @property
    def is_open(self) -> bool:
        """Whether the climber could go through, and is weighing the gems against the prize."""
        return self.state.shifted >= WEIGHT

    def dc(self, effort: str) -> int:
        return self.world.domain.dc + EFFORTS[effort][1] + WINDED * self.state.winded

    def chance(self, effort: str) -> float:
        return odds(self.hero.stat("force"), self.dc(effort))

    def options(self) -> list[Option]:
        world, detail = self.world, f"No roll: shift it {_BY_FORCE}. Once a trial."
        answers = single_answer(
            world, self.obstacle().answer, self.state.used_answers, self._answer, detail
        )
        options = [*map(self._effort, EFFORTS), self._tool(), *answers]
        if self.is_open:
            through = partial(win_room, world)
            options.append(Option("through", "Take the prize and go", through, role="back"))
        return options if self.is_open else [*options, step_back(world)]

    def _effort(self, effort: str) -> Option:
        gain, _, share = EFFORTS[effort]
        detail = "Vigor" + f", winded -{WINDED}" * self.state.winded
        detail += f". A failure costs {harm_range(self.world, share)} health"
        detail += ", and the prize." if self.is_open else "."
        detail += f" The next effort is at -{WINDED}." * (gain > 1)
        act, note = partial(self._push, effort), percent(self.chance(effort))
        return Option(
            effort, f"{effort.title()}: shift it {gain}", act, note, detail, may_hurt=True
        )

    def _tool(self) -> Option:
        tool = self.world.content.items[self.obstacle().tool]
        held = [n for n, item in enumerate(self.hero.pack) if item.id == tool.id]
        barred = None if held else f"You have no {tool.name}."
        detail = f"It is used up. No roll: shift it {WEIGHT}."
        act = partial(self._use_tool, held)
        return Option("tool", f"Use the {tool.name}", act, "", detail, barred)

    def _use_tool(self, held: list[int]) -> None:
        tool = remove_one(self.hero, held[0])
        self.world.emit(ItemHandled("use", self.world.content.items[tool.id].name))
        self._advance(WEIGHT)

    def _answer(self, _: str, option: str) -> None:
        self.state.used_answers.append(option)
        self.world.say("It shifts.", "good")
        self._advance(_BY_FORCE)

    def _push(self, effort: str) -> None:
        world = self.world
        gain, _, share = EFFORTS[effort]
        roll = world.check(self.hero, "force", self.dc(effort))
        world.say(*(("It shifts.", "good") if roll.passed else ("It holds.", "bad")), roll)
        if not roll.passed:
            harm(world, "strain", share)
        if self.is_open and not roll.passed:
            world.say("It drops back on the prize, and you roll clear.", "warning")
            win_room(world, loot=False)
        else:
            self._advance(gain * roll.passed, winded=gain > 1)

    def _advance(self, by: int, winded: bool = False) -> None:
        state = self.state
        state.shifted, state.efforts, state.winded = state.shifted + by, state.efforts + 1, winded
        in_time = state.efforts <= self.par
        if by:
            fire(self.world, "shift", self.hero)
        if state.shifted >= DEEP or (self.is_open and state.efforts >= self.par):
            gems = GEMS_FOR_A_RELIC * (in_time and state.shifted >= DEEP)
            win_room(self.world, loot=in_time, gems=gems)
        elif state.efforts == self.par:
            self.world.say("The prize is lost, but the way can still be opened.", "warning")
