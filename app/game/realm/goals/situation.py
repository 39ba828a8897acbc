"""All that the goals may look at: the hero's view, their pack, and the places they have found."""

from operator import attrgetter

from msgspec import UNSET, UnsetType

from app.game.core.talents import TalentOffer, talent_offer
from app.game.grid.commands import Move
from app.game.grid.routes import route_to
from app.game.grid.sight import disc
from app.game.grid.state import Creature
from app.game.grid.view import HeroView
from app.game.realm.ages import seed_of_age
from app.game.realm.bands import Bands
from app.game.realm.buildings import has_service, wares_of
from app.game.realm.gear import PackReport, UpgradeFinder, report_on_pack
from app.game.realm.runeforge import ForgeWork, wanted_work
from app.game.realm.stances import STANCES, StanceRules
from app.game.realm.state import Band, Setup, State
from app.game.realm.worlds import CAMP_SIGHT, OutdoorWorld
from generation.content.ages import Service
from generation.content.realm import TIERS
from generation.model.geometry import heading
from generation.model.tiles import TileSet
from generation.realm.model import Entrance, Tile

_CAMP_MARGIN = CAMP_SIGHT + 1
_ITEM_FACTS = attrgetter("id", "count", "plus", "rune")


class Situation:
    """Cached facts for the goals. All can be worked out from the state, so none is saved."""

    view: HeroView
    foes: list[Creature]
    hunters: list[Creature]
    pack_report: PackReport
    wanted_from: list[list[str]]
    """For each camp, the missing materials that it drops, once for each chance of them."""
    shortfalls: dict[int, str | None]
    """For each tier, which of its thresholds the hero is under, if any."""
    top_tier: int
    """The highest tier whose thresholds are met, or 0."""

    def __init__(self, setup: Setup, world: OutdoorWorld, state: State, bands: Bands) -> None:
        self.land, self.config, self.content = world.floor, setup.config, world.content
        self.seed, self.bands = str(seed_of_age(setup.seed, state.age.number)), bands
        """The seed is the age's."""
        self.state, self.hero, self.ai = state, state.hero, state.ai
        self.town = self.land.terrain.grid.matching(self.land.rows, Tile.TOWN)
        self.safe = self.town.grid.empty
        """Where the hero can walk to from town, keeping away from camps that are too strong."""
        self.portals: list[Entrance] = []
        self.camps: list[int] = []
        """The entrances and camps that lie on safe ground. From there, each shows if it is lit."""
        self._pack_report_key: object = None
        self._safe_land_key: object = None
        self._readiness: object = None
        self._worn: object = None
        self._forge_work: ForgeWork | UnsetType | None = UNSET
        self._offer_key: object = None
        self._offer: TalentOffer | None = None

    def update(self, view: HeroView) -> None:
        hero, self.view, self.foes = self.hero, view, view.foes()
        self.hunters = [foe for foe in self.foes if foe.aware]
        worn = (hero.level, *hero.traits, *map(_ITEM_FACTS, hero.gear.values()))
        if worn != self._worn:
            self._worn, self._upgrades = worn, UpgradeFinder(view.gear_appraiser, hero)
            self._forge_work = UNSET
        pack = list(map(_ITEM_FACTS, hero.pack))
        carried = worn, hero.gold, len(self.state.age.buildings), pack
        if carried != self._pack_report_key:
            self._pack_report_key = carried
            self.pack_report = report_on_pack(self.content, self._upgrades, hero, self.wares)
            missing, kinds = self.pack_report.missing, self.content.realm.camps
            self.wanted_from = [
                [material for material in kinds[camp.id].materials if material in missing]
                for camp in self.land.camps
            ]
        if (readiness := (worn, self.state.orders.stance)) != self._readiness:
            self._readiness = readiness
            self.shortfalls = {tier: self._shortfall(tier, self.pack_report.gear) for tier in TIERS}
            self.top_tier = self.top_tier_with(self.pack_report.gear)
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

    @property
    def stance(self) -> StanceRules:
        return STANCES[self.state.orders.stance]

    @property
    def wares(self) -> tuple[str, ...]:
        return wares_of(self.content, self.state.age)

    def talent_offer(self) -> TalentOffer | None:
        if (key := (self.hero.level, *self.hero.traits)) != self._offer_key:
            self._offer_key = key
            self._offer = talent_offer(self.content, self.hero, "realm", self.seed)
        return self._offer

    def forge_work(self) -> ForgeWork | None:
        """What the hero would next have done at a runeforge."""
        if self._forge_work is UNSET:
            self._forge_work = wanted_work(self.content, self.hero, self.seed)
        return self._forge_work

    def has(self, service: Service) -> bool:
        return has_service(self.content, self.state.age, service)

    def known_bands(self) -> list[Band]:
        """Those that the hero has heard of and knows a safe way to, the nearest to town first."""
        heard = (band for band in self.state.age.bands if band.known)
        reached = (
            b for b in heard if any(raider.at in self.safe for raider in self.bands.raiders(b))
        )
        return sorted(reached, key=self.bands.distance)

    def thresholds(self, tier: int) -> tuple[int, int]:
        """The level and the gear, with what the stance adds."""
        level, gear = self.config.thresholds(tier)
        return max(level, min(level + self.stance.spare_levels, self.top_level)), gear

    @property
    def top_level(self) -> int:
        return len(self.content.tuning.level_xp) + 1

    @property
    def last_level(self) -> int:
        """What the hero wants for the last dungeon, unless the town cannot wait."""
        return min(self.top_level, self.content.realm.ages.last_level + self.stance.last_levels)

    def _shortfall(self, tier: int, gear: int) -> str | None:
        level_needed, gear_needed = self.thresholds(tier)
        if self.hero.level < level_needed:
            return f"level {level_needed}"
        return f"gear {gear_needed}" if gear < gear_needed else None

    def top_tier_with(self, gear: int) -> int:
        return next((tier for tier in reversed(TIERS) if not self._shortfall(tier, gear)), 0)

    def last_raided(self) -> str:
        """The template of the dungeon that the hero last left."""
        left = [dungeon.left_at for dungeon in self.state.dungeons]
        return self.land.entrances[left.index(max(left))].template if any(left) else ""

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
