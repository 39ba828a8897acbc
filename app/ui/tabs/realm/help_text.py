"""The Realm's page of help."""

BASICS = """
The Realm plays itself. Its hero raids dungeons to save a town, and
you need do nothing but watch.

Pace    {watch.pause} pauses. {watch.faster} is faster, and {watch.slower} slower.
Why     The panel scores each goal, and the hero follows the best.
Look    Click a creature, a portal or a camp, or use {play.look}.
Order   {realm.orders} sets a stance, a bounty, or what to build next.
Play    {realm.take_over} takes over at any moment, and hands back.
Read    {realm.chronicle} tells the story so far.

{play.leave} begins another world. This one is saved.
"""
HELP = """
The hero raids camps for materials, has gear made in town, and goes
through a portal once they have its level and gear, and full health. A beaten dungeon comes back
changed.

While dungeons go unbeaten the threat grows, and camps send bands against the town. Beating all
four tiers opens a last dungeon. The age is won if its boss falls, and lost if the town does. Then
an heir begins the next.

Every goal is scored from 0 to 100 on every turn. The speed follows what is happening until you
change it. {watch.step} steps one turn, and {watch.skip} skips to the next dungeon.

Once you have taken over, you play as in the Crawl.
{play.confirm} goes through a portal or opens the town, and {play.up} leaves a dungeon: from its
entry, or from anywhere once the boss is dead or you are badly hurt.
"""
