"""The Crawl: twelve floors down to the Dracolich."""
