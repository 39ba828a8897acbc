"""Every binding has an id, and the same key does the same thing on every tab."""

import pkgutil
from collections import defaultdict
from fnmatch import fnmatch
from importlib import import_module

import pytest
from textual.dom import DOMNode

import app.ui
from app.ui.dialogs import Menu
from app.ui.keymap import ALL_BINDINGS, label_of

STUDIO = ("seeds", "overview", "compare", "sweep", "library", "vaults", "paint")
"""The groups of ids that belong to the Seeds and Vaults tabs."""

RESERVED = {
    "e": ("*.interact", "vaults.change"),
    "x": ("*.look",),
    "n": ("seeds.next", "vaults.next_seed", "maps.roll", "roll.again"),
    "p": ("seeds.previous", "vaults.previous_seed"),
    "r": ("play.rest",),
    "u": ("*.undo", "seeds.back", "library.restore"),
    "Bksp": ("spire.undo", "vaults.clear"),
    "/": ("library.search", "vaults.find", "sweep.filter", "settings.find"),
    "E": ("seeds.edit", "library.open"),
    "I": ("*.inspect",),
    "P": ("seeds.play", "library.play", "vaults.play", "explore.play", "playtest.again"),
    "S": ("*.seed", "seeds.type"),
    "^D": ("library.duplicate", "vaults.save_copy"),
    "^S": ("seeds.save", "vaults.save", "form.save"),
    "X": ("seeds.export", "maps.export"),
    "^G": ("*.map",),
    "^Z": ("recipe.undo", "vaults.undo"),
    "?": ("*.help", "reader.close"),
}
"""Each of these keys does this wherever it can be done, and never anything else."""

SHARED = {
    "N": ("*.new", "seeds.random", "play.leave", "spire.leave"),
    "Space": ("*.pause", "seeds.watch"),
    ".": ("*.step",),
    "+": ("*.faster",),
    "-": ("*.slower",),
    "Del": ("library.delete", "vaults.clear", "seeds.reset", "pins.remove", "settings.reset"),
}
"""These have one key too, which a game or the painter's palette may also use."""


@pytest.fixture(scope="module")
def bindings():
    """Each with its class. `ALL_BINDINGS` also holds those of the tabs that other tests make up."""
    for module in pkgutil.walk_packages(app.ui.__path__, "app.ui."):
        import_module(module.name)
    ours = (kind for kind in kinds_of(DOMNode) if kind.__module__.startswith("app."))
    return [(kind, binding) for kind in ours for binding in vars(kind).get("BINDINGS", ())]


@pytest.fixture(scope="module")
def holders(bindings):
    """The ids that each key is bound to. A menu shows its answers' keys, so any will do there."""
    found = defaultdict(set)
    for _, binding in bindings:
        if binding.id and not is_an_answer(binding):
            for key in binding.key.split(","):
                found[label_of(key)].add(binding.id)
    return dict(found)


def kinds_of(base):
    for kind in base.__subclasses__():
        yield kind
        yield from kinds_of(kind)


def is_an_answer(binding):
    return binding.action.startswith("answer(")


def named(patterns):
    matches = [{id for id in ALL_BINDINGS if fnmatch(id, pattern)} for pattern in patterns]
    assert all(matches), patterns
    return set().union(*matches)


def of_the_studio(ids):
    return {id for id in ids if id.partition(".")[0] in STUDIO}


@pytest.mark.parametrize("key", RESERVED)
def test_a_reserved_key_has_one_meaning(holders, key):
    assert holders[key] == named(RESERVED[key])


@pytest.mark.parametrize("key", SHARED)
def test_what_several_tabs_do_has_one_key(holders, key):
    assert holders[key] >= named(SHARED[key])


def test_a_capital_or_a_chord_of_the_studio_means_nothing_else(holders):
    for key in holders.keys() - {*RESERVED, *SHARED, *"HJKL"}:
        is_command = (len(key) == 1 and key.isupper()) or (len(key) == 2 and key[0] == "^")
        if is_command and of_the_studio(holders[key]):
            assert len(holders[key]) == 1, (key, holders[key])


def test_no_binding_has_only_keys_that_a_browser_keeps(bindings):
    kept = {"ctrl+n", "ctrl+t", "ctrl+w", "ctrl+q", "ctrl+p", "ctrl+tab", "f11", "f12"}
    assert not [binding.id for _, binding in bindings if kept >= set(binding.key.split(","))]


def test_replays_are_left_to_the_games(holders):
    assert not of_the_studio(holders["R"])


def test_the_key_for_the_minimap_and_the_metrics_changes_nothing_anywhere(holders):
    assert holders["m"] == {"realm.minimap", "seeds.metrics", "compare.marks", "paint.monster"}


@pytest.mark.parametrize(
    "screen", [("seeds",), ("library",), ("vaults", "paint"), ("maps", "paint"), ("sweep",)]
)
def test_no_key_is_bound_twice_on_a_screen(holders, screen):
    for key, ids in holders.items():
        assert len({id for id in ids if id.partition(".")[0] in (*screen, "move")}) < 2, key


def test_only_row_letters_have_no_id(bindings):
    nameless = {
        (kind, b.action.partition("(")[0]) for kind, b in bindings if b.id not in ALL_BINDINGS
    }
    assert nameless == {(Menu, "pick")}
