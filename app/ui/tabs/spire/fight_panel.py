"""A fight, drawn: each foe's portrait, health and next move, and what else the room will do."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from textwrap import wrap

from textual.content import Content

from app.game.core.describe import describe_trait, sentence
from app.game.core.dice import odds
from app.game.core.stat_words import bonus_phrases
from app.game.core.traits import traits_of
from app.game.spire.challenges import Foe
from app.game.spire.harm import effects_range
from app.game.spire.option import percent
from app.game.spire.rooms.fight import FightRoom
from app.game.spire.rooms.foes import intent_of, move_of
from app.ui.look import Look
from app.ui.tabs.spire.blows import Blows, health_bar
from app.ui.tabs.spire.portraits import draw_portrait, portrait_of
from app.ui.text import fit, line, plain, spread
from generation.words import counted

_WIDEST = 72
_LEAST_BESIDE_A_PORTRAIT = 18
_LONGEST_BAR = 24
_BETWEEN_MOVES = ("cleared", "solve", "pass", "shift", "stir", "floor", "fight_start")
_TELL_WIDTH = 30
"""A monster's text is shown in its own entry if it is no longer than this."""

Rows = list[tuple[Foe | None, Content]]
"""Each with the foe that a click on it aims at."""


@dataclass(frozen=True)
class FightPanel:
    room: FightRoom
    look: Look
    blows: Blows = field(default_factory=dict)
    flashing: bool = False

    def rows(self, width: int, height: int) -> Rows:
        """The fullest layout that fits: gaps go first, then the fallen, then lesser portraits.

        Any rows left over tell the keeper's moves and the climber's own rules.
        """
        width, fight = max(14, min(width, _WIDEST)), self.room.state
        fallen = [
            f for f in fight.foes if f.alive or (f.id in self.blows and self.blows[f.id].fatal)
        ]
        living, notes = fight.living, list(self._notes(width))
        for foes, pictured, gap, noted in (
            (fallen, len(fallen), 1, len(notes)),
            (fallen, len(fallen), 0, 0),
            (living, len(living), 0, 0),
            (living, 1, 0, 0),
            (living, 0, 0, 0),
        ):
            rows: Rows = []
            for index, foe in enumerate(foes):
                entry = self._entry(foe, width, index < pictured)
                rows += [(None, plain(""))] * gap + [(foe, row) for row in entry]
            if len(rows) + noted + gap <= height:
                break
        gap = len(rows) + len(notes) < height
        rows += [(None, row) for row in [plain("")] * gap + notes]
        for heading, entries in (("Its moves", self._moves()), ("In play", self._build())):
            section = [plain(""), plain(heading, "bold $primary")]
            for name, words in entries:
                first, *more = wrap(f"{name}. {words}", width, subsequent_indent="  ")
                entry = [line(first[: len(name) + 1], (first[len(name) + 1 :], "$muted"))]
                entry += [plain(row, "$muted") for row in more]
                if len(rows) + len(section) + len(entry) <= height:
                    section += entry
            rows += [(None, row) for row in section] * (len(section) > 2)
        return rows

    def _moves(self) -> Iterator[tuple[str, str]]:
        """Of a warden or a Guardian, which is worth studying."""
        world, keeper = self.room.world, self.room.state.foes[0]
        for skill in keeper.skills if world.room.rank and keeper.alive else ():
            move, wait = move_of(world, keeper, skill), keeper.cooldowns.get(skill)
            words = [f"{move.damage} damage"] * bool(move.damage.most) + [move.also] * bool(
                move.also
            )
            words += ["wound up first"] * bool(move.wait)
            when = "chosen" if skill == keeper.intent else f"ready in {wait}" if wait else "ready"
            yield move.name, sentence([*words, when])

    def _build(self) -> Iterator[tuple[str, str]]:
        """The climber's traits that can still fire in this fight, the newest first."""
        content, hero = self.room.world.content, self.room.hero
        for trait in reversed(traits_of(content, hero)):
            if any(trigger.when not in _BETWEEN_MOVES for trigger in trait.triggers):
                yield trait.name, " ".join(describe_trait(content, trait, hero))

    def _entry(self, foe: Foe, width: int, pictured: bool) -> list[Content]:
        portrait = portrait_of(self.room.world.content, foe.kind)
        picture = draw_portrait(portrait, self.look, self.blows.get(foe.id), flashing=self.flashing)
        beside = width - picture[0].cell_length - 1
        if not pictured or beside < _LEAST_BESIDE_A_PORTRAIT:
            return self._brief(foe, width)
        words = [fit(self._name(foe), beside), self._health(foe, beside)]
        if foe.alive:
            words += [*self._intent(foe, beside), *self._nature(foe, beside)]
        above = [plain("")] * min(1, max(0, len(picture) - len(words)) // 2)
        blank = plain(" " * picture[0].cell_length)
        return [
            line(left or blank, " ", right or "")
            for left, right in zip_longest(picture, above + words)
        ]

    def _brief(self, foe: Foe, width: int) -> list[Content]:
        blow = self.blows.get(foe.id)
        mark = plain(f"{blow.words} ", f"bold {blow.style}") if blow else ""
        head = spread(self._name(foe), line(mark, f"{foe.hp}/{foe.max_hp}"), width)
        return [head, *(line("  ", row) for row in self._intent(foe, width - 2))]

    def _name(self, foe: Foe) -> Content:
        if not foe.alive:
            return plain(f"✗ {foe.name}", "$muted")
        aimed = foe is self.room.state.target
        return plain(f"{'▸' if aimed else '·'} {foe.name}", "bold $accent" if aimed else "bold")

    def _health(self, foe: Foe, width: int) -> Content:
        figures = f" {foe.hp}/{foe.max_hp}"
        length = min(_LONGEST_BAR, width - 2 * len(str(foe.max_hp)) - 2)
        return line(health_bar(foe, self.blows.get(foe.id), length), figures)

    def _intent(self, foe: Foe, width: int) -> list[Content]:
        """On more rows if one would clip it."""
        intent = intent_of(self.room.world, foe)
        harm = f" for {intent.damage}" * bool(intent.damage.most)
        if foe.has("helpless"):
            return [plain("loses its move", "$success")]
        if intent.wait:
            when = "next turn" if intent.wait == 1 else f"in {intent.wait} turns"
            words = f"readying {intent.name}{harm}: {when}"
            return [plain(row, "$warning") for row in wrap(words, width)]
        chance = f" ({percent(intent.chance)})" * (intent.chance < 1)
        heavy = intent.mean > self.room.hero.max_hp / 4
        also = f"{',' if harm else ':'} {intent.also}" * bool(intent.also)
        style = "bold $error" if heavy else "$error" if harm else "$warning"
        move = f"{'! ' * heavy}{intent.name}{harm}"
        if len(move + chance + also) <= width:
            return [line((move, style), (chance + also, "$muted"))]
        rows = [plain(row, style) for row in wrap(move + chance, width)]
        return rows + [plain(row, "$muted") for row in wrap(intent.also, width)]

    def _nature(self, foe: Foe, width: int) -> list[Content]:
        """Its conditions, and then what it does for its allies, if there is a row to spare."""
        content = self.room.world.content
        held = ", ".join(f"{content.statuses[each.id].name} {each.turns}" for each in foe.statuses)
        rows = [plain(row, "$secondary") for row in wrap(held, width)]
        tell = content.monsters[foe.kind].text
        if len(tell) <= _TELL_WIDTH and (not rows or width > 2 * _TELL_WIDTH - 10):
            rows += [plain(row, "italic $muted") for row in wrap(tell, width)]
        return rows

    def _notes(self, width: int) -> Iterator[Content]:
        for words, style in self._facts():
            yield from (plain(row, style) for row in wrap(words, width))

    def _facts(self) -> Iterator[tuple[str, str]]:
        room, world, hero = self.room, self.room.world, self.room.hero
        content, target = world.content, room.state.target
        if hazard := room.hazard:
            when = f"in {counted(room.hazard_in, 'round')}" if room.hazard_in else "this round"
            chance = percent(odds(hero.stat("dodge"), world.domain.dc))
            cost = effects_range(world, hazard.effects)
            words = f"{hazard.name} {when}, for {cost}. Speed evades: {chance}."
            yield words, "$muted" if room.hazard_in else "$warning"
        if dc := room.outpace_dc:
            chance = percent(odds(hero.stat("dodge"), dc))
            yield f"Each round, Speed may cost them their turn: {chance}.", "$muted"
        for foe in room.state.living:
            if len(text := content.monsters[foe.kind].text) > _TELL_WIDTH:
                yield text + " No stun holds it." * content.monsters[foe.kind].boss, "italic"
        for status in (content.statuses[each.id] for each in target.statuses):
            yield f"{status.name.capitalize()}: {status.text}", "$muted"
        bonuses = content.monsters[target.kind].bonuses
        if resists := bonus_phrases({s: n for s, n in bonuses.items() if "resist" in s}):
            yield f"{target.name}: {', '.join(resists)}.", "$muted"
        if world.room.rank and world.guardian_bonus:
            yield f"Your delay made it {world.guardian_bonus}% stronger.", "$warning"
