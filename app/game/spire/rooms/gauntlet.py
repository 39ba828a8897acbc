"""A run of hazards. Each has a safe line by Speed or by Vigor, a rich line, and often an answer."""

from functools import partial

from app.game.core.damage import DamageRange
from app.game.core.dice import odds
from app.game.core.triggers import fire
from app.game.spire.challenges import Gauntlet
from app.game.spire.harm import apply_to_climber, effects_range
from app.game.spire.mana import cast, mana_note, would_scar
from app.game.spire.option import Option, percent, step_back
from app.game.spire.rewards import win_room
from app.game.spire.rooms.base import RoomRules
from app.game.spire.rooms.forces import single_answer
from generation.content.effects import SkillDef
from generation.content.fields import CheckKind
from generation.content.spire import Approach
from generation.content.spire_rooms import HazardDef

APPROACHES: dict[Approach, CheckKind] = {"speed": "dodge", "vigor": "endure"}
WRONG_WAY = 4
TIRING = 2
"""What each use of an attribute takes from the next, until the other one rests it."""
SHAKEN = 2
"""What a slip takes from the next hazard."""
RICH_LINE = 4
FOCUS = SkillDef(id="focus", name="Focus", cost=2)
_SLIPS_ALLOWED = 1
_FOCUS_BONUS = 3
_HAZARD_EASE = 4


class GauntletRoom(RoomRules[Gauntlet]):
    """All its hazards are in sight, so the climber can plan where to tire and where to spend."""

    def hazards(self) -> list[HazardDef]:
        return [self.world.tables.hazards[id] for id in self.world.room.hazards]

    @property
    def hazard(self) -> HazardDef:
        return self.hazards()[len(self.state.passed)]

    @property
    def shaken(self) -> bool:
        return self.state.passed[-1:] == [False]

    def dc(self, approach: Approach, rich: bool = False) -> int:
        dc = self.world.domain.dc - _HAZARD_EASE + self.hazard.harder + RICH_LINE * rich
        dc += WRONG_WAY * (approach != self.hazard.calls) + SHAKEN * self.shaken
        dc += TIRING * self.state.tired.get(approach, 0)
        return dc - self.state.focused * self._focus_bonus()

    def chance(self, approach: Approach, rich: bool = False) -> float:
        return odds(self.hero.stat(APPROACHES[approach]), self.dc(approach, rich))

    @property
    def best_approach(self) -> Approach:
        return max(APPROACHES, key=self.chance)

    def slip_cost(self) -> DamageRange:
        return effects_range(self.world, self.hazard.effects * self.hazard.blows)

    @property
    def slips_to_spare(self) -> int:
        """Below 0, the prize is lost."""
        return max(0, _SLIPS_ALLOWED + self.hero.stat("slips")) - self.state.passed.count(False)

    def options(self) -> list[Option]:
        world, state = self.world, self.state
        detail = "No roll, and it rests you. Once a gauntlet."
        answers = single_answer(world, self.hazard.answer, state.used_answers, self._answer, detail)
        lines = [*map(self._safe_line, APPROACHES), self._rich_line()]
        return [*lines, self._focus(), *answers, step_back(world)]

    def _safe_line(self, approach: Approach) -> Option:
        hazard, words = self.hazard, [approach.title()]
        words += [f"not its best way -{WRONG_WAY}"] * (approach != hazard.calls)
        words += [f"tired -{TIRING * n}" for n in [self.state.tired.get(approach, 0)] if n]
        words += [f"shaken -{SHAKEN}"] * self.shaken
        label = hazard.speed if approach == "speed" else hazard.vigor
        act, note = partial(self._attempt, approach), percent(self.chance(approach))
        return Option(approach, label, act, note, f"{', '.join(words)}.", may_hurt=True)

    def _rich_line(self) -> Option:
        approach = self.best_approach
        detail = (
            f"{approach.title()} -{RICH_LINE}, and it tires you once more."
            " Any slip spills your gems."
        )
        act, note = partial(self._attempt, approach, True), percent(self.chance(approach, True))
        return Option("rich", "Snatch its gem", act, note, detail, may_hurt=True)

    def _focus(self) -> Option:
        world, hero = self.world, self.hero
        barred = "You are focused already." if self.state.focused else None
        return Option(
            "focus",
            "Focus",
            self._take_focus,
            mana_note(world, hero, FOCUS.cost),
            f"Wit: {self._focus_bonus():+} on this hazard.",
            barred or (None if hero.mana >= FOCUS.cost else f"It needs {FOCUS.cost} mana."),
            risky=would_scar(world, hero, FOCUS.cost),
        )

    def _focus_bonus(self) -> int:
        return _FOCUS_BONUS + max(0, self.hero.stat("will"))

    def _take_focus(self) -> None:
        cast(self.world, self.hero, FOCUS)
        self.state.focused = True

    def _answer(self, _: str, option: str) -> None:
        self.state.used_answers.append(option)
        self.state.tired = {}
        self.world.say(f"That puts paid to the {self.hazard.name.lower()}.", "good")
        self._go_on(passed=True)

    def _attempt(self, approach: Approach, rich: bool = False) -> None:
        world, state, hazard = self.world, self.state, self.hazard
        roll = world.check(self.hero, APPROACHES[approach], self.dc(approach, rich))
        tired = (state.tired.get(approach, 0) + hazard.tires if hazard.tires else 0) + rich
        state.tired, name = {approach: tired} if tired else {}, hazard.name.lower()
        if roll.passed:
            state.gems += rich
            world.say(f"You get past the {name}{', with its gem' * rich}.", "good", roll)
        else:
            world.say("You slip" + ", and spill your gems" * bool(state.gems) + ".", "bad", roll)
            state.gems = 0
            apply_to_climber(world, hazard.effects * hazard.blows, name)
        self._go_on(roll.passed)

    def _go_on(self, passed: bool) -> None:
        world, state = self.world, self.state
        state.passed.append(passed)
        state.focused = False
        if passed:
            fire(world, "pass", self.hero)
        if len(state.passed) == len(world.room.hazards):
            if self.slips_to_spare < 0 and self.hero.alive:
                world.say("The prize has dropped out of reach.", "warning")
            win_room(world, loot=self.slips_to_spare >= 0, gems=state.gems)
