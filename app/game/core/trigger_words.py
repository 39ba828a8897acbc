"""A trigger in plain words, made from its data so that they cannot drift from the rule."""

import re
from collections.abc import Sequence

from app.game.core.dice import dice
from app.game.core.effect_words import EFFECT_WORDS, THAT_AMOUNT
from app.game.core.triggers import trigger_power
from generation.content.effects import Effect
from generation.content.model import Content
from generation.content.trigger_terms import MOMENTS, TARGETS, TESTS, Term
from generation.content.triggers import Condition, Trigger, table_named_by
from generation.words import capitalised, listed

_TAG_NAMES = {"shot": "ranged"}
_ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth"}


def describe_trigger(content: Content, trigger: Trigger, level: int = 1, you: bool = True) -> str:
    """Such as `On a hit, if the foe is stunned: you heal 1d4 (once a fight).`

    Dice are given for a bearer of this `level`, who is "you" or else "it".
    """
    clauses = [describe_moment(content, trigger.when, trigger.of)]
    if trigger.if_:
        clauses.append(f"if {describe_conditions(content, trigger.if_, you)}")
    said = _outcome(content, trigger, level, you)
    limits = [f"{trigger.chance}%"] * (trigger.chance < 100)
    limits += [_every(trigger.every)] * (trigger.every > 1)
    limits += [f"once in {trigger.cooldown} turns"] * (trigger.cooldown > 1)
    limits += ["once a turn"] * (trigger.cooldown == 1)
    limits += [f"once a {trigger.once}"] * bool(trigger.once)
    text = f"{', '.join(clauses)}: {said}"
    text += f" ({', '.join(limits)})." if limits else "."
    return capitalised(text)


def describe_moment(content: Content, when: str, of: Sequence[str]) -> str:
    return _fill(content, MOMENTS[when], of)


def _every(count: int) -> str:
    return f"every {_ORDINALS[count]} time" if count in _ORDINALS else f"one time in {count}"


def describe_effects(
    content: Content, effects: Sequence[Effect], to: str = "self", where: str = ""
) -> str:
    """Effects that no trigger holds, such as a wand's or a shrine's, as one phrase."""
    return _outcome(content, Trigger(when="hit", then=tuple(effects), to=to), 1, True, where)


def _fill(content: Content, term: Term, values: Sequence[str]) -> str:
    names = " or ".join(_name(content, term, value) for value in values)
    text = re.sub(r"\{(?::([^}]*))?\}", lambda blank: names or blank[1] or "", term.words)
    return re.sub(r"\ba (?=[aeiou])", "an ", " ".join(text.split()))


def _name(content: Content, term: Term, value: str) -> str:
    if (table := table_named_by(term)) is None:
        return _TAG_NAMES.get(value, value.replace("_", " "))
    entries = content.table(table)
    name = str(entries[value].name) if value in entries else value
    return name.lower() if table == "terrain" else name


def describe_conditions(content: Content, conditions: Sequence[Condition], you: bool) -> str:
    """A subject is not repeated: "you are wet and not hidden"."""
    said, last = [], None
    for condition in conditions:
        subject = "the foe is " if condition.other else "you are " if you else "it is "
        words = _fill(content, TESTS[condition.test], [condition.value])
        has_subject = words.startswith("{is} ")
        words = words.replace("{is} ", subject * (subject != last) + "{not}")
        said.append(words.replace("{not}", "not " * condition.negated))
        last = subject if has_subject else None
    return listed(said)


def _rolled(trigger: Trigger, effect: Effect, level: int) -> str:
    if effect.dice:
        return str(dice(effect.dice))
    power = trigger_power(trigger, level)
    if not trigger.share:
        return str(power)
    share = THAT_AMOUNT if trigger.share == 100 else f"{trigger.share}% of {THAT_AMOUNT}"
    return f"{power} plus {share}" if power.most else share


def _outcome(content: Content, trigger: Trigger, level: int, you: bool, where: str = "") -> str:
    """Effects on one target share a clause, and a target that has been named is next `it`."""
    clauses: list[list[str]] = []
    named = {"other"} if any(condition.other for condition in trigger.if_) else set()
    subject = None
    for effect in trigger.then:
        target = "self" if effect.on == "self" else trigger.to
        words = EFFECT_WORDS.get(effect.kind, lambda _, e, __: f"{e.kind} on {{who}}")
        text = words(content, effect, _rolled(trigger, effect, level)) + _odds(effect)
        who = _who(trigger, target, you)
        if target in named and who != "you":
            who = "each" if who.startswith("every") else "it" if you else who
        if "{who}" in text:
            named.add(target)
        is_about_target = text.startswith("{who} ")
        if is_about_target and target == subject:
            text = text.removeprefix("{who} ")
        else:
            clauses.append([])
        subject = target if is_about_target else None
        beside = f"{where} " if where else "next to {who} "
        text = text.replace("{beside} ", "" if target == "self" else beside)
        text = text.replace("{who}", who).replace("{where}", where or _where(trigger, target, who))
        clauses[-1].append(_conjugated(text, who == "you"))
    return "; ".join(map(listed, clauses))


def _who(trigger: Trigger, target: str, you: bool) -> str:
    if target == "self":
        return "you" if you else "it"
    before, _, after = TARGETS[target].words.partition("{near}")
    is_limited = trigger.radius and "{near}" in TARGETS[target].words
    return f"{before} within {trigger.radius}{after}" if is_limited else before


def _where(trigger: Trigger, target: str, who: str) -> str:
    if trigger.radius and target in ("self", "foes", "allies", "area"):
        return f"within {trigger.radius}{' of the foe' * (target == 'area')}"
    return "underfoot" if target == "self" else f"under {who}"


def _odds(effect: Effect) -> str:
    notes = [f"{effect.chance}%"] * (effect.chance < 100)
    if effect.save:
        notes.append("half on a save" if effect.kind == "damage" else "none on a save")
    return f" ({', '.join(notes)})" if notes else ""


def _conjugated(text: str, you: bool) -> str:
    """`{take}` becomes "take" or "takes", and `{is}` "are" or "is"."""
    text = text.replace("{is}", "are" if you else "is")
    return re.sub(r"\{(\w+)\}", lambda verb: verb[1] + "s" * (not you), text)
