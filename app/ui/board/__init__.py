"""A hero on a grid, drawn and steered: for the Crawl, playtests, replays and the Realm."""
