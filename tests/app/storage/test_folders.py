from app.storage.folders import Folders
from app.storage.reloader import Reloader


def test_flags_beat_the_recipes_file_and_a_reload_keeps_the_recipe(tmp_path):
    (file := tmp_path / "mine.toml").write_text('name = "Mine"\nlayout = "rooms"\ntier = 1\n')
    (content := tmp_path / "content").mkdir()
    loader = Reloader(
        Folders(content=(content,), recipe=str(file), recipe_overrides=(("tier", 3),))
    )
    (content / "mod.toml").write_text('[terrain.lava]\nname = "Tar"\n')
    assert loader.poll()
    assert (loader.sources.recipe.name, loader.sources.recipe.tier) == ("Mine", 3)
    assert Folders().load().recipe is None
