"""Has each game's bot play until a moment that is worth a picture, and saves the run there."""

from contextlib import suppress

from app.jobs.simulate.base import SimulationOptions, simulator
from app.storage.saves.slot import Slot
from generation import load_sources

SEEDS = range(1, 31)


class _Staged(Exception):
    pass


def save_when(is_worth_it, home, game, calling, seeds=SEEDS):
    player = simulator(game)
    options = SimulationOptions(game=game, sources=load_sources(), bot=player.bots[0])
    for seed in seeds:
        run = player.begin(options, str(seed), calling)

        def do(command, run=run):
            events = run.do(command)
            if run.game.talent_offer() is None and is_worth_it(run.game):
                raise _Staged
            return events

        with suppress(_Staged):
            player.play(options, run, do)
            continue
        Slot(home.saves, run).close()
        return
    raise LookupError(f"no run of the {game} came to {is_worth_it.__name__}")


def a_boss_amid_terrain(game):
    view = game.view
    bosses = [foe for foe in view.foes() if view.content.monsters[foe.kind].boss]
    wounded = any(boss.hp < 0.8 * boss.max_hp for boss in bosses)
    return view.depth == 6 and wounded and len(view.marked()) + len(view.clouds()) > 8


def a_pack_deep_in_a_floor(game):
    state = game.state
    foes = getattr(state.here.waiting.get(state.here.room), "foes", ())
    return state.depth > 5 and len(state.here.cleared) > 4 and state.here.engaged and len(foes) > 2


def a_band_on_the_march(game):
    state = game.state
    return state.inside is None and len(state.age.buildings) > 3 and bool(state.age.bands)
