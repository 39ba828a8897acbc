"""A skill, shot, throw or shove that is waiting for the player to pick its target."""

from collections.abc import Callable, Iterator
from itertools import count

from textual.content import Content

from app.game.grid.aiming import AIMED, Reach
from app.game.grid.commands import GridCommand, Interact
from app.game.grid.predictions import predict_pushes
from app.game.grid.previews import preview_shot, preview_skill
from app.game.grid.reactions.preview import ChainPreview
from app.game.grid.reactions.shoves import PropMove
from app.game.grid.sight import disc
from app.game.grid.state import Creature
from app.game.grid.view import HeroView
from app.ui.board.chain_display import (
    chain_highlights,
    chain_text,
    outcome_highlights,
    outcomes_text,
)
from app.ui.board.map_overlay import Highlight
from app.ui.look import Look
from app.ui.text import line, lines, plain
from generation.content.effects import Effect, SkillDef
from generation.frozen import Frozen
from generation.model.geometry import Pos, manhattan, step, within
from generation.model.things import Prop
from generation.words import counted

_RANGE = "#8fb8ff"
_PROP_MOVES: dict[PropMove, tuple[str, str]] = {
    "shove": ("Roll it", "It rolls away from you, and breaks if it runs into anything."),
    "tip": ("Tip it over", "It falls away from you, and breaks."),
}


class Aim(Frozen, kw_only=False):
    name: str
    reach: Reach
    colour: str
    command: Callable[[Pos], GridCommand]
    text: str = ""
    lands: bool = False
    """Whether the hero moves to the tile, which must then be free."""
    effects: tuple[Effect, ...] = ()
    """What it does to the tiles that it covers, as far as the hero knows."""

    @property
    def only_reacts(self) -> bool:
        """Whether it does nothing but start reactions."""
        return {effect.kind for effect in self.effects} == {"stimulus"}

    def chain(self, view: HeroView, at: Pos) -> ChainPreview:
        """What would react if it were aimed here."""
        return view.preview_chain(self.effects, self.struck(view, at))

    def own_chain(self, view: HeroView, at: Pos) -> ChainPreview:
        """`chain`, less what would happen anyway, such as the spread of a fire."""
        chain = self.chain(view, at)
        if not (chain.links and view.clouds()):
            return chain
        anyway = view.preview_chain((), ()).links
        return chain._replace(links=[link for link in chain.links if link not in anyway])

    def caption(self, view: HeroView, at: Pos, chain: ChainPreview, look: Look) -> Content | None:
        """What the log says while it is aimed."""
        wasted = plain("Nothing there would react.", "$muted") if self.only_reacts else None
        return chain_text(view, chain, look) or wasted

    def struck(self, view: HeroView, at: Pos) -> list[Pos]:
        return view.preview(self.reach, at)

    def allows(self, view: HeroView, at: Pos) -> bool:
        if self.lands and (at not in view.passable or any(m.at == at for m in view.monsters())):
            return False
        return view.can_aim(self.reach, at)

    def targets(self, view: HeroView) -> list[Pos]:
        """The foes in reach, nearest first, and what would react; or where to land, safest first.

        What does nothing but start reactions is aimed first where it would do the most good.
        """
        if self.lands:
            legal = (at for at in view.visible if self.allows(view, at))
            return sorted(legal, key=lambda at: _safety(view, at), reverse=True)
        if self.reach.shape not in AIMED:
            return [view.hero.at]
        foes = [foe.at for foe in view.foes() if self.allows(view, foe.at)]
        foes = [*self._better_centre(view, foes), *foes]
        chains = {at: self.chain(view, at) for at in (*foes, *self._reactive_spots(view))}
        spots = [at for at, chain in chains.items() if chain.links]
        spots.sort(key=lambda at: _worth(view, chains[at]), reverse=True)
        return list(dict.fromkeys(spots + foes if self.only_reacts else foes + spots))

    def _better_centre(self, view: HeroView, on_foes: list[Pos]) -> list[Pos]:
        """Where a ball would cover more foes than on any one of them, and not the hero."""
        foes = view.grid.tiles(foe.at for foe in view.foes())
        if self.reach.shape != "ball" or self.only_reacts or len(foes) < 2:
            return []

        def covered(at: Pos) -> int:
            struck = self.struck(view, at)
            return 0 if view.hero.at in struck else sum(tile in foes for tile in struck)

        near = view.grid.union(disc(view.grid, at, self.reach.radius) for at in foes)
        best = max((at for at in near if self.allows(view, at)), key=covered, default=None)
        return [best] if best and covered(best) > max([1, *map(covered, on_foes)]) else []

    def _reactive_spots(self, view: HeroView) -> Iterator[Pos]:
        """Each prop in reach, and the tile of each pool, patch or cloud that is nearest a foe."""
        yield from (prop.at for prop in view.unspent(Prop) if self.allows(view, prop.at))
        areas = [tiles & view.visible for kind, tiles in view.terrain_layers() if kind.reacts]
        areas.append(view.grid.tiles(cloud.at for cloud in view.clouds()))
        focus = next((foe.at for foe in view.foes()), view.hero.at)
        for region in (region for area in areas for region in area.regions()):
            if legal := [at for at in region if self.allows(view, at)]:
                yield min(legal, key=lambda at: manhattan(at, focus))

    def ally_in_the_way(self, view: HeroView, at: Pos) -> Creature | None:
        """One that would stop a bolt short of where it is aimed."""
        ends = self.struck(view, at)[-1:] if self.reach.shape == "bolt" else []
        allies = (each for each in view.monsters() if each.on_hero_side and each.at != at)
        return next((ally for ally in allies if ally.at in ends), None)

    def misses_every_foe(self, view: HeroView, at: Pos) -> bool:
        """Whether there are foes in sight, and neither it nor its chain would reach one."""
        if self.lands or self.reach.shape not in AIMED or not (foes := view.foes()):
            return False
        struck, chain = self.struck(view, at), self.own_chain(view, at)
        return not any(foe.at in (at, *struck) or chain.endangers(foe) for foe in foes)

    def why_no_target(self, view: HeroView) -> str:
        reach, at = self.reach.range, view.hero.at
        if self.lands:
            return f"{self.name} needs a free tile to land on."
        if reach == 1:
            return f"{self.name} needs a foe beside you."
        gaps = (next(n for n in count(1) if within(at, foe.at, n)) for foe in view.foes())
        gap = min(gaps, default=0)
        nearest = f" The nearest is {gap} away." * (gap > reach)
        return f"{self.name} needs a foe within {counted(reach, 'tile')}.{nearest}"

    def highlights(
        self, view: HeroView, at: Pos, chain: ChainPreview | None = None
    ) -> list[Highlight]:
        """Tint every legal tile, and mark those that would be struck, and those that react."""
        legal = [tile for tile in view.visible if self.allows(view, tile)]
        struck = self.struck(view, at) if self.allows(view, at) else []
        return [
            Highlight(legal, _RANGE, "·" * self.lands, 0.3 if self.lands else 0.1),
            Highlight(struck, self.colour, "•"),
            *(chain_highlights(view, chain) if chain else ()),
        ]


