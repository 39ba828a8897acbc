"""All that the goals may look at: the hero's view, their pack, and the places they have found."""

from app.game.grid.commands import Move
from app.game.grid.routes import route_to
from app.game.grid.sight import disc
from app.game.grid.state import Creature
from app.game.grid.view import HeroView
from app.game.realm.gear import PackReport, report_on_pack
from app.game.realm.state import Setup, State
from app.game.realm.worlds import CAMP_SIGHT
from generation.content.model import Content
from generation.content.realm import TIERS
from generation.model.geometry import heading
from generation.model.tiles import TileSet
from generation.realm.model import Entrance, Tile

_CAMP_MARGIN = CAMP_SIGHT + 1


class Situation:
    """Cached facts for the goals. All can be worked out from the state, so none is saved."""

    view: HeroView
    foes: list[Creature]
    hunters: list[Creature]
    pack_report: PackReport

    def __init__(self, setup: Setup, content: Content, state: State) -> None:
        self.land, self.config, self.content = setup.overworld, setup.config, content
        self.state, self.hero, self.ai = state, state.hero, state.ai
        self.town = self.land.terrain.grid.matching(self.land.rows, Tile.TOWN)
        self.safe = self.town.grid.empty
        """Where the hero can walk to from town, keeping away from camps that are too strong."""
        self.portals: list[Entrance] = []
        self.camps: list[int] = []
        """The entrances and camps that lie on safe ground. From there, each shows if it is lit."""
        self._pack_report_key: object = None
        self._safe_land_key: object = None

    def update(self, view: HeroView) -> None:
        hero, self.view, self.foes = self.hero, view, view.foes()
        self.hunters = [foe for foe in self.foes if foe.aware]
        carried = (
            hero.gold,
            hero.level,
            dict(hero.bonuses),
            [(item.id, item.count) for item in hero.pack],
            [item.id for item in hero.gear.values()],
        )
        if carried != self._pack_report_key:
            self._pack_report_key, self.pack_report = (
                carried,
                report_on_pack(self.content, view.gear_appraiser, hero),
            )
        if self.outdoors and (view.seen, hero.level) != self._safe_land_key:
            self._safe_land_key = view.seen, hero.level
            self._find_safe_land()

    def _find_safe_land(self) -> None:
        view, land, grid = self.view, self.land, self.view.grid
        shunned = grid.empty
        for camp in land.camps:
            too_strong = self.content.realm.camps[camp.id].level > self.hero.level
            if too_strong and camp.at in view.seen:
                shunned |= disc(grid, camp.at, _CAMP_MARGIN)
        self.safe = safe = self.town.flood(view.walkable - shunned)
        self.portals = [entrance for entrance in land.entrances if entrance.at in safe]
        self.camps = [index for index, camp in enumerate(land.camps) if camp.at in safe]

    @property
    def outdoors(self) -> bool:
        return self.state.inside is None

    @property
    def in_town(self) -> bool:
        return self.outdoors and self.hero.at in self.town

    def shortfall(self, tier: int, gear: int | None = None) -> str | None:
        """Which of a tier's thresholds the hero is under, if any."""
        level_needed, gear_needed = self.config.thresholds(tier)
        if self.hero.level < level_needed:
            return f"level {level_needed}"
        return f"gear {gear_needed}" if (gear or self.pack_report.gear) < gear_needed else None

    def top_tier(self, gear: int | None = None) -> int:
        """The highest tier whose thresholds are met, or 0."""
        return next((tier for tier in reversed(TIERS) if not self.shortfall(tier, gear)), 0)

    def name_of(self, entrance: Entrance) -> str:
        return self.content.realm.templates[entrance.template].name

    def walk(self, goals: TileSet) -> Move | None:
        """A step towards the nearest goal. Outdoors it keeps to safe ground, once on it."""
        view, at = self.view, self.hero.at
        if self.outdoors and at in self.safe:
            route = route_to(at, goals & self.safe, self.safe, view.costs, first_only=True)
        else:
            route = view.route(goals, first_only=True)
        return Move(heading(at, route[0])) if route else None
