"""Short scripts of play with loaded dice, and what each leaves behind, for tables of rules.

A script is a row of words. `red:arena` names the room; it is otherwise a red arena with two
sturdy foes that only strike. Words before `/` are done before the climber goes in.
"""

from collections import Counter

from app.game.core.actor import Item
from app.game.core.conditions import add_status
from app.game.core.events import Attacked, Hurt, StatusGained
from app.game.core.stats import refresh
from app.game.core.traits import add_trait, remove_trait
from app.game.spire.climb import Climb
from app.game.spire.commands import Choose, Go
from app.game.spire.mana import scar
from app.game.spire.rewards import win_room
from app.game.spire.rooms.opening import new_challenge
from tests.app.game.spire.climbs import CONTENT, rolling, staged

ROOMS = {
    "arena": {},
    "hall": {"rank": "warden"},
    "puzzle": {"monsters": (), "puzzle": "gems"},
    "gauntlet": {"monsters": (), "hazards": ("darts", "gale", "tiles")},
    "strength": {"monsters": (), "feature": "lid"},
    "sanctuary": {"monsters": (), "feature": "sanctuary"},
}
DICE = {"fair": 0.55, "crit": 0.99, "miss": 0.0, "luck": 0.29}
STURDY = 400


class Script:
    def __init__(self, text, traits=(), monsters=("quartz_urchin",) * 2, rune="", inert=True):
        before, _, after = text.rpartition("/")
        room = next((word for word in text.split() if word.partition(":")[2] in ROOMS), "red:arena")
        colour, _, kind = room.partition(":")
        fields = {"type": "arena" if kind == "hall" else kind, "monsters": monsters} | ROOMS[kind]
        self.climb = climb = rolling(Climb(staged(colour=colour, **fields)), DICE["fair"])
        self.world, self.hero, self.events, self.foes = climb.world, climb.hero, [], []
        remove_trait(self.world, self.hero, "sp_rule_quartz")
        self.hero.gifts |= {"max_hp": STURDY, "max_mana": 40, "accuracy": 9}
        self.hero.gear["weapon"].rune = rune
        for trait in traits:
            add_trait(self.world, self.hero, trait)
        refresh(self.world, self.hero)
        self.hero.hp, self.hero.mana = 300, 36
        self._play(before, room)
        self.world.here.waiting[1] = self._challenge(inert)
        self.do(Go(1))
        self._play(after, room)

    def _challenge(self, inert):
        self.world.here.room = 1
        challenge = new_challenge(self.world)
        self.world.here.room, self.foes = 0, getattr(challenge, "foes", [])
        for foe in self.foes:
            foe.gifts["max_hp"], foe.hp = STURDY, 300
            if inert:
                foe.skills, foe.intent = [], None
            refresh(self.world, foe)
        return challenge

    def do(self, command):
        self.events += self.climb.do(command)

    def _play(self, words, room):
        for word in words.split():
            step, _, times = word.partition("*")
            for _ in range(int(times or 1) * (step != room)):
                name, _, value = step.partition(":")
                if name in DICE:
                    rolling(self.climb, DICE[name])
                elif hasattr(self, f"step_{name}"):
                    getattr(self, f"step_{name}")(*filter(None, [value]))
                else:
                    self.do(Choose(step))
                self.events += self.world.take_events()
                self._reopened()

    def _reopened(self):
        """A step may change the state behind the climb's back, so its options are listed again."""
        self.climb.do(Choose("nothing"))
        return self.climb

    def step_cast(self, skill):
        self.hero.skills += {f"sp_{skill}"} - set(self.hero.skills)
        self.hero.cooldowns.pop(f"sp_{skill}", None)
        self._reopened()
        self.do(Choose(f"cast:sp_{skill}"))

    def step_kill(self):
        self.foes[0].hp = 1
        self.do(Choose("strike"))

    def step_wind(self):
        self.foes[0].intent, self.foes[0].wait = "sp_crush", 1

    def step_foe(self, status):
        add_status(self.world, self.foes[0], status, 9)

    def step_me(self, status):
        add_status(self.world, self.hero, status, 9, source=next(iter(self.foes), None))

    def step_hp(self, points):
        self.hero.hp = int(points)

    def step_foe_hp(self, points):
        self.foes[0].hp = int(points)

    def step_mana(self, points):
        self.hero.mana = int(points)

    def step_rich(self):
        self.hero.gold, self.hero.pack = 1000, [Item("sp_crowbar")]

    def step_time(self, rooms):
        self.world.here.time = int(rooms)

    def step_scar(self):
        scar(self.world, self.hero, 1)

    def step_after_the_same(self):
        alike = (
            room for room in self.world.floor.rooms[2:] if room.colour == self.world.room.colour
        )
        self.world.here.cleared.append(next(alike).id)

    def step_floor(self):
        self.world.go_up_to(2)

    def step_again(self):
        """Go back into the room as if it had never been cleared."""
        self.world.here.cleared.remove(1)
        self.world.start(new_challenge(self.world))

    def step_clear(self):
        if 1 in self.world.here.cleared:
            self.step_again()
        win_room(self.world, xp=False)

    def step_solve(self):
        if 1 in self.world.here.cleared:
            self.step_again()
        for move in self._reopened().active_room.puzzle().solve():
            self.do(Choose(f"move:{move}"))

    def result(self):
        """Numbers by name. `foe:exposed` counts the times that the first foe became so."""
        hero, world = self.hero, self.world
        ids = {status.name: id for id, status in CONTENT.statuses.items()}
        gained = Counter(
            f"{('me', 'foe', 'other')[min(event.who.id, 2)]}:{ids[event.name].removeprefix('sp_')}"
            for event in self.events
            if isinstance(event, StatusGained)
        )
        numbers = {
            **hero.bonuses,
            **{
                f"{who}_{stat}": amount
                for who, foe in zip(("foe", "other"), self.foes, strict=False)
                for stat, amount in foe.bonuses.items()
            },
            **dict(zip(("foe", "other"), (foe.hp for foe in self.foes), strict=False)),
            "hp": hero.hp,
            "mana": hero.mana,
            "gold": hero.gold,
            "time": world.here.time,
            "free": world.free_rooms,
            "foes": len(self.foes),
            "conditions": len(hero.statuses),
            "waits": sum(hero.cooldowns.get(skill, 0) for skill in hero.skills),
            "blows": sum(isinstance(e, Attacked) and e.who.hero for e in self.events),
            "wounds": sum(isinstance(e, Hurt) and e.who.hero for e in self.events),
            "revealed": world.here.revealed,
        }
        return Counter(numbers | gained)


def unmet(expected, having, lacking):
    """Those of the expected changes, such as `+hp -foe`, that did not come about."""
    signs = {"+": 1, "-": -1}
    return [
        each
        for each in expected.split()
        if (having[each[1:]] - lacking[each[1:]]) * signs[each[0]] <= 0
    ]
