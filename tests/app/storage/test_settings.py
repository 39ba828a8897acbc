import pytest

from app.storage.atomic import WriteFailed
from app.storage.settings import Settings, load_settings, store_keys, store_mod, store_setting

CLEAN = """\
# Mine, café and all.
theme = "light"
ascii = true

[keys]
play.search = "f"
"play.pack" = ["i", "tab"]

[realm]
cooldown = 300
"""
READ = Settings(
    theme="light",
    ascii=True,
    keys={"play.search": "f", "play.pack": "i,tab"},
    tables={"realm": {"cooldown": 300}},
)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


def test_no_file_means_the_defaults(home):
    assert load_settings(home.settings) == Settings()


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_it_reads_the_same_however_it_was_saved(home, encoding):
    home.settings.write_bytes(CLEAN.replace("\n", "\r\n").encode(encoding))
    assert load_settings(home.settings) == READ


def test_words_may_be_in_any_case(home):
    home.settings.write_text('Theme = "Light"\nShow-Rolls = "Yes"\n[Keys]\nPlay.Search = "F"')
    expected = Settings(theme="light", show_rolls=True, keys={"play.search": "F"})
    assert load_settings(home.settings) == expected


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("animaton = false", 'did you mean "animation"'),
        ("animation = 3", "expected true or false"),
        ("theme = 3", "expected a name"),
        ("realm = 3", "expected a table"),
        ("[relm]", 'did you mean "realm"'),
        ("keys = 3", "expected a table"),
        ("keys.play.search = []", "needs a key"),
    ],
)
def test_a_bad_line_is_named_and_the_rest_is_used(home, line, said):
    home.settings.write_text(f"ascii = true\n{line}\n")
    settings = load_settings(home.settings)
    [problem] = settings.problems
    assert settings.ascii and said in problem and str(home.settings) in problem


@pytest.mark.parametrize(
    "data", [b"theme = ", b"\x00\x01\x02\xff", b"a = " + b"[" * 5000, b"format = 'one'"]
)
def test_a_bad_file_is_reported_and_never_overwritten(home, data):
    home.settings.write_bytes(data)
    assert str(home.settings) in load_settings(home.settings).problems[0]
    with pytest.raises(WriteFailed, match="left as it is"):
        store_setting(home.settings, "ascii", True)
    assert home.settings.read_bytes() == data


def test_a_newer_file_asks_for_an_upgrade_and_is_left_alone(home):
    home.settings.write_bytes(b"format = 2\nascii = true\n")
    settings = load_settings(home.settings)
    assert not settings.ascii and "newer Undercroft (format 2); upgrade" in settings.problems[0]
    with pytest.raises(WriteFailed, match="newer"):
        store_setting(home.settings, "ascii", False)
    assert home.settings.read_bytes() == b"format = 2\nascii = true\n"


def test_a_new_file_says_its_format(home):
    store_setting(home.settings, "ascii", True)
    assert home.settings.read_bytes() == b"format = 1\nascii = true\n"
    assert load_settings(home.settings) == Settings(ascii=True)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_storing_a_setting_changes_only_its_line(home, encoding, ending):
    text = CLEAN.replace("\n", ending)
    home.settings.write_bytes(text.encode(encoding))
    store_setting(home.settings, "theme", "dark")
    assert home.settings.read_bytes() == text.replace('"light"', '"dark"').encode(encoding)


def test_a_new_setting_does_not_land_in_the_last_table(home):
    home.settings.write_bytes(CLEAN.encode())
    store_setting(home.settings, "animation", False)
    settings = load_settings(home.settings)
    assert (settings.animation, settings.tables) == (False, READ.tables)


def test_a_file_in_toml_1_1_is_read_and_edited_in_place(tmp_path):
    text = 'keys = {\n  play.search = "\\x66", # mine\n}\n'
    (path := tmp_path / "settings.toml").write_text(text)
    store_setting(path, "theme", "light")
    settings = load_settings(path)
    assert (settings.theme, settings.keys) == ("light", {"play.search": "f"})
    assert text in path.read_text()


@pytest.mark.parametrize(
    "keys",
    [
        '[keys]\nplay.search = "f"  # mine\nmove.north = "w"\nplay.rest = "R"\n',
        '[KEYS]\n"Play.Search" = "f"  # mine\n"move.north" = "w"\n"play.rest" = "R"\n',
        '[keys.play]\nsearch = "f"  # mine\nrest = "R"\n[keys.move]\nnorth = "w"\n',
        'keys.play.search = "f"  # mine\nkeys.move.north = "w"\nkeys.play.rest = "R"\n',
        'keys = { play = { search = "f", rest = "R" }, move.north = "w" }  # mine\n',
    ],
    ids=["dotted", "quoted", "tables", "no_header", "inline"],
)
def test_keys_are_rewritten_in_place_however_they_were_spelled(tmp_path, keys):
    path = tmp_path / "settings.toml"
    path.write_text(f"# top\n{keys}", encoding="utf-8")
    store_keys(path, {"play.search": ["g", "comma"], "play.rest": [], "play.look": ["X"]})
    settings, text = load_settings(path), path.read_text(encoding="utf-8")
    assert settings.keys == {"play.search": "g,comma", "move.north": "w", "play.look": "X"}
    assert not settings.problems and "# top" in text and "# mine" in text
    store_keys(path, {id: [] for id in settings.keys})
    assert load_settings(path) == Settings()


def test_a_mod_is_on_unless_it_is_switched_off(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('[mods]\nbats = "off"\nrats = 7\nv1.2 = false\n', encoding="utf-8")
    store_mod(path, "My Mod v1.0", False)
    settings = load_settings(path)
    on = [settings.mod_is_on(name) for name in ("Bats", "My Mod v1.0", "rats", "other")]
    assert on == [False, False, True, True]
    assert "'rats'" in settings.problems[0] and "quotes" in settings.problems[1]
