"""Offers of talents, and whole builds in play."""

import random
from zipfile import ZipFile

import pytest
from msgspec.json import encode

from app.game.core.commands import ChooseTalent
from app.game.core.events import Refused, Triggered
from app.game.core.growth import gain_xp, xp_for_level
from app.game.core.skills import active_skills
from app.game.core.talent_appraisal import best_trait
from app.game.core.talents import talents_of
from app.game.core.traits import add_trait
from app.game.crawl.bot import Bot
from app.game.crawl.game import Crawl
from app.game.crawl.morgue import morgue
from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup
from app.game.grid.commands import Cast, Move, Wait
from app.game.grid.narration import narrate
from app.jobs.simulate.base import Result, SimulationOptions
from app.jobs.simulate.batch import play_one
from app.jobs.simulate.talent_summary import TalentSummary
from app.storage.saves.replay import verify
from app.storage.saves.run import Run, load_run
from generation import load_sources
from generation.content.loader import load_content
from generation.content.references import references_in
from generation.model.geometry import DIRECTIONS
from tests.app.game.grid.terrain_scenes import room_floor
from tests.app.game.scenes import floor_from, gift, of
from tests.app.game.talents.talent_scenes import Played, Scene
from tests.promises.releases import FOLDER

CLASSES = ("fighter", "rogue", "cleric", "wizard")
OLD_HOME = FOLDER / "0.1.0" / "home.zip"
ARENA = """
    ############
    #..A.ww,,B.#
    #.@..wwA,..#
    #.D..~.0.D.#
    #oo.B..ii.A#
    ############
"""


def at_level(game, level):
    gain_xp(game.world, game.hero, xp_for_level(game.content, level) - game.hero.xp)
    game.world.take_events()
    return game


def new_game(seed="1", calling="fighter"):
    floors = (floor_from("###\n#@#\n###"),)
    return Crawl(Setup(seed=seed, calling=calling, floors=floors, content=load_content()))


def take_all(game, pick=lambda options: options[0]):
    offers = []
    while offer := game.talent_offer():
        offers.append(offer)
        assert not of(Refused, game.do(ChooseTalent(pick(offer.options).id)))
    return offers


@pytest.mark.parametrize("calling", CLASSES)
def test_three_at_each_level_and_two_paths_at_the_fifth_however_long_they_are_put_off(calling):
    prompt = new_game(calling=calling)
    offers = [offer for level in range(1, 11) for offer in take_all(at_level(prompt, level))]
    shapes = [(offer.level, offer.kind, len({t.id for t in offer.options})) for offer in offers]
    assert shapes.pop(3) == (5, "path", 2)
    assert shapes == [(level, "talent", 3) for level in range(2, 11)]
    assert take_all(at_level(new_game(calling=calling), 10)) == offers
    assert any(offers[3].options[0].id in talent.needs for talent in offers[4].options)


def test_choosing_takes_no_time_and_no_dice_and_only_what_is_on_offer_can_be_had():
    game = at_level(new_game(), 2)
    before, offer = game.fingerprint(), game.talent_offer()
    for wrong in ("zeal", "berserker", "no such thing"):
        assert of(Refused, game.do(ChooseTalent(wrong)))
    taken = offer.options[1]
    assert narrate(game.do(ChooseTalent(taken.id)))[0].text == f"You learn {taken.name}."
    assert game.fingerprint() == before and game.talent_offer() is None
    assert f"Talents\n  {taken.name}\n" in morgue(game)


@pytest.mark.parametrize("calling", CLASSES)
def test_seeds_give_other_builds_and_between_them_offer_every_talent(calling):
    games = [at_level(new_game(str(seed), calling), 10) for seed in range(20)]
    pick = random.Random(0).choice
    offered = {t.id for game in games for offer in take_all(game, pick) for t in offer.options}
    traits = load_content().traits.values()
    assert offered == {t.id for t in traits if calling in t.classes and "crawl" in t.games}
    assert len({frozenset(game.hero.traits) for game in games}) == len(games)


def test_a_talent_is_not_offered_before_the_skill_that_it_changes():
    firsts = (at_level(new_game(str(seed)), 2).talent_offer().options for seed in range(40))
    assert not {t.id for options in firsts for t in options} & {"battering_ram", "eye_of_the_storm"}


