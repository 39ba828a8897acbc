"""A fight in turns. Every foe shows its next move before the climber chooses."""

from functools import partial

from app.game.core.combat import attack, attack_stats, hit_chance
from app.game.core.commands import Refusal
from app.game.core.conditions import add_status, end_turn
from app.game.core.context import EffectContext
from app.game.core.damage import restore_mana
from app.game.core.describe import sentence, skill_figures
from app.game.core.dice import odds
from app.game.core.skills import active_skills, apply_skill, why_unusable
from app.game.core.stats import refresh
from app.game.core.triggers import begin_fight, end_fight, fire
from app.game.spire.challenges import Fight
from app.game.spire.harm import apply_to_climber
from app.game.spire.lore import known_weaknesses
from app.game.spire.mana import cast, mana_note, would_scar
from app.game.spire.option import Option, percent
from app.game.spire.rewards import win_room
from app.game.spire.rooms.base import RoomRules
from app.game.spire.rooms.foes import MOST_FOES, choose_intent, make_foe, make_foes, take_turn
from app.game.spire.world import SpireWorld
from generation.content.effects import Effect, SkillDef
from generation.content.spire_rooms import HazardDef
from generation.words import a

HAZARD_ROUNDS = 3
_OUTPACE_HARDER = 2
_RETREAT_EASIER = 2
_MOST_ROUNDS_HELPLESS = 100


def new_fight(world: SpireWorld) -> Fight:
    foes = make_foes(world)
    for foe in foes:
        choose_intent(world, foe, foes)
    return Fight(foes=foes, aimed=foes[0].id, begun=False)


def is_aimed_at_foes(spell: SkillDef) -> bool:
    return spell.shape != "self" and spell.affects != "allies"


