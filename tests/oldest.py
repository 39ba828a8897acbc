"""Prints pip constraints that hold each dependency at the oldest release that we allow."""

import re
import tomllib
from pathlib import Path


def oldest_releases():
    text = (Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8")
    project = tomllib.loads(text)["project"]
    for requirement in (*project["dependencies"], *project["optional-dependencies"]["serve"]):
        bound = re.match(r"([\w.-]+)>=([\d.]+)", requirement)
        if bound is None:
            raise SystemExit(f"pyproject.toml: {requirement} has no lower bound")
        yield f"{bound[1]}=={bound[2]}"


if __name__ == "__main__":
    print(*oldest_releases(), sep="\n")
