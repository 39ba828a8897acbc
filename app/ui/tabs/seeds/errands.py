"""The tab's short dialogs, and its ways to the other tabs."""

from pathlib import Path
from typing import TYPE_CHECKING

from app.storage.parameters import save_parameters
from app.ui.dialogs import Choice, Menu, Prompt
from app.ui.links import EditVault
from app.ui.tabs.seeds.bench import Bench
from app.ui.tabs.seeds.pins import known_pins, place_of
from app.ui.tabs.seeds.subject import Place, Subject
from generation.errors import UsageError
from generation.model.geometry import Pos
from generation.pipeline.seed import Seed

if TYPE_CHECKING:
    from app.ui.shell.studio import Studio


def reroll_menu(subject: Subject, stage: str | None) -> Menu[Place]:
    place, stages = subject.place, subject.generator.stages_of(subject.place.depth)
    if not stages:
        raise UsageError(f"floor {place.depth} is the same for every seed, so it has no reroll")
    choices = []
    for index, name in enumerate(stages):
        seed = place.seed.rerolled(place.depth, name, stages)
        detail = (
            f"Keeps {f'all up to {stages[index - 1]}' if index else 'the other floors'}: {seed}"
        )
        choices.append(Choice(place._replace(seed=seed), name, detail))
    rerolled = [name for name in stages if name in place.seed.rerolls_on(place.depth)]
    first = stage or (rerolled or stages)[-1 if rerolled else 0]
    return Menu("Reroll from", choices, start=stages.index(first) if first in stages else 0)


def comparison_menu(studio: "Studio", bench: Bench) -> Menu[Place]:
    place = bench.place
    choices = [Choice(place, "Hold this floor, and change the other")]
    if place.seed.rerolls_on(place.depth):
        choices.append(Choice(place._replace(seed=Seed(place.seed.base)), "Before any reroll"))
    if place != place.untuned:
        choices.append(Choice(place.untuned, "With the standard parameters"))
    if bench.history and (last := bench.history[-1]).game == place.game:
        choices.append(Choice(last, f"The floor seen last: {last.seed}, floor {last.depth}"))
    for pin in known_pins(studio, place.game):
        if pinned := place_of(pin):
            choices.append(Choice(pinned, f"Pinned: {pin.seed}, floor {pin.depth}  {pin.note}"))
    return Menu("Compare with", choices)


def path_from(typed: str) -> Path:
    if not typed.strip() or "\0" in typed:
        raise UsageError("give the file a name")
    try:
        return Path(typed.strip()).expanduser()
    except RuntimeError:
        raise UsageError(f"{typed.strip()}: there is no such home folder") from None


def save_parameters_as(studio: "Studio", place: Place) -> None:
    if not place.parameters:
        tune = studio.keymap.label("seeds.tune")
        idle = f"No parameter is changed yet: {tune} tunes them."
        flags = "The level and the generation go in no file: generate takes them as options."
        studio.tell(idle if place == place.untuned else flags)
        return

    def save(typed: str) -> str:
        path = path_from(typed)
        if path.suffix.lower() != ".toml" or path.name.startswith("."):
            raise UsageError("a content file is named like mine.toml")
        save_parameters(path, place.game, dict(place.parameters))
        return str(path.parent)

    def told(folder: str) -> None:
        studio.tell(f"Saved. Any command will use them with --content {folder}", seconds=10)

    text = "Keep it in a folder of content files. Whatever else the file says is kept."
    studio.open(
        Prompt("Save the parameters", text, value="tuned/parameters.toml", check=save), told
    )


def edit_vault(studio: "Studio", subject: Subject, vault_id: str | None) -> None:
    if vault := subject.generator.sources.library.vaults.get(vault_id or ""):
        studio.follow(EditVault(id=vault.id))
    else:
        studio.tell("There is no vault under the cursor.")


def play_from(studio: "Studio", subject: Subject, at: Pos) -> None:
    link = subject.lens.play(subject.floor, at)
    if link and link.tab in studio.specs:
        studio.follow(link)
        if subject.place.game == "crawl" and (link.start or subject.floor.entry) != at:
            where = "on the nearest one that is" if link.start else "at the entry"
            studio.tell(f"That tile is not bare and open to the entry, so you begin {where}.")
    else:
        studio.tell("This floor cannot be played from here.")
