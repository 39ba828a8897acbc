"""A trigger in plain words, made from its data so that they cannot drift from the rule."""

import re
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from app.game.core.dice import dice
from app.game.core.stat_words import stat_name
from app.game.core.triggers import trigger_power
from generation.content.effects import Effect
from generation.content.model import Content
from generation.content.trigger_terms import MOMENTS, TARGETS, TESTS, Term
from generation.content.triggers import Condition, Trigger, table_of
from generation.words import a, counted

EffectWords = Callable[[Content, Effect, str], str]
"""Also given the dice that the effect rolls. It returns a phrase in which `{who}` is the target."""


def _turns(effect: Effect) -> str:
    return counted(effect.turns, "turn")


def _ready(content: Content, effect: Effect, rolled: str) -> str:
    skill = content.skills[effect.skill].name if effect.skill else "every skill"
    return f"{skill} is ready {'again' if effect.percent else f'{_turns(effect)} sooner'}"


EFFECT_WORDS: dict[str, EffectWords] = {
    "damage": lambda c, e, rolled: f"{{who}} {{take}} {rolled} {e.element}",
    "strike": lambda c, e, rolled: (
        "a free blow at {who}" + f" with {rolled} more" * (rolled != "0")
    ),
    "heal": lambda c, e, rolled: f"{{who}} {{heal}} {f'{e.percent}%' if e.percent else rolled}",
    "mana": lambda c, e, _: f"{{who}} {{regain}} {f'{e.percent}%' if e.percent else e.amount} mana",
    "status": lambda c, e, _: f"{{who}} {{is}} {c.statuses[e.status or ''].name} for {_turns(e)}",
    "cure": lambda c, e, _: "{who} {is} cured",
    "raise": lambda c, e, _: f"{{who}} {{gain}} {e.amount:+} {stat_name(e.stat or '')} for good",
    "enchant": lambda c, e, _: f"gear gains {e.amount:+}",
    "identify": lambda c, e, _: "the pack is identified",
    "steal": lambda c, e, _: f"{{who}} {{lose}} {e.amount} gold",
    "gold": lambda c, e, _: (
        f"{{who}} {{{'gain' if e.amount > 0 else 'lose'}}} {abs(e.amount)} gold"
    ),
    "ready": _ready,
    "push": lambda c, e, _: (
        f"{{who}} {{is}} {'pushed' if e.amount > 0 else 'pulled'} {abs(e.amount)}"
    ),
    "leap": lambda c, e, _: "a leap to {who}",
    "teleport": lambda c, e, _: "{who} {is} teleported",
    "summon": lambda c, e, _: f"{_monsters(c, e)} {'appears' if e.amount == 1 else 'appear'}",
    "cloud": lambda c, e, _: f"{c.clouds[e.cloud or ''].name} {{where}} for {_turns(e)}",
    "alarm": lambda c, e, _: "an alarm sounds",
    "map": lambda c, e, _: "the floor is mapped",
    "stimulus": lambda c, e, _: f"{e.stimulus} touches the ground {{where}}",
}
"""A game that adds a kind of effect adds its line here."""


def describe_trigger(content: Content, trigger: Trigger, level: int = 1, you: bool = True) -> str:
    """Such as `On a hit, if the foe is stunned: you heal 1d4 (once a fight).`

    Dice are given for a bearer of this `level`, who is "you" or else "it".
    """
    moment = MOMENTS[trigger.when]
    clauses = [_fill(content, moment, trigger.of)]
    if trigger.if_:
        clauses.append(f"if {' and '.join(_condition(content, c, you) for c in trigger.if_)}")
    said, last = [], None
    for effect in trigger.then:
        target = "self" if effect.on == "self" else trigger.to
        said.append(_effect(content, trigger, effect, target, level, you, again=target == last))
        last = target
    limits = [f"{trigger.chance}%"] * (trigger.chance < 100)
    limits += [f"one time in every {trigger.every}"] * (trigger.every > 1)
    limits += [f"once in {trigger.cooldown} turns"] * (trigger.cooldown > 1)
    limits += ["once a turn"] * (trigger.cooldown == 1)
    limits += [f"once a {trigger.once}"] * bool(trigger.once)
    text = f"{', '.join(clauses)}: {', '.join(said)}"
    text += f" ({', '.join(limits)})." if limits else "."
    return text[0].upper() + text[1:]


def _fill(content: Content, term: Term, values: Sequence[str]) -> str:
    names = " or ".join(_name(content, term, value) for value in values)
    text = re.sub(r"\{(?::([^}]*))?\}", lambda blank: names or blank[1] or "", term.words)
    return re.sub(r"\ba (?=[aeiou])", "an ", " ".join(text.split()))


def _name(content: Content, term: Term, value: str) -> str:
    if (table := table_of(term)) is None:
        return value.replace("_", " ")
    entries: Any = reduce(getattr, table.split("."), content)
    name = str(entries[value].name) if value in entries else value
    return name.lower() if table == "terrain" else name


def _condition(content: Content, condition: Condition, you: bool) -> str:
    subject = "the foe is" if condition.other else "you are" if you else "it is"
    negation = "not " * condition.negated
    words = _fill(content, TESTS[condition.test], [condition.value])
    return words.replace("{is} ", f"{subject} {negation}").replace("{not}", negation)


def _monsters(content: Content, effect: Effect) -> str:
    name = content.monsters[effect.monster or ""].name.lower()
    return a(name) if effect.amount == 1 else counted(effect.amount, name)


def _rolled(trigger: Trigger, effect: Effect, level: int) -> str:
    if effect.dice:
        return str(dice(effect.dice))
    power = trigger_power(trigger, level)
    if not trigger.share:
        return str(power)
    share = "as much" if trigger.share == 100 else f"{trigger.share}% as much"
    return f"{power} and {share}" if power.most else share


def _effect(
    content: Content,
    trigger: Trigger,
    effect: Effect,
    target: str,
    level: int,
    you: bool,
    again: bool,
) -> str:
    """`again` says that the phrase before this one had the same target."""
    words = EFFECT_WORDS.get(effect.kind, lambda *_: f"{effect.kind} on {{who}}")
    text = words(content, effect, _rolled(trigger, effect, level))
    near = f" within {trigger.radius}" if trigger.radius else ""
    who = TARGETS[target].words if near else TARGETS[target].words.split("{near}")[0]
    who = who.replace("{near}", near) or ("you" if you else "it")
    if target in ("foes", "allies", "self"):
        where = near.strip() or "underfoot"
    else:
        where = f"{near.strip()} of the foe" if near and target == "area" else f"at {who}"
    text = text.replace("{who} ", "", again and text.startswith("{who} "))
    text = text.replace("{who}", who).replace("{where}", where)
    text = text.replace("{is}", "are" if who == "you" else "is")
    text = re.sub(r"\{(\w+)\}", lambda verb: verb[1] + "s" * (who != "you"), text)
    text += f" ({effect.chance}%)" * (effect.chance < 100)
    return text + (" (save for half)" if effect.kind == "damage" else " (or saves)") * bool(
        effect.save
    )
