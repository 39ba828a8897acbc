from importlib import import_module
from typing import ClassVar

import pytest

from app.storage.settings import load_settings
from app.ui.dialogs import Choice, Confirm, Menu, Prompt
from app.ui.help import with_keys
from app.ui.keymap import Keymap, bind
from app.ui.links import EditVault
from app.ui.seeds import random_seed
from app.ui.tabs.base import Tab
from app.ui.tabs.registry import TABS as REAL_TABS
from app.ui.tabs.registry import TabSpec
from app.ui.text import plain
from app.ui.widgets.header import SEED_WIDTH
from app.ui.widgets.log import MessageLog
from generation.pipeline.seed import parse_seed
from tests.app.ui.pilot import (
    in_loop,
    opened,
    press,
    screen_text,
    settle,
    still,
    toasts,
    type_ahead,
    until,
)


class Counter(Tab, can_focus=True):
    HELP = "Press {counter.count} to count."
    BINDINGS: ClassVar = [
        bind("counter.count", "c", "count", "Count", show=True),
        *(bind(f"counter.{k}", k, "count", f"Long label {k}", show=True) for k in "dfghimnq"),
    ]
    count, link, unsaved, problem = 0, None, False, None

    def compose(self):
        yield MessageLog(classes="box")

    def action_count(self):
        self.count += 1

    async def follow(self, link):
        self.link = link

    async def may_quit(self):
        return not self.unsaved or await self.studio.ask(Confirm("Unsaved", "Really?"))

    def persist(self):
        return self.problem


TABS = [
    TabSpec("play", "f2", f"{__name__}:Counter"),
    TabSpec("vaults", "f4", f"{__name__}:Counter"),
]


@in_loop
async def test_a_tab_is_built_when_first_shown_and_keeps_its_state():
    async with opened(tabs=TABS) as pilot:
        app = pilot.app
        await press(pilot, "c")
        assert list(app.tabs) == ["play"]
        await pilot.click(offset=(screen_text(app).index("Vaults"), 0))
        await until(pilot, lambda: app.current == "vaults" and app.focused is app.tab)
        await press(pilot, "c", "c", "ctrl+t", "c", "c")
        assert {name: tab.count for name, tab in app.tabs.items()} == {"play": 3, "vaults": 2}


@in_loop
async def test_a_link_brings_its_tab_to_the_front():
    async with opened(tabs=TABS) as pilot:
        pilot.app.follow(EditVault(id="ossuary"))
        await until(pilot, lambda: pilot.app.tab.link == EditVault(id="ossuary"))
        assert pilot.app.current == "vaults"


@in_loop
async def test_a_rebound_key_works_and_is_the_one_shown(home):
    still(home, "[keys]", 'counter.count = "Ctrl+G"')
    async with opened(tabs=TABS) as pilot:
        await press(pilot, "c", "ctrl+g")
        footer = screen_text(pilot.app).split("\n")[-1]
        assert footer.startswith(" ^G Count") and footer.endswith("? Help")
        await pilot.click(offset=(2, 23))
        await until(pilot, lambda: pilot.app.tab.count == 2)
        await press(pilot, "?")
        await until(pilot, "Press ^G to count.")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('keys.counter.cuont = "x"', 'did you mean "counter.count"'),
        ('keys.counter.count = "hyper+banana"', "is not a key"),
        ('keys.counter.count = "d"', "share a key"),
        ('theme = "plaid"', 'use "dark" or "light"'),
        ("[/b", "not valid TOML"),
    ],
)
@in_loop
async def test_a_fault_in_the_settings_is_named(home, line, said):
    still(home, line)
    async with opened(tabs=TABS) as pilot:
        await until(pilot, lambda: any(said in toast for toast in toasts(pilot.app)))


@in_loop
async def test_the_palette_changes_a_setting_for_good(home):
    async with opened(tabs=TABS) as pilot:
        assert not screen_text(pilot.app).isascii()
        await press(pilot, "ctrl+p", *"plain ascii")
        await until(pilot, "Plain ASCII: turn on")
        await pilot.press("enter")
        await until(pilot, lambda: load_settings(home.settings).ascii)
        await until(pilot, lambda: screen_text(pilot.app).isascii())


