import base64
import contextlib
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from caltrop.errors import BadInput
from caltrop.formats import maps, pictures, uvtt


def picture(kind="PNG", size=(40, 30), mode="RGB"):
    out = io.BytesIO()
    Image.new(mode, size).save(out, kind)
    return out.getvalue()


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def read(size=(4, 3), origin=(0, 0), **parts):
    resolution = {"map_origin": line(origin)[0], "map_size": line(size)[0], "pixels_per_grid": 999}
    return uvtt.read(json.dumps({"format": 9.9, "resolution": resolution, "new": 1, **parts}).encode(), "cave.uvtt")


def test_geometry_is_moved_clipped_and_never_snapped():
    found = read(
        origin=(10, 20),
        line_of_sight=[line((9, 21.25), (12, 21.25), (12, 21.25), (12, 30)), line((0, 0), (1, 1))],
        objects_line_of_sight=[line((10, 20), (14, 20))],
        portals=[
            {"position": {"x": 0, "y": 0}, "bounds": line((11, 22), (12, 22))},
            {"bounds": line((13, 21), (13, 22)), "closed": False},
            {"bounds": line((14, 21), (15, 21))},
        ],
    )
    assert found.walls == ((0, 1.25, 2, 1.25), (2, 1.25, 2, 3), (0, 0, 4, 0))
    assert found.doors == ((1, 2, 2, 2, True), (3, 1, 3, 2, False))
    assert [note.split(" lie")[0] for note in found.notes[:2]] == ["1 of 4 wall segments", "1 of 3 doors"]


def test_a_fractional_size_is_rounded_up():
    found = read(size=(3.5, 2.1))
    assert (found.columns, found.rows, found.extent, found.walls, found.picture) == (4, 3, (3.5, 2.1), (), None)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_pictures_are_known_by_content_and_must_be_whole(kind):
    found = read(image=base64.b64encode(picture(kind)).decode())
    assert (found.picture.media_type, found.picture.width, found.notes) == (f"image/{kind.lower()}", 40, ())
    with pytest.raises(BadInput, match="not a whole"):
        pictures.check(picture(kind)[:-25], "cut")


def test_other_and_huge_pictures_are_refused():
    for data in (b"<svg/>", picture("GIF")):
        with pytest.raises(BadInput, match="PNG, JPEG or WebP"):
            pictures.check(data, "a")
    with pytest.raises(BadInput, match="16,384 pixels"):
        pictures.check(picture(size=(16_385, 1), mode="1"), "a")


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"size": (151, 2)}, "1 to 150"),
        ({"size": (0, 2)}, "1 to 150"),
        ({"portals": [{"bounds": line((0, 0), (1, 1))}] * 501}, "at most 10,000 walls and 500 doors"),
        ({"size": (150, 2), "line_of_sight": [line((0, 1), (150, 1))] * 201}, "over 30,000 cells long"),
        ({"line_of_sight": [line((0, 0), (float("nan"), 1))]}, "line_of_sight.0.1.x cannot be"),
        ({"portals": [{}]}, "portals.0.bounds is missing"),
        ({"line_of_sight": [[{}] * 100_001]}, "over 10,000 walls"),
        ({"image": "a"}, "picture in cave.uvtt is damaged"),
        ({"lights": json.loads("[" * 70 + "]" * 70)}, "nested more than 64"),
    ],
)
def test_refusals(parts, said):
    with pytest.raises(BadInput, match=said):
        read(**parts)


@pytest.mark.parametrize(
    ("text", "said"), [("[" * 10**5, "nested"), ("[1,", "line 1"), ("0," * 2**20, "1,000,000")], ids=len
)
def test_broken_json(text, said):
    with pytest.raises(BadInput, match=said):
        uvtt.read(text.encode(), "a")


def test_a_map_comes_back_from_the_library(home):
    found = read(image=base64.b64encode(picture()).decode(), portals=[{"bounds": line((1, 1), (2, 1))}])
    maps.save("Old Cave", found)
    maps.save("Twin", found)
    maps.delete("twin")
    assert maps.find("old-cave") == found
    maps.delete("old cave")
    assert list((home / "library" / "maps").iterdir()) == []


@given(st.tuples(*[st.integers(-20, 40).map(lambda n: n / 4)] * 4))
def test_a_clipped_wall_holds_just_the_points_that_are_on_the_map(ends):
    x1, y1, x2, y2 = ends
    inside = uvtt.clip(uvtt.Wall(*ends), 4, 3)
    points = [(x1 + (x2 - x1) * n / 50, y1 + (y2 - y1) * n / 50) for n in range(51)]
    on_map = {(x, y) for x, y in points if 0 <= x <= 4 and 0 <= y <= 3}
    if not inside:
        assert len(on_map) <= 1
        return
    (left, right), (top, bottom) = sorted(inside[::2]), sorted(inside[1::2])
    assert 0 <= left <= right <= 4
    assert 0 <= top <= bottom <= 3
    assert all(left - 1e-5 <= x <= right + 1e-5 and top - 1e-5 <= y <= bottom + 1e-5 for x, y in on_map)


@given(st.sampled_from(["PNG", "JPEG", "WEBP"]), st.integers(0, 60), st.binary(min_size=1, max_size=4))
def test_a_damaged_picture_is_refused_or_within_limits(kind, at, junk):
    data = picture(kind)
    with contextlib.suppress(BadInput):
        found = pictures.check(data[:at] + junk + data[at + len(junk) :], "a")
        assert found.kind == kind.lower()
        assert found.width * found.height <= pictures.MOST_PIXELS
