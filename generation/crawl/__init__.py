"""The Crawl's twelve floors."""

from generation.crawl.generator import CrawlGenerator

GENERATOR = CrawlGenerator
