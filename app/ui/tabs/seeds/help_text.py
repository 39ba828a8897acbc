"""The words of the Seeds tab's help."""

BASICS = """
A seed always makes the same floors. Here you can see any of them,
and watch the generator make it.

Browse  {seeds.next} is the next seed, and {seeds.deeper} the next floor. {seeds.type} types a seed.
Watch   {seeds.watch} makes the floor again, a step at a time.
Ask     {seeds.look}, then the arrows: why is this tile as it is?
Play    {seeds.play} begins a run on this floor.
Design  {seeds.game} offers the other games, and a dungeon of your own.
Keep    {seeds.export} exports the floor, and {seeds.map} edits it as a map.

The next page has checks, tuning, sweeps and pins.
"""
HELP = """
{seeds.checks} lists the checks that the floor passed, and {seeds.metrics} what was measured of it.
{seeds.overlay} draws an overlay, such as distance. The bar under the map can be dragged.

{seeds.reroll} keeps all that came before a stage and rolls the rest again. The result is a seed
like any other, with a ~ in it. {seeds.tune} tunes the generator's numbers, and {seeds.compare}
compares two floors.

{seeds.sweep} sweeps many seeds, to find one that makes what you want. {seeds.pin} pins a floor, and
{seeds.pins} lists your pins.

A dungeon of your own may be of any size, or follow a plan that you draw. {seeds.tune} leads back to
its recipe, and {seeds.overview} shows a dozen of its seeds.
"""
