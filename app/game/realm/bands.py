"""The bands that camps send against the town. They march whether or not the hero is there."""

from functools import cached_property

from app.game.grid.state import Creature
from app.game.realm import events as e
from app.game.realm.buildings import has_service
from app.game.realm.rematches import make_elite
from app.game.realm.state import Band, State
from app.game.realm.threat import BAND_BROKEN, rules_of, shift_threat
from app.game.realm.worlds import OutdoorWorld
from generation.model.geometry import Pos, neighbours
from generation.realm.model import Camp, Tile

TICKS_A_STEP = 5
"""`Bands.advance` is called once in this many ticks."""
FIRST_BAND_AT = 15
"""Below this threat, the camps stay at home."""
_DIRE, _FORCED_MARCH = 50, 75
"""From the first threat, bands muster faster and do more harm. From the second, they hurry."""
_LATE, _TICKS_PER_STRENGTH = 9000, 500
"""Late in an age raiders go on growing, so that no hero can hold them off for ever."""
_MOST_BANDS = 3
_FEWEST_RAIDERS = 3
_THREAT_PER_RAIDER = 30
_THREAT_PER_STRENGTH = 14
_STRENGTH_PER_LEVEL = 0.65
_STRENGTH_PER_GRADE = 2
"""What the members of a higher grade of camp have to begin with."""
_CHIEF_FROM = 50
"""From this threat, an elite leads."""
_AT_THE_WALLS = 2
_BELL_RANGE = 10
"""In steps from the town: where raiders do harm, and where they are seen without a watchtower."""
_LONGEST_SIEGE = 200
_SACK = 15
"""What it costs the town when raiders fell its hero."""
_GOLD = 4


