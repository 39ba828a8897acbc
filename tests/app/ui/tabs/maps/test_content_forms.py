"""Making a monster and an item with no TOML typed."""

from dataclasses import replace

from app.jobs.duels import duel
from app.ui.content_forms.fields import OneOf, item_fields, with_keys
from generation.content.items import ItemDef
from generation.content.loader import load_content
from generation.content.schema import build_fields
from generation.content.writer import table_of
from tests.app.ui.pilot import in_loop, press, screen_text, until
from tests.app.ui.tabs.maps.mapping import HALL, mapping, settled, walk_to, write

CONTENT = load_content()


@in_loop
async def test_a_new_monster_is_painted_at_once_and_can_be_edited(home):
    async with mapping(write(home)) as (pilot, editor):
        app = pilot.app
        await press(pilot, "m", *"new", "enter", *"crypt r", "enter", *"Moth", *["down"] * 6, "x")
        await until(pilot, "Health: expected a whole number")
        await press(pilot, "enter", "backspace", "9", *["down"] * 7, "enter", *"erra", "enter")
        await until(pilot, "moves erratically")
        await until(pilot, "Fighter 1")
        await press(pilot, "ctrl+s")
        await until(pilot, lambda: "moth" in app.content.monsters)
        await walk_to(pilot, HALL)
        await press(pilot, "enter")
        await settled(pilot)
        assert editor.document.tools.drawing.tile_at(HALL).piece.id == "moth"
        assert editor.painter.problem_list.problems == []

        await press(pilot, "m", *"edit", "enter", "enter", *["down"] * 7, *"15", "enter")
        await until(pilot, lambda: app.content.monsters["moth"].armour == 15)
        moth = app.content.monsters["moth"]
        assert (moth.hp, moth.habits[-1], moth.weight) == (9, "erratic", 0)

        await press(pilot, "!", *"new", "enter", *"dagger", "enter", *"Pin", "down", "down")
        await until(pilot, "Strikes")
        await press(pilot, "left")
        await until(pilot, lambda: "Strikes" not in screen_text(app))
        await press(pilot, "escape", "n", "enter")
        await until(pilot, lambda: "pin" in app.content.items)
        assert (app.content.items["pin"].kind, app.content.items["pin"].finesse) == ("tool", False)


def test_every_choice_in_the_item_form_is_allowed():
    start, tables = table_of(CONTENT.items["dagger"]), vars(CONTENT)
    kinds = next(field for field in item_fields(CONTENT, start, start) if field.label == "Kind")
    for table in (with_keys(start, keys) for keys in kinds.options.values()):
        for field in item_fields(CONTENT, start, table):
            for keys in field.options.values() if isinstance(field, OneOf) else ():
                assert ItemDef(id="x", **build_fields(ItemDef, with_keys(table, keys), tables)).name


def test_a_duel_is_a_real_fight():
    assert {duel(CONTENT, "fighter", "rat", luck).outcome for luck in range(6)} == {"won"}
    giant = replace(CONTENT.monsters["rat"], hp=500, damage="4d10", accuracy=20)
    content = replace(CONTENT, monsters=CONTENT.monsters | {"rat": giant})
    assert duel(content, "fighter", "rat", 1).outcome == "died"
