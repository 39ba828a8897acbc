"""The log's words for what happens on a grid."""

from app.game.core.narration import Line, about, narrate, says, tell
from app.game.grid import events as e
from generation.words import a

__all__ = ["narrate"]

_NOTES = {
    "searched": Line("You search, and find nothing.", "dim"),
    "hollow": Line("The floor rings hollow, a step or so away.", "warning"),
    "draught": Line("You feel a draught. A wall nearby is hollow.", "warning"),
    "edged": Line("You edge round the danger.", "dim"),
    "stumbled": Line("You stumble.", "warning"),
    "struggled": Line("You struggle, held fast.", "warning"),
    "chest": Line("You open the chest."),
    "refreshed": Line("You feel made new.", "good"),
    "wanderer": Line("Far off, something has heard you lingering.", "warning"),
    "mapped": Line("The whole floor takes shape in your mind.", "good"),
    "alarm": Line("The noise rolls away down the halls.", "warning"),
    "unlocked": Line("The chest clicks. Nothing guards it now.", "good"),
    "jammed": Line("The lid is jammed now. Only a lockpick or a wand will open it.", "warning"),
    "crumbled": Line("What you did not choose falls to dust."),
    "boom": Line("A dull boom shakes dust from the roof.", "warning"),
}
_TRIES = {
    "pick": ("You pick the lock.", "The lock holds.", " Your pick snaps."),
    "force": ("The lid splinters.", "The lid holds, loudly.", " Glass breaks inside."),
    "disarm": ("You disarm the trap.", "You fail to disarm the trap.", ""),
}
_SHIFTS = {
    "pushed": ("are thrown back", "is thrown back"),
    "pulled": ("are dragged in", "is dragged in"),
    "crashed": ("crash through", "crashes through"),
    "slammed": ("slam into", "slams into"),
    "teleported": ("are suddenly elsewhere", "vanishes"),
    "summoned": ("appear", "appears"),
    "followed": ("follow", "follows you"),
    "swapped": ("trade places", "trades places with you"),
    "faded": ("fade away", "fades away"),
    "scrambled": ("scramble clear of the drop", "scrambles clear of the drop"),
}
_TERRAIN_CHANGES = {
    "dug": "The {} runs away like sand.",
    "laid": "The floor turns to {}.",
    "gone": "The {} is gone.",
    "wire": "Stone grinds, and the ground changes.",
}
_ROUSINGS = {"wakes": "wakes", "notices": "sees you", "springs": "springs from hiding"}


@tell.register
def _(event: e.Noted) -> Line:
    return _NOTES[event.what]


@tell.register
def _(event: e.LockMet) -> Line | None:
    return None if event.options else Line("The door is locked. Its key is on this floor.")


@tell.register
def _(event: e.DoorMoved) -> Line | None:
    if event.who is None:
        return Line(
            "The door grinds open." if event.seen else "A door grinds open somewhere.", "good"
        )
    if not event.seen:
        return None
    verb = {"opened": "open", "closed": "close"}.get(event.how, "unlock")
    return Line(f"{says(event.who, verb)} the door.", "dim" if event.who.hero else "warning")


@tell.register
def _(event: e.Tried) -> Line:
    passed, failed, broke = _TRIES[event.what]
    text = (passed if event.roll.passed else failed) + broke * event.broke
    return Line(text, "good" if event.roll.passed else "plain", event.roll)


@tell.register
def _(event: e.Found) -> Line:
    return Line(f"You find {a(event.what)}.", "warning", event.roll)


@tell.register
def _(event: e.KeyTaken) -> Line:
    return Line(f"You take the {event.lock} key.", "good")


@tell.register
def _(event: e.Read) -> Line:
    return Line(f'You read: "{event.text}"')


@tell.register
def _(event: e.StoryTold) -> Line:
    return Line(" ".join(event.text.split()), "warning" if event.about == "wire" else "plain")


@tell.register
def _(event: e.GasReleased) -> Line:
    return Line(f"{event.name.capitalize()} pours out of the walls!", "warning")


@tell.register
def _(event: e.Worked) -> Line:
    deed = "You pull the lever." if event.what == "lever" else "The plate sinks under you."
    return Line(f"{deed} The mechanism waits on {event.left} more." if event.left else deed)


@tell.register
def _(event: e.Balked) -> Line:
    if not event.undone:
        return Line("The lever will not hold. Another must come first.", "warning")
    return Line("That was out of order. Every lever springs back.", "warning")


@tell.register
def _(event: e.Fell) -> Line | None:
    return about(event.who, f"{says(event.who, 'fall')} into a pit!", "bad")


@tell.register
def _(event: e.Collapsed) -> Line:
    return Line("The floor gives way behind you.", "warning")


@tell.register
def _(event: e.TrapFired) -> Line | None:
    return about(event.who, f"{says(event.who, 'set')} off a trap! {event.text}", "bad")


@tell.register
def _(event: e.Shifted) -> Line | None:
    told = f"{says(event.who, *_SHIFTS[event.how])} {event.obstacle}".strip()
    return about(event.who, f"{told}.", "warning")


@tell.register
def _(event: e.PropPlaced) -> Line:
    return Line(f"{a(event.name).capitalize()} is set down.", "warning")


@tell.register
def _(event: e.Roused) -> Line | None:
    text = f"{says(event.who, '', _ROUSINGS[event.how])}."
    return Line(text, "warning") if event.who.seen else None


@tell.register
def _(event: e.WoundUp) -> Line:
    return Line(f"{says(event.who, '', 'readies')} {event.name}!", "warning")


@tell.register
def _(event: e.FellIntoChasm) -> Line | None:
    return about(event.who, f"{says(event.who, 'fall')} into the {event.terrain}!", "bad")


@tell.register
def _(event: e.Reacted) -> Line | None:
    return None if event.spreading else Line(f"The {event.name} {event.verb}!", "warning")


@tell.register
def _(event: e.PropShoved) -> Line:
    return Line(f"You {event.how} the {event.name}{' over' * (event.how == 'tip')}.")


@tell.register
def _(event: e.MoodAnnounced) -> Line:
    return Line(event.text, "warning")


@tell.register
def _(event: e.TerrainChanged) -> Line | None:
    if event.quiet:
        return None
    if event.how == "wire" and not event.tiles:
        return Line("Stone grinds somewhere.")
    return Line(_TERRAIN_CHANGES[event.how].format(event.name))


@tell.register
def _(event: e.MomentumChanged) -> Line:
    if not event.momentum:
        return Line("Your momentum is spent.", "dim")
    return Line(f"You press on: +{event.xp_bonus}% experience, and wands charge faster.", "good")
