"""A fight, drawn: each foe's portrait, health and next move, and what else the room will do."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from textwrap import wrap
from typing import NamedTuple

from textual.content import Content

from app.game.core.describe import describe_trait, sentence
from app.game.core.dice import odds
from app.game.core.stat_words import bonus_phrases
from app.game.core.traits import traits_of
from app.game.core.triggers import countdowns
from app.game.spire.challenges import Foe
from app.game.spire.harm import effects_range
from app.game.spire.option import percent
from app.game.spire.rooms.fight import FightRoom
from app.game.spire.rooms.foes import intent_of, move_of
from app.ui.look import Look
from app.ui.tabs.spire.blows import Blows, health_bar
from app.ui.tabs.spire.portraits import SMALL_WIDTH, draw_portrait, portrait_of
from app.ui.text import fit, line, packed, plain, spread
from generation.words import counted

_WIDEST = 72
_LEAST_BESIDE_A_PORTRAIT = 18
_LONGEST_BAR = 24
_BETWEEN_MOVES = ("cleared", "solve", "pass", "shift", "stir", "floor", "fight_start")
_TELL_WIDTH = 30
"""A monster's text is shown in its own entry if it is no longer than this."""

Rows = list[tuple[tuple[Foe, ...], Content]]
"""Each with the foes that a click on it aims at, who share its width evenly."""


class _Layout(NamedTuple):
    foes: list[Foe]
    pictured: int
    """How many of them, from the first, have a portrait."""
    spaced: bool = False
    """A gap above each foe, and room for every note."""
    tells: bool = False
    """A foe's short text is shown even if its conditions take a row."""
    abreast: bool = False
    """All but the first foe stand side by side, under it."""


