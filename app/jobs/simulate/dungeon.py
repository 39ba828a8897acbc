"""Simulates a `dungeon` floor: a Crawl of that one floor."""

from app.jobs.simulate.crawl import CrawlSimulator

SIMULATOR = CrawlSimulator
