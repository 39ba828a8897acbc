"""Plays any adventure: the Crawl, a lone map or dungeon, or one that somebody made."""
