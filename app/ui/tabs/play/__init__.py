"""The Play tab: the Crawl."""
