import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest

from app.game.core.actor import Item
from app.game.core.commands import Refusal, Use
from app.game.spire.bot import Bot
from app.game.spire.rulebook import RULEBOOK
from app.storage.house import BadHouse, HouseFile
from app.storage.saves.run import Run, load_run
from app.storage.saves.save_index import read_save_index
from app.storage.saves.slot import Slot
from tests.app.game.spire.climbs import CONTENT, setup_of

HERE = Path(__file__).parent
BELL, AXE = Item("sp_escape_bell"), Item("quartz_axe", plus=1)


class Killed(BaseException):
    pass


def stocked(saves):
    file = HouseFile(saves)
    with file.changing() as house:
        house.store += [BELL, AXE]
    return file


def new_climb(saves, id="first"):
    slot = Slot(saves, Run(RULEBOOK, setup_of(id=id, kit=(BELL, AXE))))
    slot.run.game.hero.gold = 70
    return slot


def ring(file, slot):
    slot.run.do(Use(slot.run.game.hero.pack.index(BELL)))
    file.bank(slot)


def test_the_kit_leaves_the_store_and_the_loot_comes_back_once(home):
    file, slot = stocked(home.saves), new_climb(home.saves)
    file.send_out(slot)
    assert file.read().store == []
    ring(file, slot)
    file.bank(slot)
    shutil.copy(slot.path, home.saves / "spire-copy.json")
    house = file.read()
    assert (house.treasury, house.store, house.banked) == (70, [AXE], ["first"])
    assert [each.heir.cause for each in house.heirs] == ["rang the Bell"]


def test_stopping_at_any_write_neither_loses_nor_doubles_anything(tmp_path, monkeypatch):
    """Every change to the disk is a rename, so the program is stopped at each in turn."""
    rename = Path.replace
    for stop in count():
        saves, renames = tmp_path / str(stop), count()
        file, slot = stocked(saves), new_climb(saves)

        def dying(source, target, stop=stop, renames=renames):
            if next(renames) >= stop:
                raise Killed
            return rename(source, target)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", dying)
            try:
                file.send_out(slot)
                ring(file, slot)
                break
            except Killed:
                pass
        house, living = HouseFile(saves).read(), read_save_index(saves, "spire").living
        heroes = [load_run(saved.path).game.hero for saved in living]
        held = [item for hero in heroes for item in (*hero.pack, *hero.gear.values())]
        assert [*house.store, *held].count(AXE) == 1
        assert house.treasury + sum(hero.gold for hero in heroes) == (70 if house.departed else 0)
        assert [*house.store, *held].count(BELL) == (0 if house.banked else 1)
        assert HouseFile(saves).read() == house
    assert stop >= 6


def test_two_climbs_cannot_take_the_same_thing(home):
    file = stocked(home.saves)
    file.send_out(new_climb(home.saves))
    with pytest.raises(Refusal, match="Another climber"):
        file.send_out(new_climb(home.saves, "second"))
    assert len(read_save_index(home.saves, "spire").living) == 1


def test_changes_made_at_once_all_count(home):
    def add(_):
        with HouseFile(home.saves).changing() as house:
            house.treasury += 1

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(add, range(9)))
    assert HouseFile(home.saves).read().treasury == 9


def test_a_practice_climb_is_never_banked(home):
    file, slot = stocked(home.saves), new_climb(home.saves, id="")
    ring(file, slot)
    assert file.read().treasury == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty; mend it, or put house.json.bak"),
        ('{"format": 1, "treasury": -5}', "treasury"),
        ('{"format": 1, "tresury": 5}', "tresury"),
        ('{"format": 2}', "newer Undercroft .format 2.; upgrade to open it$"),
    ],
)
def test_a_bad_house_is_named_and_left_alone_and_the_climb_is_banked_later(home, text, cause):
    file, slot = stocked(home.saves), new_climb(home.saves)
    with file.changing():
        good = file.path.read_bytes()
    file.path.write_text(text)
    with pytest.raises(BadHouse, match=f"house.json: .*{cause}"):
        ring(file, slot)
    assert file.path.read_text() == text
    file.path.write_bytes(good)
    assert (file.read().treasury, file.read().store) == (70, [AXE])


def test_a_house_that_was_moved_away_is_built_again_from_the_climbs(home):
    file, slot = stocked(home.saves), new_climb(home.saves)
    ring(file, slot)
    file.path.unlink()
    assert (file.read().treasury, file.read().store) == (70, [AXE])


def test_what_the_tables_no_longer_hold_stays_in_the_house(home):
    with HouseFile(home.saves).changing() as house:
        house.store.append(Item("from_a_mod"))
        house.levels["from_a_mod"] = 2
    file, slot = stocked(home.saves), Slot(home.saves, Run(RULEBOOK, setup_of(id="a", house=house)))
    file.send_out(slot)
    assert slot.close() and load_run(slot.path).setup.house == house
    assert Item("from_a_mod") in file.read().store and file.read().levels == {"from_a_mod": 2}


def test_improvements_are_paid_for_and_reach_the_next_heir(home):
    file, yard = HouseFile(home.saves), CONTENT.spire.improvements["yard"]
    with file.changing() as house:
        house.treasury = 250
        house.improve(yard)
    with pytest.raises(Refusal, match="costs 600 gold; the House has 50"), file.changing() as house:
        house.improve(yard)
    plain, hardy = (Run(RULEBOOK, setup_of(**f)).game.hero for f in ({}, {"house": file.read()}))
    assert hardy.max_hp == plain.max_hp + 6


def test_the_first_formats_still_open(home):
    home.saves.mkdir()
    shutil.copy(HERE / "house-format-1.json", home.saves / "house.json")
    house = HouseFile(home.saves).read()
    assert (house.treasury, house.store, len(house.heirs)) == (70, [AXE], 1)
    run = load_run(HERE / "spire-format-1.json")
    assert Bot().play_out(run.do, run.game, turns=run.game.state.turns + 30) != "stuck"
