"""Keys as terminals, browsers and keyboard layouts send them, and keys that are repeated."""

from typing import ClassVar

import pytest
from textual.events import Key
from textual.widgets import Input

from app.ui.dialogs import Choice, Menu, Prompt
from app.ui.keymap import bind
from app.ui.tabs.base import Tab
from app.ui.tabs.registry import TabSpec
from tests.app.ui.pilot import in_loop, opened, press, screen_text, settle, still, toasts


class Shop(Tab, can_focus=True):
    BINDINGS: ClassVar = [
        bind("shop.open", "e,enter", "open", "Open"),
        bind("shop.more", "plus", "note('more')", "More"),
        bind("shop.less", "minus", "note('less')", "Less"),
        bind("shop.walk", "j", "note('walk')", "Walk"),
    ]
    spends = False

    def on_mount(self):
        self.noted = []

    def action_note(self, what):
        self.noted.append(what)

    def action_open(self):
        wares = [Choice(name, name) for name in ("axe", "bow", "cap", "dart", "egg")]
        self.studio.open(Menu("Shop", wares, spends=self.spends), self.noted.append)


TABS = [TabSpec("play", "f2", f"{__name__}:Shop")]


async def send(pilot, key, character=None):
    pilot.app.post_message(Key(key, character))
    await settle(pilot)


@in_loop
async def test_the_number_pad_of_the_kitty_protocol_is_plus_and_minus():
    async with opened(tabs=TABS) as pilot:
        await send(pilot, "add")
        await send(pilot, "subtract")
        assert pilot.app.tab.noted == ["more", "less"]


@in_loop
async def test_a_letter_right_after_escape_is_both_keys():
    async with opened(tabs=TABS) as pilot:
        await press(pilot, "e")
        await send(pilot, "alt+j", "j")
        assert len(pilot.app.screen_stack) == 1 and pilot.app.tab.noted == ["walk"]


@in_loop
async def test_an_alt_chord_that_the_user_has_bound_stays_whole(home):
    still(home, "[keys]", 'shop.more = "alt+j"')
    async with opened(tabs=TABS) as pilot:
        await send(pilot, "alt+j", "j")
        assert pilot.app.tab.noted == ["more"]


@pytest.mark.parametrize("key", ["ctrl+left", "alt+left", "alt+b"])
@in_loop
async def test_in_a_text_box_alt_moves_by_words_and_never_closes_it(key):
    async with opened(tabs=TABS) as pilot:
        await pilot.app.push_screen(Prompt("Name"))
        await press(pilot, *"a c")
        await send(pilot, key)
        await send(pilot, "alt+j", "j")
        await press(pilot, "b")
        assert pilot.app.screen.query_one(Input).value == "a bc"


@in_loop
async def test_cyrillic_letters_give_one_hint_but_can_be_typed():
    async with opened(tabs=TABS) as pilot:
        await pilot.app.push_screen(Prompt("Name"))
        await send(pilot, "ж", "ж")
        assert pilot.app.screen.query_one(Input).value == "ж" and not toasts(pilot.app)
        await press(pilot, "escape")
        for letter in "рол":
            await send(pilot, letter, letter)
        [hint] = toasts(pilot.app)
        assert "keyboard layout" in hint


@in_loop
async def test_a_spare_key_gives_way_to_the_users_own_use_of_it(home):
    still(home, "[keys]", 'shop.more = "f10"')
    async with opened(tabs=TABS) as pilot:
        await press(pilot, "f10")
        assert pilot.app.tab.noted == ["more"] and pilot.app.keymap.keys("app.quit") == ["ctrl+q"]


@pytest.mark.parametrize(
    ("spends", "keys", "bought"),
    [
        (False, "e e e", []),
        (False, "e e enter", ["egg"]),
        (False, "e b", ["bow"]),
        (False, "e down e", ["egg"]),
        (False, "enter enter", ["axe"]),
        (True, "enter enter enter", []),
        (True, "enter enter a", ["axe"]),
    ],
)
@in_loop
async def test_the_key_that_opened_a_menu_does_not_choose_when_repeated(spends, keys, bought):
    async with opened(tabs=TABS) as pilot:
        pilot.app.tab.spends = spends
        await press(pilot, *keys.split())
        assert pilot.app.tab.noted == bought
        assert bought or "if you mean it" in screen_text(pilot.app)


@in_loop
async def test_rows_keep_the_letters_that_they_are_given():
    async with opened(tabs=TABS) as pilot:
        chosen = []
        for key in "Cab":
            rows = [Choice("cap", "", letter="C"), Choice("new", ""), Choice("axe", "", letter="a")]
            await pilot.app.push_screen(Menu("Pack", rows), chosen.append)
            await press(pilot, key)
        assert chosen == ["cap", "axe", "new"]
