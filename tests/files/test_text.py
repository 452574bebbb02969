import pytest

from caltrop.errors import BadInput
from caltrop.files.text import decode, read_bytes, read_text


def test_a_byte_order_mark_and_line_ends_make_no_difference(tmp_path):
    (tmp_path / "a").write_bytes("Hârn\r\nb\rc\n".encode("utf-8-sig"))
    assert read_text(tmp_path / "a") == "Hârn\nb\nc\n"


@pytest.mark.parametrize(
    ("encoding", "said"), [("cp1252", "line 2: this is not UTF-8"), ("utf-16", "UTF-16"), ("utf-16-le", "UTF-16")]
)
def test_other_encodings_are_named(encoding, said):
    with pytest.raises(BadInput, match=f"{said}.*Save it as UTF-8"):
        decode("name\nHârn".encode(encoding), "party.csv")


def test_a_missing_or_large_file_is_refused(tmp_path):
    with pytest.raises(BadInput, match="cannot be read"):
        read_text(tmp_path / "a")
    (tmp_path / "a").write_bytes(b"12345")
    assert read_bytes(tmp_path / "a", 5) == b"12345"
    with pytest.raises(BadInput, match="too large"):
        read_bytes(tmp_path / "a", 4)
