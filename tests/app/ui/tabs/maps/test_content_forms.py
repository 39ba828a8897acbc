"""Making a monster and an item with no TOML typed."""

from dataclasses import replace
from functools import partial

import pytest
from textual.widgets import Input

from app.jobs.duels import duel
from app.ui.content_forms.actions import ContentActions
from app.ui.content_forms.entry_fields import item_fields
from app.ui.content_forms.fields import KindField, OneOf, updated
from app.ui.content_forms.rule_fields import effect_fields, skill_fields, trigger_fields
from generation.content.effects import Effect
from generation.content.loader import load_content
from generation.content.schema import build_fields
from generation.content.triggers import Trigger
from generation.content.writer import table_of
from tests.app.ui.pilot import in_loop, press, screen_text, settle, type_ahead, until
from tests.app.ui.tabs.maps.mapping import HALL, mapping, settled, walk_to, write

CONTENT = load_content()


@in_loop
async def test_a_new_monster_is_painted_at_once_and_can_be_edited(home):
    async with mapping(write(home)) as (pilot, editor):
        app = pilot.app
        await type_ahead(
            pilot, "m", *"new", "enter", *"crypt r", "enter", *"Moth", *["down"] * 6, "x"
        )
        await until(pilot, "Health: expected a whole number")
        await press(pilot, "enter", "backspace", "9")
        await type_ahead(pilot, *["down"] * 7, "enter", *"erra", "enter")
        await until(pilot, "moves erratically")
        await until(pilot, "Fighter 1")
        await press(pilot, "ctrl+s")
        await until(pilot, lambda: "moth" in app.content.monsters)
        await walk_to(pilot, HALL)
        await press(pilot, "enter")
        await settled(pilot)
        assert editor.document.tools.drawing.tile_at(HALL).piece.id == "moth"
        assert editor.painter.problem_list.problems == []

        await type_ahead(pilot, "m", *"edit", "enter", "enter", *["down"] * 7, *"15", "enter")
        await until(pilot, lambda: app.content.monsters["moth"].armour == 15)
        moth = app.content.monsters["moth"]
        assert (moth.hp, moth.habits[-1], moth.weight) == (9, "erratic", 0)

        await type_ahead(pilot, "!", *"new", "enter", *"dagger", "enter", *"Pin", "down", "down")
        await until(pilot, "Strikes")
        await press(pilot, "left")
        await until(pilot, lambda: "Strikes" not in screen_text(app))
        await press(pilot, "escape", "n", "enter")
        await until(pilot, lambda: "pin" in app.content.items)
        assert (app.content.items["pin"].kind, app.content.items["pin"].finesse) == ("tool", False)


@in_loop
async def test_a_late_event_for_the_first_letter_does_not_undo_the_rest(home, monkeypatch):
    monkeypatch.setattr("app.ui.content_forms.form.run_duels", lambda *_: iter(()))
    async with mapping() as (pilot, _):
        ContentActions(pilot.app, "monster", lambda _: None).new(1)
        await type_ahead(pilot, *"crypt r", "enter", *"Moth")
        await until(pilot, "Moth, 6/6")
        pilot.app.screen.on_input_changed(Input.Changed(pilot.app.focused, "M"))
        await settle(pilot)
        assert "Moth, 6/6" in screen_text(pilot.app)


@in_loop
async def test_a_monster_is_given_a_new_skill_and_a_new_trigger(home, monkeypatch):
    monkeypatch.setattr("app.ui.content_forms.form.run_duels", lambda *_: iter(()))
    async with mapping() as (pilot, _):
        app = pilot.app
        ContentActions(app, "monster", lambda _: None).new(1)
        await type_ahead(pilot, *"crypt r", "enter", *"Moth", *["up"] * 4, "enter", "enter")
        await type_ahead(pilot, *"hot w", "enter", *"Dust", "down", "down", "left")
        await until(pilot, "◂ line")
        await press(pilot, "enter")
        await until(pilot, "Dust: flings wax")
        await type_ahead(pilot, "down", "enter", "enter", "enter", *"tu", "enter")
        await until(pilot, "Each turn: it takes 1d6 fire damage.")
        await type_ahead(pilot, "down", "down", "enter", "enter", "right")
        await until(pilot, "heals 1d6")
        await press(pilot, "enter", "ctrl+s", "ctrl+s")
        await until(pilot, lambda: "moth" in app.content.monsters)
    content = load_content([app.folders.own_content])
    moth, heal = content.monsters["moth"], Effect(kind="heal", dice="1d6")
    assert (moth.skills, content.skills["dust"].shape) == (("dust",), "line")
    assert moth.triggers == (Trigger(when="turn", to="self", then=(heal,)),)


@pytest.mark.parametrize(
    ("start", "asked"),
    [
        (CONTENT.items["dagger"], item_fields),
        (CONTENT.skills["hot_wax"], skill_fields),
        (Effect(kind="damage", dice="1d6", element="fire", save="dodge"), effect_fields),
        (Trigger(when="hit", then=(Effect(kind="cure"),)), partial(trigger_fields, of_hero=True)),
    ],
    ids=["item", "skill", "effect", "trigger"],
)
def test_every_choice_in_a_form_is_allowed(start, asked):
    kind, tables, first = type(start), vars(CONTENT), table_of(start)
    kinds = next(field for field in asked(CONTENT, first, first) if isinstance(field, KindField))
    for table in (updated(first, keys) for keys in kinds.options.values()):
        for field in asked(CONTENT, first, table):
            for name, keys in field.options.items() if isinstance(field, OneOf) else ():
                stated = build_fields(kind, updated(table, keys), tables)
                made = kind(**stated, **{"id": "x"} if hasattr(start, "id") else {})
                assert field.label == "Works as" or field.chosen(table_of(made)) == name


def test_a_duel_is_a_real_fight():
    assert {duel(CONTENT, "fighter", "rat", luck).outcome for luck in range(6)} == {"won"}
    giant = replace(CONTENT.monsters["rat"], hp=500, damage="4d10", accuracy=20)
    content = replace(CONTENT, monsters=CONTENT.monsters | {"rat": giant})
    assert duel(content, "fighter", "rat", 1).outcome == "died"