class Bands:
    """What they do is told through the overworld's events."""

    def __init__(self, world: OutdoorWorld, state: State) -> None:
        self._world, self._state, self._age = world, state, state.age
        self._tables = world.content.realm.ages

    @cached_property
    def _steps(self) -> dict[Pos, int]:
        land = self._world.floor
        waves = self._world.grid.matching(land.rows, Tile.TOWN).waves(self._world.terrain.safe)
        return {at: steps for steps, wave in enumerate(waves) for at in wave}

    def raiders(self, band: Band) -> list[Creature]:
        return [monster for monster in self._world.state.monsters if monster.id in band.members]

    def distance(self, band: Band) -> int:
        """The steps that its first raider has still to go."""
        steps = (self._steps.get(raider.at, 0) for raider in self.raiders(band))
        return max(0, min(steps, default=0) - _AT_THE_WALLS)

    def advance(self) -> None:
        age = self._age
        if age.threat >= FIRST_BAND_AT:
            age.band_progress = round(
                age.band_progress + TICKS_A_STEP * age.threat * max(1, age.threat / _DIRE), 2
            )
        if age.band_progress >= self._tables.band_interval and len(age.bands) < _MOST_BANDS:
            self._send_from_a_camp()
        for band in list(age.bands):
            for _ in range(1 + (age.threat >= _FORCED_MARCH)):
                self._march(band)
            self._raise_alarm(band)
            self._besiege(band)

    def _send_from_a_camp(self) -> None:
        """From a camp that has its monsters, and is at most one level above the hero."""
        world, kinds = self._world, self._world.content.realm.camps
        camps = [
            camp
            for camp, due in zip(world.floor.camps, self._state.camps_refill_at, strict=True)
            if due is None and kinds[camp.id].level <= world.hero.level + 1
        ]
        if camps:
            self.send(world.rng.weighted(camps, (camp.grade**2 for camp in camps)))

    def send(self, camp: Camp) -> None:
        world, age, rng = self._world, self._age, self._world.rng
        kind, age.band_progress = world.content.realm.camps[camp.id], 0.0
        size = _FEWEST_RAIDERS + int(age.threat / _THREAT_PER_RAIDER)
        size += sum(rule.raiders for rule in rules_of(world.content, age))
        strength = _STRENGTH_PER_LEVEL * world.hero.level + age.threat / _THREAT_PER_STRENGTH
        strength = max(1, strength - _STRENGTH_PER_GRADE * (camp.grade - 1))
        strength += max(0, age.ticks - _LATE) / _TICKS_PER_STRENGTH
        around = (at for wave in world.grid.tile(camp.at).waves(world.safe) for at in wave)
        vacant, raiders = world.vacant, list[Creature]()
        for number, at in zip(range(size), (at for at in around if at in vacant), strict=False):
            raider = world.spawn(kind.members[number % len(kind.members)], at)
            world.strengthen(raider, strength)
            raider.gold = round(_GOLD * strength)
            raider.drops = (rng.choice(kind.materials),) if number < len(kind.members) else ()
            raiders.append(raider)
        if raiders:
            if age.threat >= _CHIEF_FROM:
                make_elite(world, raiders[0])
            chief = rng.choice(self._tables.chiefs or ("Nobody",))
            name = f"{chief}'s {kind.band}"
            age.bands.append(Band(name, [raider.id for raider in raiders]))

    def _march(self, band: Band) -> None:
        """Raiders who are fighting the hero take their own turns instead."""
        world, steps, hero_here = self._world, self._steps, self._state.inside is None
        taken = {monster.at for monster in world.state.monsters}
        taken |= {world.hero.at} if hero_here else set()
        for raider in sorted(self.raiders(band), key=lambda each: steps.get(each.at, 0)):
            raider.aware = raider.aware and hero_here
            if raider.aware or (here := steps.get(raider.at, 0)) <= 1:
                continue
            if ahead := self._free_ahead(raider.at, here, taken):
                taken.discard(raider.at)
                raider.at, raider.stance, raider.goal = world.rng.choice(ahead), "guard", None
                taken.add(raider.at)

    def _free_ahead(self, start: Pos, distance: int, taken: set[Pos]) -> list[Pos]:
        """The first free tiles on the way. Raiders push past whoever stands in a narrow pass."""
        front = [start]
        for left in range(distance - 1, 0, -1):
            ahead = {at for tile in front for at in neighbours(tile) if self._steps.get(at) == left}
            front = sorted(ahead)
            if free := [at for at in front if at not in taken]:
                return free
        return []

    def _raise_alarm(self, band: Band) -> None:
        if band.known:
            return
        world, raiders = self._world, self.raiders(band)
        seen = self._state.inside is None and any(map(world.perceives, raiders))
        warned = has_service(world.content, self._age, "warning")
        if seen or warned or self.distance(band) <= _BELL_RANGE:
            band.known = True
            world.emit(e.BandSighted(self._state.tick, band.name, len(raiders)))

    def _besiege(self, band: Band) -> None:
        at_the_walls = sum(
            not raider.aware and self._steps.get(raider.at, 0) <= _AT_THE_WALLS
            for raider in self.raiders(band)
        )
        if not at_the_walls:
            return
        if not band.siege_ticks:
            self._world.emit(e.SiegeBegan(self._state.tick, band.name))
        band.siege_ticks += TICKS_A_STEP
        per_point = self._tables.ticks_per_damage * (
            1 + has_service(self._world.content, self._age, "ramparts")
        )
        blows = round(TICKS_A_STEP * at_the_walls * max(1, self._age.threat / _DIRE))
        damage, band.blows = divmod(band.blows + blows, per_point)
        self._harm_town(band, damage)
        if band.siege_ticks >= _LONGEST_SIEGE and self._age.town_health:
            self._disband(band, beaten=False)

    def _harm_town(self, band: Band, damage: int) -> None:
        damage = min(damage, self._age.town_health)
        band.damage, self._age.town_health = band.damage + damage, self._age.town_health - damage
        self._age.lowest_town_health = min(self._age.lowest_town_health, self._age.town_health)

    def note_deaths(self) -> None:
        """Call it when something has died in the overworld."""
        for band in list(self._age.bands):
            if not self.raiders(band):
                self._age.bands_broken += 1
                shift_threat(self._age, BAND_BROKEN)
                self._disband(band, beaten=True)

    def sack(self) -> None:
        """Call it when the hero has died in the overworld. Each band in the fight plunders."""
        for band in list(self._age.bands):
            if any(raider.aware for raider in self.raiders(band)):
                self._harm_town(band, _SACK)
                self._disband(band, beaten=False)

    def _disband(self, band: Band, *, beaten: bool) -> None:
        world, age = self._world, self._age
        age.bands.remove(band)
        world.state.monsters[:] = [m for m in world.state.monsters if m.id not in band.members]
        world.emit(e.BandGone(self._state.tick, band.name, beaten, band.damage, age.town_health))
