"""The panel that says why the hero acts: their goals, their progress and their gear."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from textual.content import Content

from app.game.core.actor import Item
from app.game.core.inventory import item_name
from app.game.core.stat_words import bonus_phrases
from app.game.core.stats import sets_worn
from app.game.grid.describe import Description
from app.game.realm.ages import last_entrance
from app.game.realm.gear import BEST_GEAR, RATED, grade_of, held
from app.game.realm.loop import WorldLoop
from app.game.realm.rematches import modifiers_of
from app.game.realm.state import AIMemory, Score
from app.game.realm.worlds import DungeonWorld
from app.ui.board import panels
from app.ui.look import Look
from app.ui.text import Text, fit, line, lines, meter, packed, plain, spread
from app.ui.widgets.panel import Excerpt
from generation.content.realm import GRADES, TIERS
from generation.words import counted

RARITIES = {"common": "#c8c8c8", "uncommon": "#7fd87f", "rare": "#6cb4ff", "epic": "#d890ff"}

_WIDE = 38
_SHORT, _ROOMY, _TALL = 12, 21, 24


class InspectPanel(Excerpt):
    def update(self, game: WorldLoop, look: Look, subject: Sequence[Description]) -> None:
        """With a `subject`, such as a creature that was clicked, it comes first."""
        self.set_class(bool(subject), "-subject")
        self.retitle("Inspect" if subject else panels.hero_title(game.content, game.hero))
        if subject:
            text = panels.described(subject)
            self.show(lambda width: _with_goals(text, game.state.ai, width, self.size.height))
        else:
            self.show(lambda width: lines(*_overview(game, look, width, self.size.height)))


def _overview(game: WorldLoop, look: Look, width: int, height: int) -> Iterator[Text]:
    ai, dungeon_world = game.state.ai, game.dungeon_world
    gauges = panels.hero_text(game.view, look, width, roomy=False).split("\n")
    ailments = Content(" ").join(panels.conditions(game.view, look))
    if height < _SHORT:
        yield gauges[0]
    else:
        yield from (*gauges[:2], ailments or gauges[2])
        yield _heading("Goals", ai.state.value, width)
    yield from _goals(ai, width, most=7 if height < _SHORT else None)
    progress = (
        _dungeon_progress(game, dungeon_world, look, width)
        if dungeon_world
        else _next_tier(game, width)
    )
    if height < _ROOMY:  # There is no row to spare for a heading.
        next(progress)
    yield from progress
    yield from _gear(game, look, width, height >= _TALL)


def _with_goals(subject: Content, ai: AIMemory, width: int, height: int) -> Content:
    """The goals stay under a description, where there is room for both."""
    if subject.get_height({}, max(width, 1)) + len(ai.scores) + 2 > height:
        return subject
    goals = (fit(row, width) for row in _goals(ai, width))
    return lines(subject, "", _heading("Goals", ai.state.value, width), *goals)


def _goals(ai: AIMemory, width: int, most: int | None = None) -> Iterator[Content]:
    """With room for only `most`, the lowest scores are left out."""
    shown = sorted(ai.scores, key=lambda score: -score.value)[:most]
    for score in filter(shown.__contains__, ai.scores):
        yield _goal(score._replace(value=round(score.value, 2)), score is ai.best, width)


@lru_cache(maxsize=64)
def _heading(title: str, note: str, width: int) -> Content:
    rule = "─" * max(0, width - len(title) - len(note) - 2)
    return line((title, "bold $primary"), (f" {rule} ", "$faint"), (note, "$secondary"))


@lru_cache(maxsize=256)
def _goal(score: Score, chosen: bool, width: int) -> Content:
    style = "bold $accent" if chosen else "" if score.value else "$muted"
    bar = meter(score.value, 1, 4, "$accent" if chosen else "$primary") if width >= _WIDE else ""
    figure = f"{round(score.value * 100):>3} "
    name = f"{'▸' if chosen else ' '}{score.goal:<8}"[: 9 if bar else 8]
    return line((name, style), bar, (figure, style), (score.why, "" if chosen else "$muted"))


def _dungeon_progress(
    game: WorldLoop, dungeon_world: DungeonWorld, look: Look, width: int
) -> Iterator[Text]:
    floor, (cleared, rooms, enemies) = dungeon_world.floor, dungeon_world.progress()
    template = dungeon_world.template
    yield _heading("Dungeon", f"difficulty {floor.difficulty:.1f}", width)
    yield spread(
        f"Rooms cleared {cleared}/{rooms}", plain(counted(enemies, "foe"), "$muted"), width
    )
    kind, boss = game.content.monsters[template.boss], dungeon_world.boss
    name = plain(kind.name, f"bold {look.ink(kind.colour)}")
    if boss is None:
        yield spread(name, plain("slain", "$success"), width)
    elif boss.aware or boss.hp < boss.max_hp or dungeon_world.perceives(boss):
        bar = meter(boss.hp, boss.max_hp, max(4, width - 26), "$error")
        yield spread(name, line(bar, f" {boss.hp}/{boss.max_hp}"), width)
    else:
        yield spread(name, plain("alive, not met", "$muted"), width)
    yield _stock(game)
    for modifier in modifiers_of(game.content, game.state.dungeons[floor.entrance - 1]):
        yield line((f"{modifier.name} ", "$warning"), (modifier.text, "$muted"))


def _next_tier(game: WorldLoop, width: int) -> Iterator[Text]:
    tally, before = game.state.tally, game.state.age.earlier_totals
    top, hero = game.now.top_tier, game.hero
    setbacks = f"{tally.escapes - before.escapes} fled, {tally.deaths - before.deaths} lost"
    yield _heading("Raids", f"{tally.clears - before.clears} won, {setbacks}", width)
    if last_entrance(game.content, game.land):
        ready = "$success" if hero.level >= game.now.last_level else "$warning"
        yield line("The last: ", (f"level {hero.level}/{game.now.last_level}", ready))
    elif top == TIERS[-1]:
        yield plain("Ready for every tier", "$success")
    else:
        level, gear = game.now.thresholds(top + 1)
        yield line(
            f"Tier {top + 1}: ",
            (f"level {hero.level}/{level}", "$success" if hero.level >= level else "$warning"),
            ", ",
            (
                f"gear {game.now.pack_report.gear}/{gear}",
                "$success" if game.now.pack_report.gear >= gear else "$warning",
            ),
        )
    yield _stock(game)


def _stock(game: WorldLoop) -> Content:
    items = game.content.items
    materials = (
        f"{count} {items[item].name.split()[0].lower()}"
        for item, count in held(game.hero).items()
        if items[item].kind == "material"
    )
    return plain(", ".join((counted(game.now.pack_report.potions, "potion"), *materials)), "$muted")


def _item_label(game: WorldLoop, item: Item, look: Look) -> Content:
    rarity = game.content.items[item.id].rarity
    style = "" if rarity == "common" else look.ink(RARITIES[rarity])
    return plain(item_name(game.content, game.hero, item), style)


def _gear(game: WorldLoop, look: Look, width: int, tall: bool) -> Iterator[Text]:
    content, hero = game.content, game.hero
    yield _heading("Gear", f"{game.now.pack_report.gear}/{BEST_GEAR}", width)
    worn = {slot: content.items[item.id] for slot, item in hero.gear.items()}
    labels = {slot: _item_label(game, item, look) for slot, item in hero.gear.items()}
    accessories = [label for slot, label in labels.items() if slot not in RATED]
    if not tall:
        pieces = [labels[slot] for slot in RATED if slot in labels] + accessories
        for pair in (pieces[n : n + 2] for n in range(0, min(len(pieces), 6), 2)):
            yield line(*(line(fit(piece, width // 2 - 1), " ") for piece in pair)).rstrip()
        return
    for slot in RATED:
        grade = grade_of(content, worn[slot].id) if slot in worn else 0
        pips = line(("●" * grade, "$accent"), ("○" * (GRADES[-1] - grade), "$faint"))
        rarity = worn[slot].rarity if slot in worn and worn[slot].tiers else ""
        label = labels.get(slot) or plain(f"no {slot}", "$muted")
        yield spread(label, line((f"{rarity} ", "$muted"), pips), width)
    yield from packed(accessories, width, Content(", ")) or [plain("")]
    for each, count in sets_worn(content, hero):
        earned = [grant.bonuses for grant in each.grants if count >= grant.worn]
        phrases = ", ".join(phrase for bonuses in earned for phrase in bonus_phrases(bonuses))
        title = f"{each.name} {count}/{len(each.pieces)} "
        yield line((title, "$success" if earned else "$muted"), (phrases, "$muted"))
