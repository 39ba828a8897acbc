from app.ui.text import packed, plain


def test_packed_rows_never_break_inside_a_phrase():
    phrases = map(plain, ["turns 2→3", "walk 39→49", "wanderers 0→1"])
    rows = packed(phrases, 32, plain("  "))
    assert [row.plain for row in rows] == ["turns 2→3  walk 39→49", "wanderers 0→1"]