@dataclass(frozen=True)
class FightPanel:
    room: FightRoom
    look: Look
    blows: Blows = field(default_factory=dict)
    flashing: bool = False

    def rows(self, width: int, height: int) -> Rows:
        """The fullest layout that fits.

        Any rows left over tell the guardian's moves and the climber's own rules.
        """
        width = max(14, min(width, _WIDEST))
        facts = [
            [plain(row, style) for row in wrap(words, width)] for words, style in self._facts()
        ]
        noted = sum(map(len, facts))
        for layout in self._layouts(width):
            rows: Rows = []
            for index, foe in enumerate(layout.foes[: 1 if layout.abreast else None]):
                entry = self._entry(foe, width, index < layout.pictured, layout.tells)
                rows += [((), plain(""))] * layout.spaced + [((foe,), row) for row in entry]
            if layout.abreast:
                rows += self._abreast(tuple(layout.foes[1:]), width)
            if len(rows) + (noted + 1) * layout.spaced <= height:
                break
        rows += [((), plain(""))] * (len(rows) + noted < height)
        for fact in facts:
            rows += [((), row) for row in fact] * (len(rows) + len(fact) <= height)
        for heading, entries in (("Its moves", self._moves()), ("In play", self._build())):
            section = [plain(""), plain(heading, "bold $primary")]
            for name, words in entries:
                first, *more = wrap(f"{name}. {words}", width, subsequent_indent="  ")
                entry = [line(first[: len(name) + 1], (first[len(name) + 1 :], "$muted"))]
                entry += [plain(row, "$muted") for row in more]
                if len(rows) + len(section) + len(entry) <= height:
                    section += entry
            rows += [((), row) for row in section] * (len(section) > 2)
        return rows

    def _layouts(self, width: int) -> Iterator[_Layout]:
        """From the fullest to the barest."""
        fight = self.room.state
        living = fight.living
        fallen = [
            f for f in fight.foes if f.alive or (f.id in self.blows and self.blows[f.id].fatal)
        ]
        yield _Layout(fallen, len(fallen), spaced=True, tells=True)
        yield _Layout(fallen, len(fallen), tells=True)
        yield _Layout(fallen, len(fallen))
        yield _Layout(living, len(living))
        if 0 < (len(living) - 1) * (SMALL_WIDTH + 1) <= width:
            yield _Layout(living, len(living), abreast=True)
        yield _Layout(living, 1)
        yield _Layout(living, 0)

    def _moves(self) -> Iterator[tuple[str, str]]:
        """Of a warden or a Guardian, which is worth studying."""
        world, guardian = self.room.world, self.room.state.foes[0]
        for skill in guardian.skills if world.room.rank and guardian.alive else ():
            move, wait = move_of(world, guardian, skill), guardian.cooldowns.get(skill)
            words = [f"{move.damage} damage"] * bool(move.damage.most)
            words += [move.also] * bool(move.also) + ["wound up first"] * bool(move.wait)
            when = "chosen" if skill == guardian.intent else f"ready in {wait}" if wait else "ready"
            yield move.name, sentence([*words, when])

    def _build(self) -> Iterator[tuple[str, str]]:
        """The climber's traits that can still fire: the newest first, the Domain's rule last."""
        content, hero = self.room.world.content, self.room.hero
        rule, newest_first = self.room.world.domain.rule, traits_of(content, hero)[::-1]
        for trait in sorted(newest_first, key=lambda each: each.id == rule):
            if any(trigger.when not in _BETWEEN_MOVES for trigger in trait.triggers):
                yield trait.name, " ".join(describe_trait(content, trait, hero))

    def _entry(self, foe: Foe, width: int, pictured: bool, tells: bool) -> list[Content]:
        picture = self._picture(foe)
        beside = width - picture[0].cell_length - 1
        if not pictured or beside < _LEAST_BESIDE_A_PORTRAIT:
            return self._brief(foe, width)
        words = [fit(self._name(foe), beside), self._health(foe, beside)]
        if foe.alive:
            words += [*self._intent(foe, beside), *self._nature(foe, beside, tells)]
        above = [plain("")] * min(1, max(0, len(picture) - len(words)) // 2)
        blank = plain(" " * picture[0].cell_length)
        return [
            line(left or blank, " ", right or "")
            for left, right in zip_longest(picture, above + words)
        ]

    def _abreast(self, foes: tuple[Foe, ...], width: int) -> Rows:
        """A column each: the portrait, and under it the name, health and next move."""
        each = (width + 1) // len(foes) - 1
        columns = [
            [
                *(row for row in self._picture(foe) if row.plain.strip()),
                spread(
                    self._name(foe), f"{foe.hp}/{foe.max_hp}", min(each, _LEAST_BESIDE_A_PORTRAIT)
                ),
                *self._intent(foe, each),
            ]
            for foe in foes
        ]
        return [
            (foes, Content(" ").join(fit(cell or "", each) for cell in row))
            for row in zip_longest(*columns)
        ]

    def _picture(self, foe: Foe) -> list[Content]:
        portrait = portrait_of(self.room.world.content, foe.kind)
        return draw_portrait(portrait, self.look, self.blows.get(foe.id), flashing=self.flashing)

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
            lands = self.room.state.round + intent.wait
            words = f"readying {intent.name}{harm} in round {lands}"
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

    def _nature(self, foe: Foe, width: int, tells: bool) -> list[Content]:
        """Its conditions, and then what it does for its allies, if there is a row to spare."""
        content = self.room.world.content
        held = (f"{content.statuses[each.id].name} {each.turns}" for each in foe.statuses)
        rows = packed(
            (plain(each, "$secondary") for each in held), width, plain(", ", "$secondary")
        )
        for name, left in countdowns(content, foe):
            if name:
                rows.append(plain(f"{name}: {left} to go", "$warning" if left == 1 else "$muted"))
        tell = content.monsters[foe.kind].text
        if len(tell) <= _TELL_WIDTH and (tells or not rows):
            rows += [plain(row, "italic $muted") for row in wrap(tell, width)]
        return rows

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
                yield text + " Stuns do not work." * content.monsters[foe.kind].boss, "italic"
        for status in (content.statuses[each.id] for each in target.statuses):
            yield f"{status.name.capitalize()}: {status.text}", "$muted"
        bonuses = content.monsters[target.kind].bonuses
        if resists := bonus_phrases({s: n for s, n in bonuses.items() if "resist" in s}):
            yield f"{target.name}: {', '.join(resists)}.", "$muted"
        if world.room.rank and world.guardian_bonus:
            yield f"Your delay made it {world.guardian_bonus}% stronger.", "$warning"
