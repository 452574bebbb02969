"""A scene or a saved game that has been changed is opened, or refused in one line."""

import io
import re
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caltrop.errors import BadInput
from caltrop.table import journal_shelf, scenes
from caltrop.table.staging import stage_of
from tests.table.test_scenes import GOOD, HERE
from tests.test_typed_text import read

SLIPS = ["", "0", "-1", "1.5", "9" * 30, ".nan", "null", "yes", "[]", "{}", "[1]", "A1", "A1:B2", "ZZ99", "é", "horse"]
PLACES = st.integers(0, 10**6)


def patched(content, at, junk):
    at %= len(content)
    return content[:at] + junk + content[at + len(junk) :]


def zipped(method):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(zipfile.ZipInfo("gâte.yaml"), GOOD, method)
    return content.getvalue()


@pytest.mark.parametrize("name", ["trollkin-cave", "rat-cellar", "flooded-crypt"])
@given(at=PLACES, slip=st.sampled_from(SLIPS))
def test_a_scene_with_one_slip_is_refused_or_survives_an_export(name, at, slip):
    text = (scenes.BUNDLED / f"{name}.yaml").read_text(encoding="utf-8")
    values = list(re.finditer(r"(?<=: )[^\s,{}\[\]][^\n,{}]*|[0-9.]+(?=[,\]])", text))
    start, end = values[at % len(values)].span()
    if file := read(scenes.read, (text[:start] + slip + text[end:]).encode(), "scene.yaml"):
        again = scenes.read(scenes.to_yaml(file).encode(), "again.yaml")
        assert stage_of(again.scene).json() == stage_of(file.scene).json()


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@given(at=PLACES, junk=st.binary(min_size=1, max_size=3))
def test_a_damaged_zip_is_refused_or_gives_the_same_scene(method, at, junk):
    file = read(scenes.read, patched(zipped(method), at, junk), "gate.zip")
    assert file in (None, scenes.read(GOOD.encode(), "gate.yaml"))


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_zip_that_could_unpack_without_limit_is_refused(method):
    with pytest.raises(BadInput, match="Deflate"):
        scenes.read(zipped(method), "gate.zip")


@given(at=PLACES, junk=st.binary(min_size=1, max_size=8))
def test_a_damaged_saved_game_is_refused_or_gives_the_same_game(at, junk):
    content = (HERE / "format-1.caltrop").read_bytes()
    if journal := read(journal_shelf.bring_in, patched(content, at, junk)):
        assert journal.now().state == journal_shelf.bring_in(content).now().state
