"""The one AI for a hero on a grid. It reads only a `HeroView`, and offers commands.

Auto-explore, the Crawl's bot and the Realm's hero all use these parts. They differ in which part
gets its way: the player's key, a fixed order, or the best goal score.
"""
