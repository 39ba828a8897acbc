"""The moments, tests and targets that a trigger may name, each with the words that describe it.

A game adds its own with a line here. docs/development.md says what else each needs.
"""

from typing import NamedTuple, get_args

from generation.content.fields import CheckKind, Element


class Term(NamedTuple):
    words: str
    """`{}` stands for the trigger's `of`, or the test's value. `{:x}` is `x` if there is none."""
    takes: str | tuple[str, ...] = ()
    """What that may be: "number", "word" for any word, the name of a table, or one of a list."""
    solitary: bool = False
    """Whether it is a moment with no other party."""


ELEMENTS: tuple[str, ...] = get_args(Element)
_BLOWS = ("melee", "shot", *ELEMENTS)
_MOVES = ("strike", "guard", "cast", "repeat_a_move", "vary_three_moves")
_DOORS = ("red", "orange", "yellow", "green", "blue", "indigo", "violet", "white")

MOMENTS: dict[str, Term] = {
    # In every game.
    "attack": Term("before each {} attack", _BLOWS),
    "hit": Term("on a {} hit", (*_BLOWS, "critical", "sneak")),
    "miss": Term("on a {} miss", _BLOWS),
    "struck": Term("on taking a {} hit", (*_BLOWS, "critical", "sneak")),
    "dodge": Term("when a foe's {} attack misses", _BLOWS),
    "damage": Term("on dealing {} damage", ELEMENTS),
    "hurt": Term("on taking {} damage", ELEMENTS),
    "kill": Term("on a {} kill", ELEMENTS),
    "dying": Term("in place of dying"),
    "death": Term("on dying"),
    "foe_death": Term("when a foe dies"),
    "ally_death": Term("when an ally dies"),
    "heal": Term("on being healed", solitary=True),
    "overheal": Term("on being healed past full health", solitary=True),
    "status": Term("on becoming {:subject to a condition}", "statuses"),
    "status_end": Term("on ceasing to be {:subject to a condition}", "statuses", solitary=True),
    "inflict": Term("on leaving a foe {:with a condition}", "statuses"),
    "save": Term("on passing a {} saving throw", get_args(CheckKind)),
    "skill": Term("after {:any skill}", "skills"),
    "skill_hit": Term("when {:a skill} hits a foe", "skills"),
    "use": Term("on using a {:potion or scroll}", ("potion", "scroll"), solitary=True),
    "turn": Term("each turn", solitary=True),
    "level": Term("on gaining a level", solitary=True),
    "fight_start": Term("when a fight begins"),
    "fight_end": Term("when a fight ends", solitary=True),
    "floor": Term("on reaching a new floor", solitary=True),
    # On a map.
    "step": Term("on a step", solitary=True),
    "wait": Term("on waiting a turn", solitary=True),
    "approach": Term("when a foe steps up"),
    "retreat": Term("when a foe steps away"),
    "evade": Term("when a marked attack misses"),
    "shove": Term("on moving a foe"),
    "slam": Term("on slamming a foe into something"),
    "collide": Term("when one foe is shoved into another"),
    "crash": Term("on charging into something that breaks", solitary=True),
    # In the Spire.
    "move": Term("when you {:move}", _MOVES),
    "interrupt": Term("on breaking a foe's move with a stun"),
    "cleared": Term("on clearing a {} room", (*_DOORS, "peaceful"), solitary=True),
    "solve": Term("on solving a puzzle", solitary=True),
    "pass": Term("on passing a hazard", solitary=True),
    "shift": Term("on shifting an obstacle", solitary=True),
    "stir": Term("when your delay strengthens the guardian", solitary=True),
    "scar": Term("on taking a mana scar"),
    # In the Realm.
}

TESTS: dict[str, Term] = {
    # `{is}` is "you are", "it is" or "the foe is", with any "not". `{not}` is the "not" alone.
    "below": Term("{is} below {}% health", "number"),
    "mana_below": Term("{is} below {}% mana", "number"),
    "unhurt": Term("{is} unhurt"),
    "has": Term("{is} {}", "statuses"),
    "slain": Term("{is} slain"),
    "ailing": Term("{is} suffering from a condition"),
    "helpless": Term("{is} helpless"),
    "unaware": Term("{is} unaware"),
    "boss": Term("{is} a boss"),
    "weak_to": Term("{is} weak to {}", ELEMENTS),
    "facing": Term("{is} facing {} foes or more", "number"),
    "threatened": Term("{is} in sight of a waking foe"),
    "alone": Term("{is} alone"),
    "wearing": Term("{is} using a {}", ("weapon", "bow", "shield", "helm")),
    # On a map.
    "in": Term("{is} in {}", "terrain"),
    "in_cloud": Term("{is} in {}", "clouds"),
    "wet": Term("{is} in water"),
    "in_cover": Term("{is} in cover or in the dark"),
    "by_wall": Term("{is} next to a wall"),
    "beside": Term("{is} next to {} or more foes", "number"),
    "adjacent": Term("{is} at close quarters"),
    "near": Term("{is} near a {}", "props"),
    "apart": Term("{is} {} or more tiles away", "number"),
    # In the Spire.
    "door": Term("{is} behind a {} door", _DOORS),
    "same_door": Term("its door is {not}the colour of the last room cleared"),
    "guardian_room": Term("{is} in the guardian's hall"),
    "no_free_rooms": Term("{is} out of free rooms"),
    "winding_up": Term("{is} using a wound-up move"),
    "rich": Term("{is} carrying {} gold", "number"),
    # In the Realm.
}

TARGETS: dict[str, Term] = {
    # `{near}` is " within 2" if the trigger has a radius.
    "other": Term("the foe"),
    "self": Term(""),
    "foes": Term("every foe{near}"),
    "allies": Term("every ally{near}"),
    "foes_near_other": Term("every other foe{near} of it"),
    "nearest_to_other": Term("another foe{near} of it"),
    "nearest": Term("the nearest foe{near}"),
    "next_nearest": Term("another foe{near}"),
    "area": Term("everyone{near} of the foe"),
    "behind": Term("the foe behind it"),
}