class FightRoom(RoomRules[Fight]):
    def begin(self) -> None:
        self.state.begun = True
        for actor in (*self.state.living, self.hero):
            begin_fight(self.world, actor)
        self._end_round(opening=True)

    def spells(self) -> list[SkillDef]:
        return [*active_skills(self.world.content, self.hero), *known_weaknesses(self.world)]

    def aim(self, foe_id: int) -> None:
        if all(foe.id != foe_id for foe in self.state.living):
            raise Refusal("There is no such foe.")
        self.state.aimed = foe_id

    @property
    def hazard(self) -> HazardDef | None:
        """An orange arena has one, which strikes every few rounds."""
        return next((self.world.tables.hazards[id] for id in self.world.room.hazards), None)

    @property
    def hazard_in(self) -> int:
        return -self.state.round % HAZARD_ROUNDS

    @property
    def outpace_dc(self) -> int | None:
        """In a yellow arena, the Speed check that costs the foes their round."""
        return (
            self.world.domain.dc + _OUTPACE_HARDER if self.world.room.colour == "yellow" else None
        )

    def options(self) -> list[Option]:
        world, hero, target = self.world, self.hero, self.state.target
        weapon = attack_stats(world.content, hero)
        note = f"{weapon.damage} {percent(hit_chance(weapon, target))}"
        guarding = "Take a quarter damage, regain mana, and strike harder next turn."
        escape = odds(hero.stat("dodge"), world.domain.dc - _RETREAT_EASIER)
        fleeing = "You get away either way, but on a failure they act first. They will heal."
        fleeing += " It counts as a room cleared." * self._retreat_takes_time
        options = [
            Option("strike", "Strike", self._strike, note, f"At the {target.name}."),
            Option("guard", "Guard", self._guard, detail=guarding),
            *(self._spell(spell) for spell in self.spells()),
            Option("retreat", "Retreat", self._retreat, percent(escape), fleeing, role="yield"),
        ]
        return [option._replace(may_hurt=True) for option in options]

    def _spell(self, spell: SkillDef) -> Option:
        world, hero = self.world, self.hero
        wait = hero.cooldowns.get(spell.id)
        blows = sum(effect.kind == "strike" for effect in spell.effects)
        words = [("a blow", "two blows")[blows > 1]] if blows else []
        words += [f"regain {e.percent}% health" for e in spell.effects if e.percent]
        words += [w for w in skill_figures(world.content, hero, spell) if not w.endswith(" mana")]
        words[:1] = [f"all foes: {word}" if spell.shape == "burst" else word for word in words[:1]]
        note, barred = mana_note(world, hero, spell.cost), why_unusable(hero, spell)
        if spell.id not in hero.skills:
            words = [spell.text.removesuffix(".")]
            note, barred = ("used", "It works only once.") if wait else ("lore", None)
        elif wait:
            note = f"in {wait}"
        return Option(
            f"cast:{spell.id}",
            spell.name,
            partial(self._cast, spell),
            note,
            sentence(words),
            barred,
            risky=would_scar(world, hero, spell.cost),
        )

    def _strike(self) -> None:
        attack(self.world, self.hero, self.state.target)
        self.finish_round("strike")

    def _guard(self) -> None:
        world = self.world
        hero, told = self.hero, len(world.events)
        add_status(world, hero, world.tuning.guarding, 1)
        add_status(world, hero, world.tuning.poised, 2)
        restore_mana(world, hero, 1 + hero.level // 4)
        del world.events[told:]  # One line will do for all three.
        world.say("You guard.")
        self.finish_round("guard")

    def _cast(self, spell: SkillDef) -> None:
        world, hero = self.world, self.hero
        cast(world, hero, spell)
        foes = [self.state.target] if spell.shape == "bolt" else self.state.living
        apply_skill(world, hero, spell, foes if is_aimed_at_foes(spell) else [hero])
        self.finish_round(f"cast:{spell.id}")

    @property
    def _retreat_takes_time(self) -> bool:
        """Or the same foe could be killed again and again, for whatever a kill gives."""
        return len(self.state.living) < len(self.state.foes)

    def _retreat(self) -> None:
        world = self.world
        world.here.time += self._retreat_takes_time
        roll = world.check(self.hero, "dodge", world.domain.dc - _RETREAT_EASIER)
        world.say("You slip away." if roll.passed else "They catch you at the door.", "plain", roll)
        if not roll.passed:
            self._foes_act()
        if self.hero.alive:
            _clear_conditions(world)
            del world.here.waiting[world.here.room]
            if world.room.type == "encounter":
                # Its choice has been made, and is not offered again.
                world.start(new_fight(world))
            world.step_back()

    def finish_round(self, move: str) -> None:
        """Play the rest of the round, and any more for which the climber is helpless."""
        self._fire_move(move)
        for _ in range(_MOST_ROUNDS_HELPLESS):
            self._play_round()
            if not (self.world.fight and self.hero.alive and self.hero.has("helpless")):
                return

    def _fire_move(self, move: str) -> None:
        world, fight = self.world, self.state
        tags = fight.tags_of(move)
        fight.last_moves = [*fight.last_moves[-1:], move]
        fire(world, "move", self.hero, fight.target, tags)
        for foe in fight.living:
            fire(world, "move", foe, self.hero, tags)

    def _play_round(self) -> None:
        world, hero = self.world, self.hero
        if not self._won():
            dc = self.outpace_dc
            if dc and (roll := world.check(hero, "dodge", dc)).passed:
                world.say("You are too quick for them.", "good", roll)
            else:
                self._foes_act()
            self._hazard_acts()
            for actor in (*self.state.living, hero):
                end_turn(world, actor)
        self._end_round()

    def _end_round(self, opening: bool = False) -> None:
        world, hero = self.world, self.hero
        if hero.alive and self._won():
            _clear_conditions(world)
            if stolen := sum(foe.gold for foe in self.state.foes):
                hero.gold += stolen
                world.say(f"You get your stolen {stolen} gold back.")
            win_room(world)
        elif hero.alive:
            self.state.round += not opening
            for foe in self.state.living:
                choose_intent(world, foe, self.state.living)

    def _won(self) -> bool:
        """What a Guardian has summoned goes with it."""
        return not (
            self.state.foes[0].alive if self.world.room.rank == "guardian" else self.state.living
        )

    def _foes_act(self) -> None:
        for foe in self.state.living:
            if foe.alive and self.hero.alive and not (foe.arriving or self._won()):
                take_turn(self.world, foe, self.state.living)

    def _hazard_acts(self) -> None:
        world, hazard = self.world, self.hazard
        if hazard and not self.hazard_in and self.hero.alive:
            roll = world.check(self.hero, "dodge", world.domain.dc)
            if roll.passed:
                world.say(f"You evade the {hazard.name.lower()}.", "good", roll)
            else:
                apply_to_climber(world, hazard.effects, hazard.name.lower())


def _clear_conditions(world: SpireWorld) -> None:
    """No condition and no cooldown outlasts a fight."""
    world.hero.statuses, world.hero.cooldowns = [], {}
    refresh(world, world.hero)
    end_fight(world, world.hero)


def summon(world: SpireWorld, effect: Effect, casting: EffectContext) -> None:
    fight = world.fight
    if fight and effect.monster:
        for _ in range(min(effect.amount, MOST_FOES - len(fight.living))):
            fight.foes.append(make_foe(world, effect.monster, len(fight.foes) + 1))
            fight.foes[-1].arriving = True
            world.say(f"{a(fight.foes[-1].name).capitalize()} joins the fight.", "warning")
