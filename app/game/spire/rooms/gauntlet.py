"""A run of hazards, each passed by Speed or by Vigor."""

from functools import partial

from app.game.core.damage import DamageRange
from app.game.core.dice import odds
from app.game.spire.challenges import Gauntlet
from app.game.spire.harm import apply_to_climber, effects_range
from app.game.spire.mana import cast, mana_note, would_scar
from app.game.spire.option import Option, percent, step_back
from app.game.spire.rewards import win_room
from app.game.spire.rooms.base import RoomRules
from generation.content.effects import SkillDef
from generation.content.fields import CheckKind
from generation.content.spire import Approach, HazardDef

APPROACHES: dict[Approach, CheckKind] = {"speed": "dodge", "vigor": "endure"}
WRONG_WAY = 4
TIRING = 2
"""What each use of an attribute takes from the next, until the other one rests it."""
SLIPS_ALLOWED = 1
FOCUS = SkillDef(id="focus", name="Focus", cost=2)
_FOCUS_BONUS = 3
_HAZARD_EASE = 4


class GauntletRoom(RoomRules[Gauntlet]):
    """All its hazards are in sight, so the climber can plan where to tire and where to spend."""

    def hazards(self) -> list[HazardDef]:
        return [self.world.tables.hazards[id] for id in self.world.room.hazards]

    def dc(self, hazard: HazardDef, approach: Approach) -> int:
        dc = self.world.domain.dc - _HAZARD_EASE + hazard.harder
        dc += WRONG_WAY * (approach != hazard.calls)
        return (
            dc
            + TIRING * self.state.tired.get(approach, 0)
            - self.state.focused * self._focus_bonus()
        )

    def chance(self, hazard: HazardDef, approach: Approach) -> float:
        return odds(self.hero.stat(APPROACHES[approach]), self.dc(hazard, approach))

    def slip_cost(self, hazard: HazardDef) -> DamageRange:
        return effects_range(self.world, hazard.effects * hazard.blows)

    @property
    def prize_kept(self) -> bool:
        return self.state.passed.count(False) <= SLIPS_ALLOWED

    def options(self) -> list[Option]:
        world = self.world
        hazard, hero = self.hazards()[len(self.state.passed)], self.hero
        options = []
        for approach in APPROACHES:
            words = [approach.title()]
            words += [f"the wrong way -{WRONG_WAY}"] * (approach != hazard.calls)
            words += [f"tired -{TIRING * n}" for n in [self.state.tired.get(approach, 0)] if n]
            label = hazard.speed if approach == "speed" else hazard.vigor
            note = percent(self.chance(hazard, approach))
            act = partial(self._attempt, hazard, approach)
            options.append(
                Option(approach, label, act, note, f"{', '.join(words)}.", may_hurt=True)
            )
        barred = "You are focused already." if self.state.focused else None
        focus = Option(
            "focus",
            "Focus",
            self._take_focus,
            mana_note(world, hero, FOCUS.cost),
            f"Wit: {self._focus_bonus():+} on this hazard.",
            barred or (None if hero.mana >= FOCUS.cost else f"It needs {FOCUS.cost} mana."),
            risky=would_scar(world, hero, FOCUS.cost),
        )
        return [*options, focus, step_back(world)]

    def _focus_bonus(self) -> int:
        return _FOCUS_BONUS + max(0, self.hero.stat("will"))

    def _take_focus(self) -> None:
        cast(self.world, self.hero, FOCUS)
        self.state.focused = True

    def _attempt(self, hazard: HazardDef, approach: Approach) -> None:
        world = self.world
        roll = world.check(self.hero, APPROACHES[approach], self.dc(hazard, approach))
        self.state.passed.append(roll.passed)
        self.state.tired = (
            {approach: self.state.tired.get(approach, 0) + hazard.tires} if hazard.tires else {}
        )
        self.state.focused = False
        name = hazard.name.lower()
        if roll.passed:
            world.say(f"You get past the {name}.", "good", roll)
        else:
            world.say("You slip.", "bad", roll)
            apply_to_climber(world, hazard.effects * hazard.blows, name)
        if len(self.state.passed) == len(world.room.hazards):
            if not self.prize_kept and self.hero.alive:
                world.say("The prize has dropped out of reach.", "warning")
            win_room(world, loot=self.prize_kept)
