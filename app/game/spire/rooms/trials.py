"""Trials of the body: a run of hazards, and a thing that must be shifted."""

from functools import partial
from typing import TYPE_CHECKING

from msgspec import field

from app.game.core.dice import odds
from app.game.core.events import ItemHandled
from app.game.core.inventory import remove_one
from app.game.spire.challenge import Challenge, Option, percent, step_back
from app.game.spire.mana import cast, mana_note, would_scar
from generation.content.effects import SkillDef
from generation.content.fields import CheckKind
from generation.content.spire import Approach, HazardDef, ObstacleDef

if TYPE_CHECKING:
    from app.game.spire.climb import Climb

APPROACHES: dict[Approach, CheckKind] = {"speed": "dodge", "vigor": "endure"}
WRONG_WAY = 4
TIRING = 2
"""What each use of an attribute takes from the next, until the other one rests it."""
SLIPS_ALLOWED = 1
FOCUS = SkillDef(id="focus", name="Focus", cost=2)
_FOCUS_BONUS = 3
_HAZARD_EASE = 4

WEIGHT = 4
PAR = 3
"""The efforts after which what the obstacle guards is lost."""
EFFORTS = {"lean": (1, -6, 0.4), "heave": (2, 0, 0.7), "wrench": (4, 6, 1.0)}
"""How far each shifts it, how much harder it is, and the share of harm when it fails."""


class Gauntlet(Challenge, kw_only=True):
    """All its hazards are in sight, so the climber can plan where to tire and where to spend."""

    passed: list[bool] = field(default_factory=list)
    tired: dict[Approach, int] = field(default_factory=dict)
    focused: bool = False

    def hazards(self, climb: "Climb") -> list[HazardDef]:
        return [climb.tables.hazards[id] for id in climb.room.hazards]

    def dc(self, climb: "Climb", hazard: HazardDef, approach: Approach) -> int:
        dc = climb.domain.dc - _HAZARD_EASE + hazard.harder
        dc += WRONG_WAY * (approach != hazard.calls)
        return dc + TIRING * self.tired.get(approach, 0) - self.focused * self._focus(climb)

    def chance(self, climb: "Climb", hazard: HazardDef, approach: Approach) -> float:
        return odds(climb.hero.stat(APPROACHES[approach]), self.dc(climb, hazard, approach))

    @property
    def prize_kept(self) -> bool:
        return self.passed.count(False) <= SLIPS_ALLOWED

    def options(self, climb: "Climb") -> list[Option]:
        hazard, hero = self.hazards(climb)[len(self.passed)], climb.hero
        options = []
        for approach in APPROACHES:
            words = [approach.title()]
            words += [f"the wrong way -{WRONG_WAY}"] * (approach != hazard.calls)
            words += [f"tired -{TIRING * n}" for n in [self.tired.get(approach, 0)] if n]
            label = hazard.speed if approach == "speed" else hazard.vigor
            note = percent(self.chance(climb, hazard, approach))
            act = partial(self._attempt, climb, hazard, approach)
            options.append(Option(approach, label, act, note, f"{', '.join(words)}."))
        barred = "You are focused already." if self.focused else None
        focus = Option(
            "focus",
            "Focus",
            partial(self._concentrate, climb),
            mana_note(climb, hero, FOCUS.cost),
            f"Wit: {self._focus(climb):+} on this hazard.",
            barred or (None if hero.mana >= FOCUS.cost else f"It needs {FOCUS.cost} mana."),
            risky=would_scar(climb, hero, FOCUS.cost),
        )
        return [*options, focus, step_back(climb)]

    def _focus(self, climb: "Climb") -> int:
        return _FOCUS_BONUS + max(0, climb.hero.stat("will"))

    def _concentrate(self, climb: "Climb") -> None:
        cast(climb, climb.hero, FOCUS)
        self.focused = True

    def _attempt(self, climb: "Climb", hazard: HazardDef, approach: Approach) -> None:
        roll = climb.check(climb.hero, APPROACHES[approach], self.dc(climb, hazard, approach))
        self.passed.append(roll.passed)
        self.tired = {approach: self.tired.get(approach, 0) + hazard.tires} if hazard.tires else {}
        self.focused = False
        name = hazard.name.lower()
        if roll.passed:
            climb.say(f"You get past the {name}.", "good", roll)
        else:
            climb.say("You slip.", "bad", roll)
            climb.befall(hazard.effects * hazard.blows, name)
        if len(self.passed) == len(climb.room.hazards):
            if not self.prize_kept and climb.hero.alive:
                climb.say("The prize has dropped out of reach.", "warning")
            climb.overcome(loot=self.prize_kept)


class Strain(Challenge, kw_only=True):
    """Small efforts are safe and slow, and the prize will not wait for them."""

    shifted: int = 0
    efforts: int = 0

    def obstacle(self, climb: "Climb") -> ObstacleDef:
        return climb.tables.obstacles[climb.room.feature]

    def chance(self, climb: "Climb", effort: str) -> float:
        return odds(climb.hero.stat("force"), climb.domain.dc + EFFORTS[effort][1])

    def options(self, climb: "Climb") -> list[Option]:
        options = [
            Option(
                effort,
                f"{effort.title()}: shift it {gain}",
                partial(self._push, climb, effort),
                percent(self.chance(climb, effort)),
                f"Vigor. A failure costs about {climb.usual_harm(share)} health.",
            )
            for effort, (gain, _, share) in EFFORTS.items()
        ]
        tool = climb.content.items[self.obstacle(climb).tool]
        held = [n for n, item in enumerate(climb.hero.pack) if item.id == tool.id]
        barred = None if held else f"You have no {tool.name}."
        act = partial(self._use_tool, climb, held)
        detail = "It is used up, and cannot fail."
        options.append(Option("tool", f"Use the {tool.name}", act, "", detail, barred))
        return [*options, step_back(climb)]

    def _use_tool(self, climb: "Climb", held: list[int]) -> None:
        tool = remove_one(climb.hero, held[0])
        climb.emit(ItemHandled("use", climb.content.items[tool.id].name))
        self._advance(climb, WEIGHT)

    def _push(self, climb: "Climb", effort: str) -> None:
        gain, harder, share = EFFORTS[effort]
        roll = climb.check(climb.hero, "force", climb.domain.dc + harder)
        climb.say(*(("It shifts.", "good") if roll.passed else ("It holds.", "bad")), roll)
        if not roll.passed:
            climb.harm("strain", share)
        self._advance(climb, gain * roll.passed)

    def _advance(self, climb: "Climb", by: int) -> None:
        self.shifted, self.efforts = self.shifted + by, self.efforts + 1
        if self.shifted >= WEIGHT:
            climb.overcome(loot=self.efforts <= PAR)
        elif self.efforts == PAR:
            climb.say("The prize is lost, but the way can still be opened.", "warning")
