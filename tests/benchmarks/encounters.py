"""How fights go: `python -m tests.benchmarks.encounters 1 100 --bot bot --bot masher`.

A fight begins when a foe that is aware of the hero is in sight, or a foe is hurt, and ends after
three turns of neither. Its size is the number of foes that took part, those summoned aside.
Foes that are met again, as when one has fled, are not a new fight.
"""

import argparse
from collections import Counter

from app.game.core.events import Hurt
from app.game.crawl.bot import Bot, play_out
from app.game.crawl.game import Crawl
from app.game.crawl.masher import Masher
from app.game.crawl.setup import Setup
from generation import open_generator

BOTS = {"bot": Bot, "masher": Masher}
QUIET_TURNS = 3


class PastLastFloor(Exception):
    pass


class FightCounter:
    def __init__(self, tally):
        self.tally, self.foes, self.depth, self.last_turn = tally, set(), 0, 0
        self.placed, self.fought = set(), set()

    def watch(self, game, events):
        state, view = game.state, game.view
        if state.depth != self.depth:
            self.end()
            self.fought = set()
            self.depth, self.placed = state.depth, {m.id for m in game.world.state.monsters}
        hunting = [m for m in view.foes() if m.aware and view.intent(m) != "waiting"]
        ids = {m.id for m in hunting}
        ids |= {e.who.id for e in events if isinstance(e, Hurt) and not e.who.hero and e.who.seen}
        if ids:
            self.foes, self.last_turn = self.foes | ids, state.turns
        elif state.turns - self.last_turn >= QUIET_TURNS:
            self.end()
        return hunting

    def end(self):
        if self.foes - self.fought and self.depth > 1:
            several = len(self.foes & self.placed) > 1
            self.tally.update(["fights", ("fights", self.depth)])
            self.tally.update(["several", ("several", self.depth)] * several)
        self.foes, self.fought = set(), self.fought | self.foes


def play(setup, bot, last_floor, tally, bosses):
    game, fights, met = Crawl(setup), FightCounter(tally), set()

    def do(command):
        hunting = fights.watch(game, game.do(command))
        met.update(m.kind for m in hunting if "keeps_lair" in game.world.monster_def(m).habits)
        if game.state.depth > last_floor:
            raise PastLastFloor

    try:
        outcome = play_out(do, game, bot)
    except PastLastFloor:
        outcome = "alive"
    fights.end()
    state = game.state
    tally.update(["runs", outcome, ("ended", state.depth if outcome == "died" else 0)])
    tally.update(["floor 2"] * (state.deepest >= 2) + ["floor 4"] * (state.deepest >= 4))
    for kind in met:
        bosses[kind].update(["met"] + ["slain"] * (kind in state.kills))
        bosses[kind]["killed"] += state.cause == game.content.monsters[kind].name
    return outcome, state


def report(name, tallies, bosses):
    print(f"{name:<8} floor 2  floor 4   won  stuck  fights of 2+  deaths on floors 1-12")
    total = sum(tallies.values(), Counter())
    for calling, tally in {**tallies, "all": total}.items():
        second, fourth, won = (tally[key] / tally["runs"] for key in ("floor 2", "floor 4", "won"))
        several = tally["several"] / max(1, tally["fights"])
        deaths = " ".join(str(tally["ended", depth]) for depth in range(1, 13))
        print(
            f"{calling:<8} {second:>7.0%} {fourth:>8.0%} {won:>5.0%} {tally['stuck']:>6}"
            f" {several:>13.0%}  {deaths}"
        )
    shares = (total["several", d] / total["fights", d] for d in range(2, 12) if total["fights", d])
    print("fights of 2+ from floor 2 down:", *(f"{share:.0%}" for share in shares))
    for kind, tally in bosses.items():
        if tally:
            print(f"{kind}: met {tally['met']}, slain {tally['slain']}, killed {tally['killed']}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--bot", choices=BOTS, action="append")
    parser.add_argument("--last-floor", type=int, default=12, help="stop each run below it")
    parser.add_argument("--verbose", action="store_true", help="print a line for every run")
    options, crawl = parser.parse_args(), open_generator()
    content = crawl.sources.content
    for name in options.bot or BOTS:
        tallies = {calling: Counter() for calling in content.playable("crawl")}
        bosses = {kind: Counter() for kind in content.monsters}
        for seed in map(str, range(options.first, options.last + 1)):
            depths = range(1, min(12, options.last_floor + 2) + 1)
            floors = tuple(crawl.generate(seed, depth) for depth in depths)
            for calling, tally in tallies.items():
                setup = Setup(seed=seed, calling=calling, floors=floors, content=content)
                outcome, state = play(setup, BOTS[name](), options.last_floor, tally, bosses)
                if outcome == "stuck" or (options.verbose and outcome != "alive"):
                    print(seed, name, calling, outcome, state.depth, state.cause, flush=True)
        report(name, tallies, bosses)


if __name__ == "__main__":
    main()
