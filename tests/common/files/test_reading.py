"""Reading people's files."""

import gzip
import os
import threading

import pytest

from citadels.common.errors import InputError
from citadels.common.files.reading import MAX_FILE_BYTES, decode, read_text, user_path

TEXT = "name\tqty\nChâteau d\u2019Eau\t3\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_end_reads_alike(encoding, end):
    """However an editor saved it, the text is the same."""
    assert decode(TEXT.replace("\n", end).encode(encoding)).text == TEXT


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"\0" * 100, "binary"),
        (bytes(range(1, 256)), "binary"),
        (gzip.compress(TEXT.encode(), mtime=0), "binary"),
        (b"PK\x03\x04\x14\0\0\0" + bytes(range(256)), "may be a workbook"),
        (b"x" * (MAX_FILE_BYTES + 1), "5 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_text_is_refused(tmp_path, data, cause):
    """Each kind of unusable file has its own message."""
    (tmp_path / "f").write_bytes(data)
    with pytest.raises(InputError, match=f"Cannot read '.*f': .*{cause}"):
        read_text(tmp_path / "f")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing\x1b", "'missing\ufffd': there is no such file"),
        (".", "a folder"),
        ("/dev/zero", "5 MB"),
        ("x" * 300, "name too long"),
        ("''", "name is needed"),
        ("a\0b", "cannot be the name"),
        ("~\ud800", "cannot be the name"),
        ("a\ud800", "cannot use that file name"),
    ],
    ids=range(8),
)
def test_a_bad_name_is_refused(name, cause):
    """The message names the cause, and holds the file's name as harmless text."""
    with pytest.raises(InputError, match=cause):
        read_text(name)


def test_a_pipe_reads_like_a_file(tmp_path):
    """It is read until its writer closes it."""
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=["hello"], daemon=True).start()
    assert read_text(pipe) == "hello"


def test_the_encoding_is_named_once_on_standard_error(tmp_path, capsys):
    """A Unicode file gets no line."""
    for name, encoding in (("old", "cp1252"), ("old", "cp1252"), ("new", "utf-16")):
        (tmp_path / name).write_bytes(TEXT.encode(encoding))
        assert read_text(tmp_path / name) == TEXT
    assert capsys.readouterr() == (
        "",
        f"Warning: '{tmp_path}/old': The file is not Unicode, so it was read as cp1252, which "
        "gives 'Château d\u2019Eau'. If that is wrong, save it as UTF-8.\n",
    )


@pytest.mark.parametrize("typed", ["~/Jo's game", ' "~/Jo\'s game" ', "~/Jo's\\ game"])
def test_a_name_is_taken_as_typed(tmp_path, monkeypatch, typed):
    """Spaces, quotes around and inside, and `~` all work."""
    monkeypatch.setenv("HOME", str(tmp_path))
    assert user_path(typed) == tmp_path / "Jo's game"
