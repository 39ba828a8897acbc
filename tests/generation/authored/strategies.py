"""Vaults of every description, valid or not, for property tests."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from generation.authored import values
from generation.authored.model import GLYPHS, KINDS, Piece, Vault


def quick(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )


AWKWARD = "ab \"'\\#=[]{}é†龍\n\t\x1b"
PIECES = [
    *(piece for glyph, piece in GLYPHS.items() if glyph not in " @<>"),
    Piece("monster", "skeleton"),
    Piece("monster", state="guard"),
    Piece("monster", "rat", terrain="shallow_water"),
    Piece("terrain", "shallow_water"),
    Piece("trap", state="open", terrain="grass"),
    Piece("fountain", terrain="grass"),
    Piece("item", "dagger"),
    Piece("chest", items=("dagger", "mace"), locked=True),
    Piece("chest", trapped=True),
    Piece("door", state="open"),
    Piece("door", link="w", state="sealed"),
    Piece("door", link="k", state="locked"),
    Piece("lever", link="w"),
    Piece("plate", link="w"),
    Piece("plate", "dart"),
    Piece("key", link="k"),
    Piece("trap"),
    Piece("trap", "net", state="open"),
    Piece("pit", state="open"),
    Piece("decor", "bones"),
    Piece("decor", "bones", text="é"),
    Piece("decor", "inscription", text='Say "no" \\ 龍'),
]
options = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map(tuple)
words = st.text(AWKWARD, max_size=12).map(values.line).filter(bool)
notes = st.lists(st.text(AWKWARD, max_size=9), max_size=30).map(" ".join).map(values.text)
fields = {
    "name": words,
    "tier": st.integers(1, 4),
    "kind": st.sampled_from(KINDS),
    "notes": notes,
    "weight": st.sampled_from([1.0, 0.25, 3.0, 1e-7]),
    "orient": st.booleans(),
    "tags": st.lists(words, max_size=2).map(tuple),
}


@st.composite
def maps(draw):
    width = draw(st.integers(1, 6))
    row = st.text("##.. @sa\"'\\é", min_size=width, max_size=width)
    return ("#" * width, *draw(st.lists(row, max_size=5)), "#" * width)


legends = st.dictionaries(st.sampled_from("saAm\"'\\é,"), options, max_size=4)
vaults = st.builds(Vault, id=st.just("cafe"), rows=maps(), legend=legends, **fields)
