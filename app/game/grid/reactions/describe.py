"""Says what terrain, a cloud or a prop reacts to."""

from app.game.core.dice import Dice, dice
from app.game.core.effect_words import effect_phrases
from app.game.grid.reactions.chain import Reactive
from generation.content.effects import Reaction
from generation.content.fields import STIMULUS_NAMES
from generation.content.model import Content


def power_at(power: str, tier: int) -> Dice:
    """The dice of a reaction or a cloud, which are rolled once for each tier."""
    each = dice(power)
    return Dice(each.number * tier, each.sides, each.plus * tier)


def reaction_sentences(content: Content, kind: Reactive, tier: int = 1) -> list[str]:
    """Such as `Fire: it burns (2d6 fire).` Stimuli that do the same share a sentence."""
    stimuli: dict[Reaction, list[str]] = {}
    for stimulus, reaction in kind.reacts.items():
        stimuli.setdefault(reaction, []).append(STIMULUS_NAMES.get(stimulus, stimulus))
    return [
        f"{' or '.join(names).capitalize()}: it {reaction.verb}{_figures(content, reaction, tier)}."
        for reaction, names in stimuli.items()
    ]


def _figures(content: Content, reaction: Reaction, tier: int) -> str:
    figures = ["all of it at once"] * reaction.spreads
    figures += effect_phrases(content, reaction.effects, power_at(reaction.power, tier))
    figures += [f"within {reaction.radius}"] * bool(reaction.radius)
    return f" ({', '.join(figures)})" if figures else ""
