"""Finds softlocks: orders of working the wires that close a way which leave no way to a goal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from generation.model.geometry import Pos
from generation.model.locks import Gate, explore, switches_among, usable_from
from generation.model.things import Lever, Plate, Thing
from generation.model.tiles import TileSet
from generation.model.wiring import WirePart, tiles_laid

_MOST_STATES = 300
_SHUT_IN = 'once the wire "{}" has closed this, there may be no way on; open another, or move it'
_TOO_MANY = "too many wires close a way to check them in every order; put some on one wire"


class Closing(NamedTuple):
    """A wire that turns ground into something that cannot be walked."""

    shuts: TileSet
    needs: tuple[TileSet, ...]
    """For each of its switches, where that can be worked."""
    beside: TileSet
    """Where the hero may stand as a lever, a plate or a death fires it."""
    entered: TileSet
    """The areas that fire it as they are entered."""
    deaths: TileSet


class _State(NamedTuple):
    hero: TileSet
    fired: frozenset[str] = frozenset()
    opened: frozenset[str | Pos] = frozenset()
    """The wires and locked doors that the hero must have opened to come here."""


def closings_among(
    ground: TileSet,
    things: Sequence[Thing],
    wiring: Sequence[WirePart],
    areas: Mapping[Pos, TileSet],
) -> dict[str, Closing]:
    """By wire. `areas` gives what each `enter` covers."""
    grid, found = ground.grid, {}
    needs = switches_among(grid, things, wiring)
    for wire in sorted(needs):
        parts = [part for part in wiring if part.wire == wire]
        if shuts := tiles_laid(grid, parts, walkable=False) & ground:
            levers, plates = (
                grid.tiles(t.at for t in things if isinstance(t, kind) and t.wire == wire)
                for kind in (Lever, Plate)
            )
            deaths = grid.tiles(part.at for part in parts if part.kind == "death")
            beside = ground if deaths else levers.neighbours() | plates
            entered = grid.union(areas[part.at] for part in parts if part.kind == "enter")
            found[wire] = Closing(shuts, needs[wire], beside, entered, deaths)
    return found


class SoftlockSearch:
    """Tries the closing wires in every order, for a hero who skips all that is optional."""

    def __init__(
        self,
        ground: TileSet,
        blocked: TileSet,
        gates: Sequence[Gate],
        closings: Mapping[str, Closing],
        goals: Sequence[Pos],
    ) -> None:
        """`ground` takes in what wires lay. A goal is met from its tile, or from beside it."""
        self._ground, self._blocked, self._gates = ground, blocked, gates
        self._closings, self._goals, self._grid = closings, goals, ground.grid
        self._can_finish: dict[_State, bool] = {}
        self._culprits: dict[str, None] = {}

    def faults(self, start: TileSet) -> Iterator[tuple[str, Pos]]:
        """A message and a tile for each wire that turns a floor that could be finished into one
        that cannot.
        """
        if not self._closings:
            return
        self._search(_State(start))
        if len(self._can_finish) > _MOST_STATES:
            yield _TOO_MANY, next(iter(self._closings.values())).shuts[0]
        for wire in self._culprits:
            yield _SHUT_IN.format(wire), self._closings[wire].shuts[0]

    def _search(self, state: _State) -> bool:
        """Whether the goals can be reached from `state`. It records each wire that ends that."""
        if state in self._can_finish or len(self._can_finish) > _MOST_STATES:
            return self._can_finish.get(state, True)
        self._can_finish[state] = True
        reached = self._reached(state)
        after = [
            (wire, self._search(following))
            for wire in self._closings
            if wire not in state.fired
            for following in self._states_after(state, wire)
        ]
        near = reached | reached.neighbours()
        near |= self._grid.union(self._closings[wire].deaths for wire in state.fired)
        good = all(goal in near for goal in self._goals) or any(good for _, good in after)
        if good or not state.fired:
            self._culprits |= {wire: None for wire, can_finish in after if not can_finish}
        self._can_finish[state] = good
        return good

    def _footing(self, fired: frozenset[str]) -> TileSet:
        return self._ground - self._grid.union(self._closings[wire].shuts for wire in fired)

    def _shut_gates(self, state: _State) -> list[Gate]:
        return [gate for gate in self._gates if _gate_name(gate) not in state.opened | state.fired]

    def _reached(
        self, state: _State, without: str | Pos = "", avoiding: TileSet | None = None
    ) -> TileSet:
        """Where the hero can get to before another closing wire fires.

        The gate called `without` stays shut, and the tiles in `avoiding` are not entered.
        """
        gates = (
            replace(gate, needs=()) if _gate_name(gate) in (without, *self._closings) else gate
            for gate in self._shut_gates(state)
        )
        footing = self._footing(state.fired) - (avoiding or self._grid.empty)
        return explore(state.hero, footing, self._blocked, gates).reached

    def _can_work(self, closing: Closing, reached: TileSet) -> bool:
        return all(map(usable_from(reached, self._blocked).overlaps, closing.needs))

    def _states_after(self, state: _State, wire: str) -> Iterator[_State]:
        """One for each stretch of ground that the hero may be left on, if this wire fires next."""
        closing, fired = self._closings[wire], state.fired | {wire}
        others = (each for name, each in self._closings.items() if name not in fired)
        fires_first = self._grid.union(each.entered for each in others if not each.beside)
        reached = self._reached(state, avoiding=fires_first - closing.entered)
        if not self._can_work(closing, reached):
            return
        passed = {_gate_name(gate) for gate in self._shut_gates(state) if gate.at in reached}
        without = {name: self._reached(state, name) for name in passed}
        needed = {name for name in passed if not self._can_work(closing, without[name])}
        spots = self._hero_positions(state, closing, reached) - closing.shuts - self._blocked
        while spots:
            hero = self._grid.tile(spots[0])
            opened = needed | {name for name in passed if not hero <= without[name]}
            if not hero <= state.hero.flood(
                self._open_ground(state._replace(opened=state.opened | opened))
            ):
                opened = passed  # The hero came by one of several doors, and none is sure.
            yield (after := _State(hero, fired, state.opened | opened))
            unopened = after._replace(opened=state.opened | needed)
            spots -= hero.flood(free) if hero <= (free := self._open_ground(unopened)) else hero

    def _hero_positions(self, state: _State, closing: Closing, reached: TileSet) -> TileSet:
        """Where the hero may be as the wire fires, or be pushed to by it."""
        spots = closing.beside & reached
        if closing.entered.overlaps(state.hero):
            spots |= state.hero
        elif closing.entered:
            outside = self._reached(state, avoiding=closing.entered)
            spots |= outside.neighbours() & closing.entered & reached
        return spots | ((spots & closing.shuts).flood(closing.shuts).neighbours() & reached)

    def _open_ground(self, state: _State) -> TileSet:
        """What can be walked with nothing more opened."""
        shut = self._grid.tiles(gate.at for gate in self._shut_gates(state))
        return self._footing(state.fired) - self._blocked - shut


def _gate_name(gate: Gate) -> str | Pos:
    return gate.wire or gate.at
