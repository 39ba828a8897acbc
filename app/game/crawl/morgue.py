"""The morgue file: a run's record as plain text."""

from collections.abc import Iterator, Sequence

from app.game.core.combat import attack_stats
from app.game.core.narration import cause_phrase
from app.game.core.ranks import rank_label
from app.game.core.talents import talents_of
from app.game.crawl.game import Crawl
from generation.content.runes import runed_name
from generation.words import capitalised, counted

_LAST_MESSAGES = 12


def epitaph(game: Crawl) -> str:
    summary = game.summary()
    if summary.outcome == "died":
        return f"Killed by {cause_phrase(summary.cause or 'mischance')} on floor {summary.depth}"
    if summary.outcome == "won" and not summary.cause:
        return (
            f"Slew {game.last_boss or 'its master'} and took the {game.place.removeprefix('The ')}"
        )
    cause = summary.cause or "still exploring"
    return f"{capitalised(cause)} on floor {summary.depth}"


def morgue(game: Crawl, log: Sequence[str] = ()) -> str:
    return "\n".join(_lines(game, log)) + "\n"


def _lines(game: Crawl, log: Sequence[str]) -> Iterator[str]:
    content, hero, summary = game.content, game.hero, game.summary()
    yield f"{hero.name}, level {hero.level} {content.classes[hero.kind].name}"
    if game.story.id and not game.story.is_crawl:
        yield f"In {game.story.name}"
    yield f"{epitaph(game)}, after {counted(summary.turns, 'turn')}."
    yield f"Seed {summary.seed}, score {summary.score}{', scouted' * summary.scouted}."
    if summary.rank:
        yield f"Difficulty: {rank_label(summary.rank)}."
    yield ""
    yield "  ".join(f"{name} {hero.score(name)}" for name in hero.attributes)
    yield (
        f"Health {hero.hp}/{hero.max_hp}  Armour {hero.stat('armour')}  "
        f"Damage {attack_stats(content, hero).damage}  Gold {hero.gold}"
    )
    items = [*hero.gear.values(), *hero.pack]
    sections = {
        "Talents": [talent.name for talent in talents_of(content, hero)],
        "Skills": [content.skills[skill].name for skill in hero.skills],
        "Carried": [
            runed_name(content.items[item.id].name, content.runes.get(item.rune))
            + f" {item.plus:+}" * bool(item.plus)
            + f" x{item.count}" * (item.count > 1)
            for item in items
        ],
        "Slain": [
            f"{count:>3} {content.monsters[kind].name}"
            for kind, count in sorted(game.state.kills.items(), key=lambda kill: -kill[1])
        ],
        "Deeds": [f"{turn:>6} {deed}" for turn, deed in game.state.deeds],
        "Last words": list(log[-_LAST_MESSAGES:]),
        "The last floor": _map(game),
    }
    for title, lines in sections.items():
        if lines:
            yield from ("", title, *(f"  {line}".rstrip() for line in lines))


def _map(game: Crawl) -> list[str]:
    rows = [list(row) for row in game.view.rows()]
    for monster in game.view.monsters():
        rows[monster.at[1]][monster.at[0]] = game.content.monsters[monster.kind].glyph
    rows[game.hero.at[1]][game.hero.at[0]] = "@"
    return [text for row in rows if (text := "".join(row).rstrip())]
