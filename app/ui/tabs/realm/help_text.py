"""The Realm's page of help."""

HELP = """
The Realm plays itself. Its hero raids camps for materials, has gear made in town, and goes \
through a portal once they have its level and gear, and full health. A beaten dungeon comes back \
changed.

While dungeons go unbeaten the threat grows, and camps send bands against the town. Beating all \
four tiers opens a last dungeon. The age is won if its boss falls, and lost if the town does. Then \
an heir begins the next. {realm.chronicle} tells the story so far.

You need do nothing, but {realm.orders} sets the hero's stance, posts a bounty, or says what to \
build next.

Every goal is scored from 0 to 100 on every turn, and the best is acted on. The line under the map \
says what the hero is doing, and the panel says why. Click a creature, a portal or a camp to \
inspect it, or use {play.look}. {watch.pause} pauses, {watch.step} steps, {watch.faster} and \
{watch.slower} leave the automatic speed, and {watch.skip} skips to the next dungeon.

{realm.take_over} takes over at any moment, and hands back. You then play as in the Crawl. \
{play.confirm} goes through a portal or opens the town, and {play.up} leaves a dungeon: from its \
entry, or from anywhere once the boss is dead or you are badly hurt.
"""