@in_loop
async def test_a_tab_is_picked_from_the_palette():
    async with opened() as pilot:
        await press(pilot, "ctrl+p", *"spire")
        await until(pilot, "Spire tab")
        await pilot.press("enter")
        await until(pilot, lambda: pilot.app.current == "spire")


@in_loop
async def test_the_palette_survives_being_closed_twice():
    async with opened(tabs=TABS) as pilot:
        await press(pilot, "ctrl+p")
        palette = pilot.app.screen
        palette.dismiss()
        palette.dismiss()
        await press(pilot, "c")
        assert pilot.app.tab.count == 1


@in_loop
async def test_quitting_asks_about_unsaved_work_and_failed_writes():
    async with opened(tabs=TABS) as pilot:
        app = pilot.app
        app.tab.unsaved, app.tab.problem = True, "the disk is full"
        for answers in ("n", "yn"):
            await press(pilot, "ctrl+q")
            for answer, question in zip(answers, ("Really?", "the disk is full"), strict=False):
                await until(pilot, question)
                await press(pilot, answer)
            assert app.return_code is None and len(app.screen_stack) == 1
        app.tab.unsaved, app.tab.problem = False, None
        await pilot.press("ctrl+q")
    assert app.return_code == 0


@in_loop
async def test_a_name_is_never_markup_or_an_escape():
    name = "[/b] $x \x1b[2J"
    async with opened(tabs=TABS) as pilot:
        pilot.app.tab.seed = name
        pilot.app.tell(name)
        await pilot.app.push_screen(Menu(name, [Choice(1, name, name)], text=name))
        await until(pilot, lambda: screen_text(pilot.app).count("[/b] $x ?[2J") >= 4)
        assert "\x1b" not in screen_text(pilot.app)


@in_loop
async def test_a_menu_ignores_a_disabled_choice_and_a_prompt_a_bad_answer():
    async with opened(tabs=TABS) as pilot:
        results = []
        choices = [Choice(1, "one", enabled=False), Choice(2, "two")]
        await pilot.app.push_screen(Menu("Pick", choices), results.append)
        await press(pilot, "a", "enter", "z", "j", "enter")
        prompt = Prompt("Seed", check=lambda typed: str(parse_seed(typed)))
        await pilot.app.push_screen(prompt, results.append)
        await press(pilot, "enter")
        await until(pilot, "the seed is empty")
        await press(pilot, *"Moth?", "enter")
        assert results == [2, "moth?"]


@in_loop
async def test_the_log_counts_repeats_and_runs_a_busy_turn_together():
    async with opened(tabs=TABS) as pilot:
        log = pilot.app.query_one(MessageLog)
        log.add(["Drip."])
        log.add(["Drip.", "One.", "Two.", "Three."])
        await settle(pilot)
        assert "Drip. ×2 One. Two. Three." in screen_text(pilot.app)


@pytest.mark.parametrize("size", [(80, 24), (4, 2)])
@in_loop
async def test_a_list_can_be_paged_however_little_room_it_has(size):
    async with opened(size=size, tabs=TABS) as pilot:
        menu = Menu("Pick", [Choice(n, str(n)) for n in range(3)])
        await pilot.app.push_screen(menu)
        await press(pilot, "down", *["pagedown"] * 3)
        assert menu.highlighted.value == 2
        await press(pilot, "escape", "ctrl+p")
        await type_ahead(pilot, "down", "pagedown", "pagedown", "pageup", "escape")
        assert pilot.app.is_running


@in_loop
async def test_without_colour_bad_news_is_bold_and_not_dim(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with opened(tabs=TABS) as pilot:
        log = pilot.app.query_one(MessageLog)
        log.add([plain("Ouch.", "$error")])
        assert [span.style for span in log.history().spans] == ["bold"]


@pytest.mark.parametrize("spec", REAL_TABS, ids=lambda spec: spec.name)
def test_the_help_of_every_tab_opens_on_basics_that_fit_80x24(spec):
    module, _, name = spec.class_path.partition(":")
    tab, keymap = getattr(import_module(module), name), Keymap({})
    rows = with_keys(tab.BASICS.strip(), keymap).plain.split("\n")
    assert 5 < len(rows) <= 16 and max(map(len, rows)) <= 72
    assert with_keys(tab.HELP, keymap)


def test_a_random_seed_fits_the_header_at_80_columns():
    assert max(len(random_seed()) for _ in range(50)) <= SEED_WIDTH
