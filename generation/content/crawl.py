"""The tables under `[crawl]`, which shape the Crawl's floors."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class CrawlTables:
    pass
