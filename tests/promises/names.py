"""Every name that a user's script or file may hold, one to a line."""

import inspect
import io
import json
import pkgutil
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

import app.game
import app.ui
import generation
from app import cli
from app.cli.sweep_report import REPORTS
from app.game.core.events import Event
from app.jobs.simulate.base import simulator
from app.ui.keymap import ALL_BINDINGS
from generation.export.formats import FORMATS
from generation.generator import GENERATORS, Generator
from generation.pipeline.registry import LAYOUT_MODULES
from generation.pipeline.trace import Step
from generation.realm.model import Instance, Overworld
from generation.spire.model import SpireFloor
from generation.sweeps.facts import vocabulary_of
from generation.sweeps.run import Found
from tests.promises.shapes import shapes_of

GENERATOR_METHODS = ("generate", "run", "check", "metrics", "census", "text")
PLUGIN_KINDS = ("stage", "layout", "check", "metric")
RNG_METHODS = ("below", "between", "chance", "choice", "weighted", "shuffled")


def public_names():
    program = typer.main.get_command(cli.program_for(["--help"]))
    scripted = {*_commands("undercroft", program), *_choices(), *_library(), *_json()}
    return scripted | {*_ids(), *_tiers(), *_bindings()}


def _commands(name, command):
    yield f"{name} needs {[p.opts[0] for p in command.params if _is_needed_option(p)]}"
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    for place, argument in enumerate(arguments, 1):
        yield f"{name} argument {place}: {'needed' if argument.required else argument.default}"
    for option in command.params:
        for flag in option.opts if option not in arguments else ():
            usual = f" ({option.default})" if option.default else ""
            yield f"{name} {flag}{'' if option.is_flag else ' VALUE'}{usual}"
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", inner)


def _is_needed_option(parameter):
    return parameter.required and parameter.param_type_name == "option"


def _choices():
    for name, each in FORMATS.items():
        yield from (f"generate format {name} {extension}" for extension in each.extensions)
    yield from (f"sweep format {name}" for name in REPORTS)
    yield from (f"layout {name}" for name in LAYOUT_MODULES)
    for game in GENERATORS:
        generator = generation.open_generator(game)
        yield from (f"{game} bot {bot}" for bot in simulator(game).bots)
        yield from (f"{game} stage {stage}" for stage in generator.stages)
        yield from (f"{game} check {rule}" for rule in generator.rules)
        yield from (f"{game} metric {metric}" for metric in vocabulary_of(generator).metrics)
        yield from (f"{game} census {kind}" for kind in generator.known_ids())


def _library():
    yield from (f"library {name}" for name in generation.__all__)
    yield from (f"library Domain.{d.name} {d.value}" for d in generation.Domain)
    rng, trace = generation.DeterministicRNG, generation.Trace
    calls = [generation.load_sources, generation.open_generator, generation.sweep, trace.explain]
    calls += [generation.load_recipe, generation.export_floor]
    calls += [getattr(generation, f"register_{kind}") for kind in PLUGIN_KINDS]
    calls += [getattr(Generator, name) for name in GENERATOR_METHODS]
    calls += [getattr(rng, name) for name in ("__init__", *RNG_METHODS)]
    for call in calls:
        parameters = inspect.signature(call).parameters.values()
        name = f"library {call.__qualname__}"
        yield f"{name} needs {[p.name for p in parameters if p.default is p.empty]}"
        for place, each in enumerate(parameters):
            how = "by name" if each.kind == each.KEYWORD_ONLY else f"in place {place}"
            yield f"{name} takes {each.name} {how}"
    for kind in (trace, Step):
        yield from (f"library {kind.__name__}.{field.name}" for field in fields(kind))


def _json():
    floors = {"crawl": generation.Floor, "spire": SpireFloor, "realm": Overworld}
    roots = {**floors, "instance": Instance, "sweep": Found}
    yield from (f"json {place}" for place in shapes_of(roots))
    _import_all(app.game)
    for event in _descendants(Event):
        yield from (f"json event {event.__name__.lower()}.{f}" for f in event.__struct_fields__)
        yield f"json event {event.__name__.lower()}"
    with TemporaryDirectory() as folder:
        sketch, junk = Path(folder, "cell.txt"), Path(folder, "junk.toml")
        sketch.write_bytes(b"##+##\n#...#\n#.$.#\n#...#\n#####\n")
        junk.write_bytes(b"junk")
        yield from _keys("vault list")
        yield from _keys("vault import", sketch, Path(folder, "absent"), "--out", folder)
        yield from _keys("vault check", folder)
        yield from _keys("map import", sketch, Path(folder, "absent"), "--out", f"{folder}/maps")
        yield from _keys("map check", f"{folder}/maps", junk)
        yield from _keys("recipe list")
        yield from _keys("adventure list")
        yield from _keys("simulate", "--seed", "1", "--ticks", "1")


def _keys(command, *arguments):
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()):
        cli.run([*command.split(), *map(str, arguments), "--format", "json"])
    for line in map(json.loads, out.getvalue().splitlines()):
        yield from (f"json {command} {key}" for key in line)
        for problem in line.get("problems", ()):
            yield from (f"json {command} problems[].{key}" for key in problem)


def _ids():
    """Vaults, content files, filters and the House all name these."""
    sources = generation.load_sources()
    yield from (f"id vaults.{id}" for id in sources.library.vaults)
    content = sources.content
    for above, owner in (("", content), ("spire.", content.spire), ("realm.", content.realm)):
        for field in fields(owner):
            if isinstance(table := getattr(owner, field.name), dict):
                yield from (f"id {above}{field.name}.{id}" for id in table)


def _tiers():
    """A vault is valid only while what it names is of a fitting tier."""
    content = generation.load_sources().content
    for monster in content.monsters.values():
        yield f"tier monsters.{monster.id} {monster.tier}"
    for trap in content.traps.values():
        yield from (f"tier traps.{trap.id} {tier}" for tier in trap.tiers)
    for item in content.items.values():
        yield f"tier items.{item.id} {min(item.tiers, default=0)}"


def _bindings():
    _import_all(app.ui)
    yield from (f"key {id}" for id in ALL_BINDINGS)


def _import_all(package):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        import_module(module.name)


def _descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)
