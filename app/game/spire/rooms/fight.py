"""A fight in turns. Every foe shows its next move before the climber chooses."""

from functools import partial
from typing import TYPE_CHECKING

from app.game.core.combat import arms, attack, hit_chance
from app.game.core.commands import Refusal
from app.game.core.conditions import afflict, end_turn
from app.game.core.damage import restore_mana
from app.game.core.describe import sentence, skill_figures
from app.game.core.dice import odds
from app.game.core.referee import Casting
from app.game.core.skills import active_skills, hindrance, unleash
from app.game.core.stats import refresh
from app.game.spire.challenge import Challenge, Option, percent
from app.game.spire.mana import cast, mana_note, would_scar
from app.game.spire.rooms import foes as minds
from app.game.spire.rooms.foes import MOST_FOES, Foe
from generation.content.effects import Effect, SkillDef
from generation.content.spire import HazardDef
from generation.words import a

if TYPE_CHECKING:
    from app.game.spire.climb import Climb

HAZARD_ROUNDS = 3
_OUTPACE_HARDER = 2
_RETREAT_EASIER = 2


class Fight(Challenge, kw_only=True):
    foes: list[Foe]
    aimed: int = 1
    round: int = 1

    @classmethod
    def begin(cls, climb: "Climb") -> "Fight":
        fight = cls(foes=minds.muster(climb))
        fight.aimed = fight.foes[0].id
        for foe in fight.foes:
            minds.plan(climb, foe, fight.foes)
        return fight

    @property
    def living(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.alive]

    @property
    def target(self) -> Foe:
        living = self.living or self.foes
        return next((foe for foe in living if foe.id == self.aimed), living[0])

    def aim(self, foe_id: int) -> None:
        if all(foe.id != foe_id for foe in self.living):
            raise Refusal("There is no such foe.")
        self.aimed = foe_id

    def hazard(self, climb: "Climb") -> HazardDef | None:
        """The ground of an orange arena is a third fighter."""
        return next((climb.tables.hazards[id] for id in climb.room.hazards), None)

    @property
    def hazard_in(self) -> int:
        return -self.round % HAZARD_ROUNDS

    def outpacing(self, climb: "Climb") -> int | None:
        """In a yellow arena, the Speed check that costs the foes their round."""
        return climb.domain.dc + _OUTPACE_HARDER if climb.room.colour == "yellow" else None

    def options(self, climb: "Climb") -> list[Option]:
        hero, target = climb.hero, self.target
        weapon = arms(climb.content, hero)
        note = f"{weapon.damage} {percent(hit_chance(weapon, target))}"
        strike, guard = partial(self._strike, climb), partial(self._guard, climb)
        guarding = "Take a quarter damage, regain mana, and strike harder next turn."
        escape = odds(hero.stat("dodge"), climb.domain.dc - _RETREAT_EASIER)
        fleeing = "You get away either way, but on a failure they act first. They will heal."
        retreat = partial(self._retreat, climb)
        return [
            Option("strike", "Strike", strike, note, f"At the {target.name}."),
            Option("guard", "Guard", guard, detail=guarding),
            *(self._spell(climb, spell) for spell in active_skills(climb.content, hero)),
            Option("retreat", "Retreat", retreat, percent(escape), fleeing, role="yield"),
        ]

    def _spell(self, climb: "Climb", spell: SkillDef) -> Option:
        hero = climb.hero
        wait = hero.cooldowns.get(spell.id)
        blows = sum(effect.kind == "strike" for effect in spell.effects)
        words = [("a blow", "two blows")[blows > 1]] if blows else []
        words += [f"regain {e.percent}% health" for e in spell.effects if e.percent]
        words += [w for w in skill_figures(climb.content, hero, spell) if not w.endswith(" mana")]
        words[:1] = [f"all foes: {word}" if spell.shape == "burst" else word for word in words[:1]]
        return Option(
            f"cast:{spell.id}",
            spell.name,
            partial(self._cast, climb, spell),
            f"in {wait}" if wait else mana_note(climb, hero, spell.cost),
            sentence(words),
            hindrance(hero, spell),
            risky=would_scar(climb, hero, spell.cost),
        )

    def _strike(self, climb: "Climb") -> None:
        attack(climb, climb.hero, self.target)
        self.answer(climb)

    def _guard(self, climb: "Climb") -> None:
        hero, told = climb.hero, len(climb.events)
        afflict(climb, hero, climb.tuning.guarding, 1)
        afflict(climb, hero, climb.tuning.poised, 2)
        restore_mana(climb, hero, 1 + hero.level // 4)
        del climb.events[told:]  # One line will do for all three.
        climb.say("You guard.")
        self.answer(climb)

    def _cast(self, climb: "Climb", spell: SkillDef) -> None:
        hero = climb.hero
        cast(climb, hero, spell)
        if spell.shape == "self" or spell.affects == "allies":
            unleash(climb, hero, spell, [hero])
        else:
            unleash(climb, hero, spell, [self.target] if spell.shape == "bolt" else self.living)
        self.answer(climb)

    def _retreat(self, climb: "Climb") -> None:
        roll = climb.check(climb.hero, "dodge", climb.domain.dc - _RETREAT_EASIER)
        climb.say("You slip away." if roll.passed else "They catch you at the door.", "plain", roll)
        if not roll.passed:
            self._foes_act(climb)
        if climb.hero.alive:
            _catch_breath(climb)
            del climb.here.waiting[climb.here.room]
            if (
                climb.room.type == "encounter"
            ):  # Its choice has been made, and is not offered again.
                climb.engage(Fight.begin(climb))
            climb.withdraw()

    def answer(self, climb: "Climb") -> None:
        """The rest of the round, once the climber has acted."""
        hero = climb.hero
        if not self._won(climb):
            dc = self.outpacing(climb)
            if dc and (roll := climb.check(hero, "dodge", dc)).passed:
                climb.say("You are too quick for them.", "good", roll)
            else:
                self._foes_act(climb)
            self._ground_acts(climb)
            for actor in (*self.living, hero):
                end_turn(climb, actor)
        if hero.alive and self._won(climb):
            _catch_breath(climb)
            if stolen := sum(foe.gold for foe in self.foes):
                hero.gold += stolen
                climb.say(f"You get your stolen {stolen} gold back.")
            climb.overcome()
        elif hero.alive:
            self.round += 1
            for foe in self.living:
                minds.plan(climb, foe, self.living)
            if hero.has("helpless"):
                self.answer(climb)

    def _won(self, climb: "Climb") -> bool:
        """What a Guardian has summoned goes with it."""
        return not (self.foes[0].alive if climb.room.rank == "guardian" else self.living)

    def _foes_act(self, climb: "Climb") -> None:
        for foe in self.living:
            if foe.alive and climb.hero.alive:
                minds.act(climb, foe, self.living)

    def _ground_acts(self, climb: "Climb") -> None:
        hazard = self.hazard(climb)
        if hazard and not self.hazard_in and climb.hero.alive:
            roll = climb.check(climb.hero, "dodge", climb.domain.dc)
            if roll.passed:
                climb.say(f"You evade the {hazard.name.lower()}.", "good", roll)
            else:
                climb.befall(hazard.effects, hazard.name.lower())


def _catch_breath(climb: "Climb") -> None:
    """No condition and no cooldown outlasts a fight."""
    climb.hero.statuses, climb.hero.cooldowns = [], {}
    refresh(climb, climb.hero)


def summon(climb: "Climb", effect: Effect, casting: Casting) -> None:
    fight = climb.fight
    if fight and effect.monster:
        for _ in range(min(effect.amount, MOST_FOES - len(fight.living))):
            fight.foes.append(minds.raise_foe(climb, effect.monster, len(fight.foes) + 1))
            climb.say(f"{a(fight.foes[-1].name).capitalize()} joins the fight.", "warning")
