"""What a chain would do, worked out beforehand for the player, the bots and the monsters."""

from typing import NamedTuple

from app.game.core.damage import after_defences
from app.game.core.dice import dice_of
from app.game.grid.reactions.chain import Frame, Step, aftermath
from app.game.grid.reactions.describe import power_at
from app.game.grid.state import Creature
from generation.content.effects import Effect
from generation.content.model import Content
from generation.model.tiles import TileSet

TURNS_SHOWN = 20
"""How far ahead the player is shown a fire's spread."""


class PreviewedStep(NamedTuple):
    turn: int
    """0 for what happens at once, 1 for what happens before the hero's next move, and so on."""
    step: Step
    harmful: bool
    """Whether it, or the cloud that it leaves, acts on those whom it catches."""

    def endangers(self, creature: Creature) -> bool:
        """A flier is above what happens in the ground, but not above the flames that it leaves."""
        in_cloud = bool(self.step.reaction.cloud) and creature.at in self.step.area
        return self.harmful and (in_cloud or self.step.catches(creature))


class ChainPreview(NamedTuple):
    links: list[PreviewedStep]
    tiles: TileSet
    """All that it would reach."""
    danger: TileSet
    """Where it would harm a creature that stayed."""

    def catches(self, creature: Creature) -> bool:
        return any(link.harmful and link.step.catches(creature) for link in self.links)

    def endangers(self, creature: Creature) -> bool:
        return any(link.endangers(creature) for link in self.links)


def preview_reactions(first: Frame, turns: int = TURNS_SHOWN) -> ChainPreview:
    """It takes it that nobody moves, and no door opens."""
    grid, content = first.after.grid, first.after.content
    frames = [first, *aftermath(first.after, turns)]
    links = [
        PreviewedStep(turn, step, bool(step.reaction.effects or _cloud_effects(content, step)))
        for turn, frame in enumerate(frames)
        for step in frame.steps
    ]
    danger = grid.union(link.step.area for link in links if link.harmful)
    return ChainPreview(links, grid.union(link.step.area for link in links), danger)


def _cloud_effects(content: Content, step: Step) -> tuple[Effect, ...]:
    return content.clouds[step.reaction.cloud].effects if step.reaction.cloud else ()


def mean_harm(content: Content, step: Step, creature: Creature, tier: int) -> int:
    """The damage of the step, and of one turn in the cloud that it leaves."""
    sources = [(step.reaction.effects, step.reaction.power)]
    if step.reaction.cloud:
        sources.append((_cloud_effects(content, step), content.clouds[step.reaction.cloud].power))
    return sum(
        after_defences(creature, dice_of(each, power_at(power, tier)).mean, each.element)
        for effects, power in sources
        for each in effects
        if each.kind == "damage"
    )
