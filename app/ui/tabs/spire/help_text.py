"""The words of the Spire's help."""

BASICS = """
Climb 25 floors. On each, find a way from the entrance E to the
guardian * and beat it.

Choose  Press a row's number, or click it.
Doors   A door's colour promises what is behind it.
Fight   Foes show their next move. Guard against a heavy one.
Hurry   Each room past the sixth makes the guardian stronger.
Travel  Going back is free: click a cleared room, or use {play.look}.
Leave   After every fifth floor you may go home and bank your loot.

A choice marked ! could kill you. Death loses all that you carry.
"""
HELP = """
A branch tends to keep the colour that it opens with. Once the guardian falls, the doors that you
have not cleared go dark. A draught may mean a secret exit.

A stun breaks a wind-up. Under a move, ★ names what of yours it would set off, and Provokes a foe's
answer. Casting into the last tenth of your mana scars it for the rest of the climb.

Each level brings a talent, and some wardens hold relics. Those on offer are of the colours of the
doors that you have cleared most, and a + marks a door that suits what you have. Each Domain has a
rule of its own, told at its entrances.

Knowledge, lore and gold sent home by a merchant outlive death. {spire.lore} reads the lore that you
have found. An Escape Bell takes you home from anywhere outside a fight.
"""
