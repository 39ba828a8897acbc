"""The tab's short dialogs: rerolling, choosing a floor to compare with, and saving parameters."""

from app.storage.parameters import save_parameters
from app.storage.pins import Pin
from app.ui.dialogs import Choice, Menu, Prompt
from app.ui.host import Host
from app.ui.tabs.seeds.browser import FloorBrowser
from app.ui.tabs.seeds.floor_choice import FloorChoice
from app.ui.tabs.seeds.inspected_floor import InspectedFloor
from app.ui.tabs.seeds.pins import is_usable, known_pins
from app.ui.typed_paths import path_from
from generation.errors import UsageError
from generation.pipeline.seed import Seed


def reroll_menu(inspected: InspectedFloor, stage: str | None) -> Menu[FloorChoice]:
    choice, stages = inspected.choice, inspected.generator.stages_of(inspected.choice.depth)
    if not stages:
        raise UsageError(f"floor {choice.depth} is the same for every seed, so it has no reroll")
    choices = []
    for index, name in enumerate(stages):
        seed = choice.seed.rerolled(choice.depth, name, stages)
        detail = (
            f"Keeps {f'all up to {stages[index - 1]}' if index else 'the other floors'}: {seed}"
        )
        choices.append(Choice(choice.changed(seed=seed), name, detail))
    rerolled = [name for name in stages if name in choice.seed.rerolls_on(choice.depth)]
    first = stage or (rerolled or stages)[-1 if rerolled else 0]
    return Menu("Reroll from", choices, start=stages.index(first) if first in stages else 0)


def comparison_menu(studio: Host, browser: FloorBrowser) -> Menu[FloorChoice | Pin]:
    choice = browser.choice
    choices: list[Choice[FloorChoice | Pin]] = [
        Choice(choice, "Hold this floor, and change the other")
    ]
    if choice.seed.rerolls_on(choice.depth):
        choices.append(Choice(choice.changed(seed=Seed(choice.seed.base)), "Before any reroll"))
    if choice != choice.untuned:
        choices.append(Choice(choice.untuned, "With the standard parameters"))
    if browser.history and (last := browser.history[-1]).game == choice.game:
        choices.append(Choice(last, f"The floor seen last: {last.seed}, floor {last.depth}"))
    for pin in known_pins(studio, choice.game):
        if is_usable(pin):
            choices.append(Choice(pin, f"Pinned: {pin.seed}, floor {pin.depth}  {pin.note}"))
    return Menu("Compare with", choices)


def save_parameters_as(studio: Host, choice: FloorChoice) -> None:
    if not choice.parameters:
        tune = studio.keymap.label("seeds.tune")
        idle = f"No parameter is changed yet: {tune} tunes them."
        flags = "The level and the generation go in no file: generate takes them as options."
        studio.tell(idle if choice == choice.untuned else flags)
        return

    def save(typed: str) -> str:
        path = path_from(typed)
        if path.suffix.lower() != ".toml" or path.name.startswith("."):
            raise UsageError("a content file is named like mine.toml")
        save_parameters(path, choice.game, dict(choice.parameters))
        return str(path.parent)

    def report(folder: str) -> None:
        studio.tell(f"Saved. Any command will use them with --content {folder}", seconds=10)

    text = "Keep it in a folder of content files. Whatever else the file says is kept."
    studio.open(
        Prompt("Save the parameters", text, value="tuned/parameters.toml", check=save), report
    )