def test_the_bot_builds_on_what_it_has_and_says_so():
    game, traits = new_game(), load_content().traits
    add_trait(game.world, game.hero, "anvil")
    pick = best_trait(game.content, game.hero, [traits["cleave"], traits["carry_through"]])
    assert (pick.trait.id, pick.reason) == ("carry_through", "it goes with Anvil")


@pytest.mark.parametrize(
    ("calling", "talent", "rows", "skill"),
    [
        ("fighter", "firebrand", "@A", "pitch_blade"),
        ("rogue", "roll_and_cut", "@A./...", "tumble"),
        ("wizard", "rainmaker", "@....A", "cloudburst"),
    ],
)
def test_the_bot_uses_what_a_talent_grants(calling, talent, rows, skill):
    played = Played(Scene(rows, [], None), calling, [talent])
    played.hero.skills = [skill]
    assert Bot().choose(played.game.view).skill == skill


def random_command(game, rng):
    hero, skills = game.hero, active_skills(game.content, game.hero)
    spots = [foe.at for foe in game.view.foes()] + [rng.choice(list(game.view.visible))]
    cast = Cast(rng.choice(skills).id, rng.choice(spots))
    return rng.choice([cast, cast, Move(rng.choice(DIRECTIONS)), Wait(), Move(hero.facing)])


@pytest.mark.parametrize("seed", range(8))
def test_a_random_build_plays_on_the_same_from_a_save_and_replays(seed):
    """Half the heroes take talents as a player would, and half have 25 of any class."""
    rng, content = random.Random(seed), load_content()
    kinds = [m.id for tier in (2, 3, 4) for m in content.monster_pool("crawl", tier)]
    floor = room_floor(ARENA, **{letter: rng.choice(kinds) for letter in "ABD"})
    setup = Setup(seed=str(seed), calling=CLASSES[seed % 4], floors=(floor,), content=content)
    game = at_level(Crawl(setup), 10)
    take_all(game, rng.choice)
    talents = [t.id for t in content.traits.values() if t.classes and "crawl" in t.games]
    for talent in rng.sample(talents, 25) if seed >= 4 else ():
        add_trait(game.world, game.hero, talent)
    gift(game, max_hp=100, max_mana=40)
    run, bot, events = Run(RULEBOOK, setup, game.snapshot()), Bot(), []

    def next_command():
        is_bots = run.game.hero.alive and rng.random() < 0.5
        return bot.choose(run.game.view) if is_bots else random_command(run.game, rng)

    events += [event for _ in range(12) for event in run.do(next_command())]
    loaded = Run.restore(run.document())
    for _ in range(30):
        command = next_command()
        events += (happened := run.do(command))
        assert loaded.do(command) == happened
    assert encode(loaded.game.snapshot()) == encode(run.game.snapshot())
    verify(loaded)
    assert of(Triggered, events) and narrate(events)


def test_a_hero_of_the_first_release_is_offered_the_talents_of_their_level(tmp_path):
    with ZipFile(OLD_HOME) as home:
        save = next(name for name in home.namelist() if name.startswith("saves/crawl"))
        game = at_level(load_run(tmp_path / home.extract(save, tmp_path)).game, 6)
    assert [offer.level for offer in take_all(game)] == [2, 3, 4, 5, 5, 6]
    assert len(talents_of(game.content, game.hero)) == 6
    for trait in game.content.traits.values():
        for table, id in references_in(trait):
            assert id in getattr(game.content, table)
        add_trait(game.world, game.hero, trait.id)
    bot = Bot()
    gift(game, max_hp=500)
    assert not [e for _ in range(40) for e in of(Refused, game.do(bot.choose(game.view)))]


def test_a_late_talent_is_measured_against_the_runs_that_got_as_far():
    summary = TalentSummary()
    runs = [("died", ["weak"]), ("won", ["strong", "late"])] * 5
    for outcome, talents in runs:
        facts = {"depth": 1, "turns": 1, "cause": None, "level": 1, "score": 0}
        summary.add(Result(seed="1", calling="rogue", outcome=outcome, talents=talents, **facts))
    assert "rogue best: strong +50±22, late +0±0, weak -50±22" in summary.lines()


def test_a_simulated_run_reports_its_talents():
    options = SimulationOptions(game="crawl", sources=load_sources(), bot="bot", ticks=500)
    result = play_one(options, "1", "fighter").result
    assert len(result.talents) == result.level - 1 > 0
