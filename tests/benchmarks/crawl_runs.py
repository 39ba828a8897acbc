"""Plays one run of the Crawl with a bot, and records what the balance figures are made from."""

from collections import Counter

import msgspec

from app.game.core.events import Died, Hurt, Triggered
from app.game.core.talents import talents_of
from app.game.crawl.bot import Bot, RandomTalentBot, TerrainBlindBot, play_out
from app.game.crawl.game import Crawl
from app.game.crawl.masher import Masher

BOTS = {
    "bot": Bot,
    "masher": Masher,
    "random-talents": RandomTalentBot,
    "no-terrain": TerrainBlindBot,
}
QUIET_TURNS = 3


class Visit(msgspec.Struct):
    """One floor of a run."""

    level: int
    armour: int
    max_hp: int
    """These three are the hero's on arriving."""
    lost: float = 0
    lowest: float = 1
    """These two are shares of the hero's full health."""
    fights: int = 0
    group_fights: int = 0


class Run(msgspec.Struct):
    bot: str
    seed: str
    calling: str
    outcome: str
    depth: int
    cause: str | None
    talents: list[str]
    idle_talents: list[str]
    """Those that have triggers, none of which ever fired."""
    path: str | None
    enchantments: list[int]
    """On each item worn at the end."""
    floors: dict[int, Visit]
    kills: dict[str, int]
    """By what each is put down to."""
    bosses: dict[str, bool]
    """Those met, and whether each was slain."""


class Recorder:
    """A fight begins when a hunting foe is in sight, or a foe is hurt, and ends after three turns
    of neither. Its size is the number of foes that took part, those summoned aside. Foes that are
    met again, as when one has fled, are not a new fight.
    """

    def __init__(self, game):
        self.game, self.floors, self.kills, self.bosses = game, {}, Counter(), set()
        self.foes, self.fought, self.last_turn = set(), set(), 0
        self.fired = set()
        self.arrive()

    def arrive(self):
        game, hero = self.game, self.game.hero
        self.depth, self.fought = game.state.depth, set()
        self.placed = {m.id for m in game.world.state.monsters}
        arrival = Visit(hero.level, hero.stat("armour"), hero.max_hp)
        self.visit = self.floors.setdefault(self.depth, arrival)

    def do(self, command):
        game, hero = self.game, self.game.hero
        events = game.do(command)
        if game.state.depth != self.depth:
            self.end_fight()
            self.arrive()
        hunting = [m for m in game.view.foes() if m.aware and game.view.intent(m) != "waiting"]
        self.bosses.update(m.kind for m in hunting if game.world.monster_def(m).boss)
        ids = {m.id for m in hunting}
        for event in events:
            if isinstance(event, Hurt) and event.who.hero:
                self.visit.lost = round(self.visit.lost + event.amount / hero.max_hp, 3)
                self.visit.lowest = round(min(self.visit.lowest, max(0, hero.health)), 2)
            elif isinstance(event, Hurt) and event.who.seen:
                ids.add(event.who.id)
            elif isinstance(event, Died) and not event.who.hero:
                self.kills[event.by] += 1
            elif isinstance(event, Triggered) and event.who.hero:
                self.fired.add(event.key.rpartition(".")[0])
        if ids:
            self.foes, self.last_turn = self.foes | ids, game.state.turns
        elif self.foes and game.state.turns - self.last_turn >= QUIET_TURNS:
            self.end_fight()

    def end_fight(self):
        if self.foes - self.fought:
            self.visit.fights += 1
            self.visit.group_fights += len(self.foes & self.placed) > 1
        self.foes, self.fought = set(), self.fought | self.foes


def play(setup, bot):
    game = Crawl(setup)
    recorder = Recorder(game)
    outcome = play_out(recorder.do, game, BOTS[bot]())
    recorder.end_fight()
    state, talents = game.state, talents_of(game.content, game.hero)
    return Run(
        bot=bot,
        seed=setup.seed,
        calling=setup.calling,
        outcome=outcome,
        depth=state.depth,
        cause=state.cause,
        talents=[talent.id for talent in talents],
        idle_talents=[
            t.id for t in talents if t.triggers and f"trait.{t.id}" not in recorder.fired
        ],
        path=next((talent.id for talent in talents if talent.kind == "path"), None),
        enchantments=[item.plus for item in game.hero.gear.values()],
        floors=recorder.floors,
        kills=dict(recorder.kills),
        bosses={kind: kind in state.kills for kind in sorted(recorder.bosses)},
    )
