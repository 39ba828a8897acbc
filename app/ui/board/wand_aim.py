"""A wand that is waiting for its target, and shows what it would do there."""

from functools import partial

from textual.content import Content

from app.game.grid.commands import Zap
from app.game.grid.predictions import predict_zap
from app.game.grid.reactions.preview import ChainPreview
from app.game.grid.view import HeroView
from app.game.grid.zapping import WAND_COLOUR, wand_reach
from app.ui.board.aim import Aim
from app.ui.board.chain_display import chain_text, outcome_highlights, outcomes_text
from app.ui.board.map_overlay import Highlight
from app.ui.look import Look
from app.ui.text import lines, plain
from generation.content.items import ItemDef
from generation.model.geometry import DIRECTIONS, Pos, step


class WandAim(Aim):
    wand: ItemDef

    @classmethod
    def of(cls, index: int, wand: ItemDef, text: str) -> "WandAim":
        colour, command = wand.colour or WAND_COLOUR, partial(Zap, index)
        return cls(wand.name, wand_reach(wand), colour, command, text, effects=wand.zap, wand=wand)

    def targets(self, view: HeroView) -> list[Pos]:
        """One that is pointed along a row starts on a way in which it would do something."""
        hero = view.hero
        ways = (step(hero.at, way) for way in dict.fromkeys((hero.facing, *DIRECTIONS)))
        beside = [at for at in ways if self.allows(view, at)]
        if self.reach.shape == "tunnel":
            return sorted(beside, key=lambda at: not predict_zap(view, self.wand, at))
        if self.reach.shape == "tile":
            foes = [foe.at for foe in view.foes()]
            ahead = view.route(view.grid.tiles(foes))[:2][::-1]
            return [at for at in (*ahead, *beside) if self.allows(view, at) and at not in foes]
        return super().targets(view) or beside * (self.reach.shape != "bolt")

    def caption(self, view: HeroView, at: Pos, chain: ChainPreview, look: Look) -> Content:
        outcomes = outcomes_text(predict_zap(view, self.wand, at))
        said = [each for each in (outcomes, chain_text(view, chain, look)) if each]
        return lines(*said) if said else plain("Nothing would come of it there.", "$muted")

    def highlights(
        self, view: HeroView, at: Pos, chain: ChainPreview | None = None
    ) -> list[Highlight]:
        outcomes = predict_zap(view, self.wand, at) if self.allows(view, at) else []
        return [*super().highlights(view, at, chain), *outcome_highlights(outcomes, self.colour)]
