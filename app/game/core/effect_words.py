"""Effects in words: as a clause of a rule, and as a few figures for a narrow panel."""

from collections.abc import Callable, Sequence

from app.game.core.dice import Dice, dice
from app.game.core.stat_words import stat_name
from generation.content.effects import Effect
from generation.content.model import Content
from generation.words import a, counted

THAT_AMOUNT = "that amount"
"""Stands for the damage or healing of the moment that set a trigger off."""

EffectWords = Callable[[Content, Effect, str], str]
"""Also given the dice that the effect rolls. It returns a phrase in which `{who}` is the target."""


def _turns(effect: Effect) -> str:
    return counted(effect.turns, "turn")


def _monsters(content: Content, effect: Effect) -> str:
    name = content.monsters[effect.monster or ""].name.lower()
    return a(name) if effect.amount == 1 else counted(effect.amount, name)


def _damage(content: Content, effect: Effect, rolled: str) -> str:
    return (
        f"{{who}} {{take}} {rolled} {'as ' * rolled.endswith(THAT_AMOUNT)}{effect.element} damage"
    )


def _reduce_cooldown(content: Content, effect: Effect, rolled: str) -> str:
    skill = content.skills[effect.skill].name if effect.skill else "every skill"
    return f"{skill} is ready {'again' if effect.percent else f'{_turns(effect)} sooner'}"


EFFECT_WORDS: dict[str, EffectWords] = {
    "damage": _damage,
    "strike": lambda c, e, rolled: (
        "a free blow at {who}" + f" with {rolled} more" * (rolled != "0")
    ),
    "heal": lambda c, e, rolled: f"{{who}} {{heal}} {f'{e.percent}%' if e.percent else rolled}",
    "mana": lambda c, e, _: f"{{who}} {{regain}} {f'{e.percent}%' if e.percent else e.amount} mana",
    "status": lambda c, e, _: f"{{who}} {{is}} {c.statuses[e.status or ''].name} for {_turns(e)}",
    "cure": lambda c, e, _: "{who} {is} cured",
    "raise": lambda c, e, _: f"{{who}} {{gain}} {e.amount:+} {stat_name(e.stat or '')} for good",
    "enchant": lambda c, e, _: (
        f"gear gains {e.amount:+}"
        if e.stat or e.amount < 1
        else f"{counted(e.amount, 'enchantment')} to put where you like"
    ),
    "identify": lambda c, e, _: "the pack is identified",
    "steal": lambda c, e, _: f"{{who}} {{lose}} {e.amount} gold",
    "gold": lambda c, e, _: (
        f"{{who}} {{{'gain' if e.amount > 0 else 'lose'}}} {abs(e.amount)} gold"
    ),
    "reduce_cooldown": _reduce_cooldown,
    "cast": lambda c, e, _: f"a free {c.skills[e.skill or ''].name} on {{who}}",
    "free_action": lambda c, e, _: "{who} {act} again at once",
    "terrain": lambda c, e, _: (
        f"{c.terrain[e.terrain or ''].name.lower()} {{where}}" + f" for {_turns(e)}" * (e.turns > 1)
    ),
    "ally": lambda c, e, _: f"{_monsters(c, e)} joins you {{beside}} for {_turns(e)}",
    "swap": lambda c, e, _: "a change of places with {who}",
    "dig": lambda c, e, _: "rock turns to floor",
    "unlock": lambda c, e, _: "a lock opens, and a chest's trap is undone",
    "recharge": lambda c, e, _: f"wands charge for {_turns(e)}",
    "guardian_clock": lambda c, e, _: (
        f"the guardian stirs {counted(abs(e.amount), 'room')} "
        + ("sooner" if e.amount > 0 else "later")
    ),
    "pay_health": lambda c, e, _: f"{{who}} {{lose}} {e.percent}% health, but never the last point",
    "drain_mana": lambda c, e, _: f"{{who}} {{lose}} {e.amount} mana",
    "push": lambda c, e, _: (
        f"{{who}} {{is}} {'pushed' if e.amount > 0 else 'pulled'} {counted(abs(e.amount), 'tile')}"
    ),
    "leap": lambda c, e, _: "a leap to {who}",
    "teleport": lambda c, e, _: "{who} {is} teleported",
    "summon": lambda c, e, _: f"{_monsters(c, e)} {'appears' if e.amount == 1 else 'appear'}",
    "cloud": lambda c, e, _: f"{c.clouds[e.cloud or ''].name} {{where}} for {_turns(e)}",
    "alarm": lambda c, e, _: f"an alarm is heard within {e.amount}",
    "charge": lambda c, e, _: "a charge towards {who}",
    "prop": lambda c, e, _: f"{a(c.props[e.prop or ''].name)} is set down {{where}}",
    "rune": lambda c, e, _: "worn gear gains a rune",
    "curse": lambda c, e, _: "worn gear is cursed",
    "map": lambda c, e, _: "the floor is mapped",
    "stimulus": lambda c, e, _: f"{e.stimulus} touches the ground {{where}}",
}
"""A game that adds a kind of effect adds its line here."""


def effect_phrases(
    content: Content, effects: Sequence[Effect], power: Dice | None = None, bonus: int = 0
) -> list[str]:
    """The numbers in some effects. Those with none to give are left to the entry's own text."""
    phrases = []
    for effect in effects:
        rolled = dice(effect.dice) if effect.dice else power
        chance = f" ({effect.chance}%)" if effect.chance < 100 else ""
        if effect.kind == "damage" and rolled:
            phrases.append(f"{rolled.more(plus=bonus)} {effect.element}{chance}")
        elif effect.kind == "strike" and rolled and rolled.most:
            phrases.append(f"a blow with {rolled} more")
        elif effect.kind == "heal" and rolled and not effect.percent:
            phrases.append(f"heals {rolled.more(plus=bonus)}")
        elif effect.kind == "status" and effect.status:
            turns = counted(effect.turns, "turn")
            phrases.append(f"{content.statuses[effect.status].name} for {turns}{chance}")
        elif effect.kind == "push":
            phrases.append(
                f"{'pushes' if effect.amount > 0 else 'pulls'} {abs(effect.amount)}{chance}"
            )
        elif effect.kind == "steal":
            phrases.append("steals gold")
    return phrases
