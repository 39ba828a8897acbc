"""A map and a vault that use every hidden part of a wire."""

from generation.authored.maps.convert import floor_from_map
from generation.authored.reader import parse_vault
from generation.content.loader import load_content

LEGEND = """
[legend]
c = { terrain = "chasm" }
L = { lever = "span" }
b = { becomes = "bridge", wire = "span", terrain = "chasm" }
s = { say = "Chains rattle.", wire = "span" }
E = { enter = "ambush" }
g = { release = "smoke", wire = "ambush", radius = 1 }
r = { bring = "skeleton", wire = "ambush" }
z = { wake = true, wire = "ambush" }
x = { becomes = "wall", wire = "ambush" }
K = { monster = "skeleton", wire = "out" }
o = { becomes = "floor", wire = "out", terrain = "wall" }
X = { becomes = "wall", wire = "out" }
D = { door = "sealed", wire = "out" }
h = { enter = true, say = "It is cold." }
P = { plate = "ambush" }
"""
MAP = """
######################
#L.cc..###.....g#....#
#<.bb..x...E.K.ro.h.>#
#s.cc..###.z....#....#
######################
"""
VAULT = """
####@####
#L.....s#
@..cbc..@
#..cbc..#
#ccc$ccc#
#########
"""


def document(rows, kind="floor"):
    used = [line for line in LEGEND.splitlines() if line[:1] in {"[", *rows}]
    text = f'tier = 1\nkind = "{kind}"\nmap = """{rows}"""\n' + "\n".join(used)
    reading = parse_vault(text, "wired")
    assert not reading.problems
    return reading.vault


def floor_of(rows):
    return floor_from_map(document(rows), load_content())
