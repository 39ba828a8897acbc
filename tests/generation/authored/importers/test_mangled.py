"""Whatever a parser is fed, the result is a valid vault or a one-line message."""

import gzip
from random import Random

import pytest

from generation.authored.reader import parse_vault
from generation.authored.validate import checked
from generation.authored.writer import write_vault
from generation.content.loader import load_content
from generation.textfile import Unreadable
from tests.generation.authored.importers import samples

SPLICES = [b"\n", b"\\\n", b"{{", b"}}", b"MAP\n", b"ENDMAP\n", b":", b"=", b"/", b",", b"w:0"]
SPLICES += [b"9" * 5000, b"\x1b[2J", b"\xff", b"\t", b"D:", b"name:", b": end\n", b" ", b"@"]


def mangled(data, random):
    for _ in range(random.randint(1, 6)):
        start = random.randrange(len(data) + 1)
        end = start + random.choice((0, 1, 1, 4, 30))
        other = random.randrange(len(data) + 1)
        splice = random.choice((b"", random.choice(SPLICES), data[other : other + 20]))
        data = data[:start] + splice + data[end:]
    return data[: random.randrange(len(data) + 1)] if random.random() < 0.2 else data


def is_one_line(message):
    return message.isprintable() and 0 < len(message) < 300


def imported_from(data):
    try:
        maps = samples.maps_in(data)
    except Unreadable as fault:
        assert is_one_line(str(fault))
        return 0
    for found in maps:
        assert found.name.isprintable()
        assert all(map(is_one_line, (*found.lost, found.reason or "none")))
        if not found.reason:
            reading = checked(parse_vault(write_vault(found.vault), "x"), load_content())
            assert reading.problems == ()
            assert reading.vault.rows == found.vault.rows
    return sum(not found.reason for found in maps)


@pytest.mark.parametrize("name", ["STONE_SOUP", "ANGBAND", "PLAIN"])
def test_mangled_text(name):
    data = getattr(samples, name).encode()
    assert sum(imported_from(mangled(data, Random(seed))) for seed in range(200)) > 50


def test_mangled_rexpaint_inside_and_outside_its_gzip():
    inside, imported = gzip.decompress(samples.REXPAINT), 0
    for random in map(Random, range(150)):
        flipped = bytearray(inside)
        flipped[random.randrange(len(inside))] = random.randrange(256)
        imported += imported_from(gzip.compress(flipped))
        imported += imported_from(gzip.compress(mangled(inside, random)))
        imported += imported_from(mangled(samples.REXPAINT, random))
    assert imported > 50


def scrawl(random):
    glyphs = random.choice(("..##", "....#+=%$~m@ ", "#.#%+$&{ ", "~~.$", "%=.#@"))
    width, height = random.randint(2, 14), random.randint(2, 14)
    return "\n".join("#" + "".join(random.choices(glyphs, k=width)) for _ in range(height))


def test_random_grids_are_mended_into_valid_vaults():
    assert sum(imported_from(scrawl(Random(seed)).encode()) for seed in range(300)) > 100
