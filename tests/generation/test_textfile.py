import pytest

from generation.textfile import Unreadable, decode, decode_toml, parse_toml, read_bytes

TEXT = 'name = "Café – crypt"\r\n'


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
def test_text_is_read_and_can_be_written_back_the_same(encoding):
    data = TEXT.encode(encoding)
    decoded = decode(data)
    assert decoded.text == TEXT
    assert decoded.mark + decoded.text.encode(decoded.encoding) == data


def test_what_cannot_be_read_says_why(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * 2049)
    for attempt, cause in [
        (lambda: decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "not a text file"),
        (lambda: read_bytes(tmp_path / "big", 2048), "limit of 2 KB"),
        (lambda: read_bytes(tmp_path / "absent", 10), "cannot be read"),
        (lambda: read_bytes(tmp_path, 10), "not a file"),
        (lambda: parse_toml("a = 1\nb ="), "not valid TOML"),
        (lambda: decode_toml(b"```toml\r\na = 1\r\n```"), "line 1.*remove the ```"),
        (lambda: decode_toml("a = 1\rb =\xa02".encode()), "line 2.*no-break spaces"),
        (lambda: decode_toml("a = \u201cb\u201d".encode("cp1252")), "curly quotes"),
        (lambda: parse_toml("a = " + "[" * 5000), "nested too deeply"),
    ]:
        with pytest.raises(Unreadable, match=cause):
            attempt()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["", "ascii = 1", "#####\n#·$·#\n##+##\n", 'size = "40×25"\n'])
def test_short_texts_and_bare_maps_are_read_rightly(text, encoding):
    assert decode(text.encode(encoding)).text == text


@pytest.mark.parametrize(
    "text", ['name = "肌瘪脖稻肌瘪脖"\n', "#########\n#..\x1b[31mm\x1b[0m....#\n"]
)
def test_valid_utf_8_is_never_read_as_anything_else(text):
    assert decode(text.encode()).text == text


def test_plain_ascii_is_written_back_as_utf_8_so_that_any_letter_can_be_added():
    assert decode(b'name = "Crypt"\n')[1:] == ("utf-8", b"")


def test_toml_1_1_is_read_on_every_python():
    text = 'a = {\n  b = "\\x41\\e", # a comment\n}\n'
    assert parse_toml(text) == {"a": {"b": "A\x1b"}}
