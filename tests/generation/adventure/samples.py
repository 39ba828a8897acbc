"""A tiny adventure, and ways to write it as a folder or a zip."""

import zipfile

HALL = """\
name = "Hall"
kind = "floor"
map = '''
#########
#<.....>#
#########
'''
"""
MANIFEST = 'name = "Salt"\n[[floors]]\nmap = "maps/hall.toml"\n'
FILES = {"adventure.toml": MANIFEST, "maps/hall.toml": HALL}
MOTH = """\
[monsters.moth]
name = "Moth"
glyph = "m"
tier = 1
level = 1
hp = 1
"""


def floor_map(rows, more=""):
    return f"name = \"Hall\"\nkind = \"floor\"\nmap = '''\n{rows}\n'''\n{more}"


def as_bytes(data):
    return data if isinstance(data, bytes) else data.encode()


def write_folder(folder, files=FILES):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(data))
    return folder


def write_zip(path, files=FILES, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, as_bytes(data))
    return path