class SkillAim(Aim):
    """It also shows where foes would be thrown, and what the hero's talents and runes would add."""

    skill: SkillDef

    def chain(self, view: HeroView, at: Pos) -> ChainPreview:
        return preview_skill(view, self.skill, at)[0]

    def caption(self, view: HeroView, at: Pos, chain: ChainPreview, look: Look) -> Content | None:
        said = [outcomes_text(predict_pushes(view, self.skill, at))]
        if added := preview_skill(view, self.skill, at)[1]:
            names = (each.name + f" ({each.chance}%)" * (each.chance < 100) for each in added)
            listed = ", ".join(dict.fromkeys(names))
            said.append(line(("Then: ", "$muted"), (listed, "bold $success"), "."))
        reactions = super().caption(view, at, chain, look) if chain.links or not added else None
        shown = [each for each in (reactions, *said) if each]
        return lines(*shown) if shown else None

    def highlights(
        self, view: HeroView, at: Pos, chain: ChainPreview | None = None
    ) -> list[Highlight]:
        if not self.allows(view, at):
            return super().highlights(view, at, chain)
        added = preview_skill(view, self.skill, at)[1]
        reached = {caught.at for each in added for caught in each.caught if not caught.hero}
        further = sorted(reached.difference(self.struck(view, at)))
        return [
            *super().highlights(view, at, chain),
            *outcome_highlights(predict_pushes(view, self.skill, at), self.colour),
            Highlight(further, self.colour, "•"),
        ]


class ShotAim(Aim):
    def chain(self, view: HeroView, at: Pos) -> ChainPreview:
        return preview_shot(view, at)


class PropAim(Aim):
    """Rolling or tipping the prop that the hero faces. There is no other tile to choose."""

    at: Pos
    how: PropMove

    @classmethod
    def of(cls, at: Pos, how: PropMove) -> "PropAim":
        (name, text), reach = _PROP_MOVES[how], Reach("tile", 1)
        return cls(name, reach, "#e8d8a0", lambda _: Interact(how), text, at=at, how=how)

    @property
    def other_way(self) -> PropMove:
        return "tip" if self.how == "shove" else "shove"

    def allows(self, view: HeroView, at: Pos) -> bool:
        return at == self.at

    def targets(self, view: HeroView) -> list[Pos]:
        return [self.at]

    def struck(self, view: HeroView, at: Pos) -> list[Pos]:
        return view.prop_path(self.at, self.how)

    def chain(self, view: HeroView, at: Pos) -> ChainPreview:
        return view.preview_prop(self.at, self.how)

    def caption(self, view: HeroView, at: Pos, chain: ChainPreview, look: Look) -> Content:
        quiet = plain("It would go along the marked tiles, and set nothing off.", "$muted")
        return chain_text(view, chain, look) or quiet


def _worth(view: HeroView, chain: ChainPreview) -> tuple[bool, int]:
    return not chain.endangers(view.hero), sum(map(chain.endangers, view.foes()))


def _safety(view: HeroView, at: Pos) -> tuple[bool, int, int]:
    unsafe = at in view.harmful_terrain | view.harmful_clouds | view.hazards or at in view.marked()
    from_foes = min((manhattan(at, foe.at) for foe in view.foes()), default=0)
    return not unsafe, from_foes, -manhattan(at, step(view.hero.at, view.hero.facing, 2))
