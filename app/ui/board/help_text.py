"""The words of the help for a hero on a grid."""

BASICS = """
You are the @. Find the stairs down, and stay alive.
Nothing moves until you do, so take your time.

Walk    The arrows, or a click. There are no diagonals.
Fight   Walk into a monster. {play.skill1} aims a skill, and again lets it fly.
Dodge   A tile marked × is about to be struck. Step off it.
Look    {play.look} tells what a monster does, and who would win.
Use     Walk into a door, a chest or a lever. {play.pack} opens your pack.
Hurry   {play.explore} explores, {play.rest} rests, and {play.down} goes to the stairs.

The bottom line always shows the keys that matter now.
"""

HELP = """
Each level brings a choice of talents, which change the rules for you. {play.talents} opens one
that you have put off, and {play.sheet} lists those that you have. {play.slots} puts a skill, a
wand or a potion on a key of its own.

Use the room. Fire runs through grass, oil, webs and gas; lightning and cold run through water.
Walk into a barrel to roll it or tip it. While you aim, the map shows the whole chain: × is harm
at once, a number is the turns until it comes, and the log warns if it would catch you. Darkness
and tall grass let you get closer before you are noticed.

A draught marks a tile by a secret wall: {play.search} searches from it. Potions and scrolls
are unknown until you try them. Resting draws wanderers.
"""
