"""Fixed floors that show off each terrain and each mood, and runs to play on them."""

from functools import partial
from textwrap import dedent

from msgspec.structs import replace

from app.game.crawl.rulebook import RULEBOOK
from app.game.crawl.setup import Setup
from app.game.grid.commands import Wait
from app.game.grid.reactions.in_play import set_off
from app.storage.saves.run import Run
from generation.model.geometry import EAST
from generation.model.things import Gas, Monster, Prop
from tests.app.game.grid.terrain_scenes import room_floor
from tests.app.ui.board.stage import props

LETTERS = {
    "g": lambda at: Monster(at, "prop_ghoul", 1, False, "asleep"),
    "G": lambda at: Monster(at, "prop_ghoul", 1, False, "asleep"),
    "F": lambda at: Gas(at, "firedamp", 16),
    "M": lambda at: Gas(at, "miasma", 12),
}

MOODS = {
    "flooded": """
        #################
        ###..wwwww...####
        ##..wwWWWww.g..##
        #..wwWWWWWww.U..#
        #,.wwWWWWWWww...#
        #,,.bbbb@bbbb...+
        #,,wwWWWWWWwwG..#
        #,,,wwWWWWwwww.,#
        ##,,.wwWWwww..,##
        ###...wwww..,,###
        #################
    """,
    "overgrown": """
        #################
        #xx..,,,,,,,..ff#
        #x..,,,,,,,,,.gf#
        #..ff.,,#,,,,,..#
        #.fff...,,,,,,0.#
        +..f..@...,,,,,.#
        #w......,,,#,g,,#
        #www..,,,,,,,,,x#
        #wwww..,,,,,,xxx#
        #################
    """,
    "dark": """
        #################
        #ff.......#.....#
        #f..........Y.g.#
        #...#...........#
        #.......@..ooo..#
        #...........oo0.#
        #..ff...........#
        #.fff...#....g.x#
        #################
    """,
    "gassy": """
        #################
        ##.....##......##
        #..M........F.g.#
        #...............#
        #.......@...#...#
        #;..............+
        #;;..........8..#
        ##;....~~......##
        ######~~~~#######
        #################
    """,
    "frozen": """
        #################
        ###[]...ii..X####
        ##..iiiiiiii.g.##
        #..iiiWWiiiii...#
        #..iiWWWiiiii.Y.#
        +...iiWi@iiiww..#
        #.U..iiiiiiwww..#
        ##....iiiiiww..##
        ###[]...ii...####
        #################
    """,
    "crumbling": """
        ######CC#########
        #;;..;;;..vvv..;#
        #;..C.;...vvvv..#
        #.........vvv.g.#
        +.8....@..bbb...#
        #.........vvvv.HH
        #;..C....vvvv..H#
        #;;.;...vvvvv.;;#
        #################
    """,
}
THEMES = {"gassy": "mines", "crumbling": "mines", "frozen": "sanctum"}

FORGE = """
    #################
    #~~~~..##..,,,,,#
    #~~~......,,,,g,#
    #~~..Y...,,,,,,,#
    #~.....@..ooo,,,#
    #........oooo0..#
    #.U.ww....oo..g.#
    #..wwww.......8.#
    #################
"""

EVERY_TERRAIN = """
    #####CC#CC#######
    ###xx;;;;.[][]X##
    ##xx..;...][>[XX#
    ##x.0.....[][][.#
    #.oo..wwww....~~#
    #ooo.wwWWww.Y~~~#
    #Hoo.wWWWWww..~~#
    #H8.bbbb@bbbb...+
    #H...wWWWWii..vv#
    #,,,.wwWiiii.vvv#
    #,,,,.wwiii..vvv#
    ##,,,f.U...<.vv##
    ###,ffff......###
    #################
"""
EVERY_CLOUD = """
    #################
    ####.SSS#sss.####
    ##.MM.......^^.##
    #.MMMM.....^^^^.#
    #.MMMM.k.K.^^^^.#
    #..MM.......^^..#
    +.......@.......+
    #..FF........%%.#
    #.FFFF..c...%%%%#
    #.FFFF....**.%%.#
    ##..tt.zz.***..##
    ###ttt.zzz.**.###
    #################
"""
CLOUDS = {
    "M": "miasma", "F": "firedamp", "S": "smoke", "s": "steam", "^": "fire", "%": "web",
    "z": "caltrops", "t": "hallow", "*": "gravefrost",
}  # fmt: skip
CONJURED = {"k": "blasting_keg", "c": "corpse_candle", "K": "siege_keg"}


def run_in(picture, mood=None, **drawing):
    """`g` is a sleeper, `G` one in shallow water, and `F` and `M` are pockets of gas."""
    under = {"G": "w"} | drawing.pop("under", {})
    floor = room_floor(picture, content=props(), under=under, **LETTERS, **drawing)
    floor = replace(floor, mood=mood)
    run = Run(
        RULEBOOK, Setup(seed="amber-raven", calling="squire", floors=(floor,), content=props())
    )
    run.game.hero.facing = EAST
    return run


def in_mood(mood):
    under = {"flooded": {"@": "b"}, "frozen": {"@": "i"}}.get(mood, {})
    theme = THEMES.get(mood, "catacombs")
    return run_in(MOODS[mood], mood, dark=mood == "dark", under=under, theme=theme)


def ablaze():
    """The forge, a turn after its oil was lit."""
    run = run_in(FORGE.replace("8", ".").replace("0", "."))
    world = run.game.world
    set_off(world, ["fire"], world.grid.tile((11, 5)))
    world.take_events()
    run.do(Wait())
    return run


def every_terrain():
    return run_in(EVERY_TERRAIN, under={"@": "b"})


def every_cloud():
    """With the props that no room is given at random."""
    bare = EVERY_CLOUD.translate(dict.fromkeys(map(ord, CLOUDS), "."))
    run = run_in(bare, **{glyph: partial(Prop, id=id) for glyph, id in CONJURED.items()})
    world, rows = run.game.world, dedent(EVERY_CLOUD).strip().splitlines()
    place = world.surroundings()
    for glyph, id in CLOUDS.items():
        place.add_cloud(world.grid.matching(rows, glyph), id, turns=6)
    world.set_clouds(place.clouds)
    world.look()
    return run


SHOWCASES = {"terrain": every_terrain, "clouds": every_cloud}
