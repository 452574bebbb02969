import io
import json
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from starlette.testclient import TestClient

from caltrop.errors import BadInput
from caltrop.formats import maps, uvtt
from caltrop.table import journal_shelf, scenes
from caltrop.table.table import Table
from caltrop.web.access import Access
from caltrop.web.app import create_app
from caltrop.web.table import settings, shapes
from caltrop.web.table.room import difference
from caltrop.web.table.screens import Screen, gm_screen, player_screen
from tests.table import lane


def png(colour):
    Image.new("RGB", (40, 30), colour).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def cave():
    return Table.start(scenes.find("trollkin-cave"), seed=1)


@pytest.fixture
def shared():
    """The GM's client and a player's, whose addresses start at the players' link."""
    access = Access(shared=True)
    app = create_app(access)
    gm = TestClient(app, base_url="http://127.0.0.1", headers={"Authorization": f"Bearer {access.gm_key}"})
    return gm, TestClient(app, base_url=access.players_url)


@pytest.mark.parametrize("name", [path.stem for path in sorted(scenes.BUNDLED.glob("*.yaml"))])
def test_each_bundled_scene_opens_and_draws(client, name):
    started = client.post("/scenes/start", data={"name": name})
    assert (started.status_code, started.url.path[:7]) == (200, "/table/")
    tokens = scenes.find(name).scene.tokens
    for reader, count in (("gm", len(tokens)), ("players", sum(not token.hidden for token in tokens))):
        drawn = ElementTree.fromstring(client.get(f"{started.url.path}/map-{reader}.svg").text)
        assert len(drawn.findall(".//*[@class='token']")) == count
    assert ElementTree.fromstring(client.get("/scenes/thumbnail.svg", params={"name": name}).text).get("viewBox")


def test_the_players_exports_hold_no_secret(client):
    table = cave()
    table.do(0, {"do": "move", "token": 5, "waypoints": [table.stage.cell("U11")]})
    for file in ("map-{}.svg", "log-{}.md"):
        gm, players = (client.get(f"/table/{table.id}/{file.format(reader)}").text for reader in ("gm", "players"))
        assert "Slinger" in gm
        assert "Slinger" not in players
        assert "Trip wire" not in players


def test_a_scene_file_is_downloaded_uploaded_saved_and_deleted(client):
    content = client.get("/scenes/file", params={"name": "trollkin-cave"}).content.replace(b"Trollkin cave", b"Den")
    path = client.post("/scenes/upload", files={"file": ("den.yaml", content)}).url.path
    assert [client.post(f"{path}/scene{query}").json()["saved"] for query in ("", "", "?replace=1")] == [1, 0, 1]
    assert "Play Den" in client.get("/scenes").text
    assert "Play Den" not in client.post("/scenes/delete", data={"name": "den"}).text
    assert "columns" in client.get("/scenes/schema.json").json()["required"]


def test_a_map_from_the_library_starts_a_game(client):
    maps.save("Hut", uvtt.read(json.dumps({"resolution": {"map_size": {"x": 7, "y": 4}}}).encode(), "hut.uvtt"))
    path = client.post("/scenes/new/upload", data={"game": "rqg", "library": "hut"}).url.path
    assert Table(path.removeprefix("/table/")).stage.layout.columns == 7


@pytest.mark.parametrize(
    ("path", "fields", "file", "says"),
    [
        ("new/upload", {"columns": "900"}, None, "from 1 to 150"),
        ("new/upload", {"game": "chess"}, None, "chess"),
        ("new/upload", {}, ("a.png", b"words"), "not a whole PNG"),
        ("new/upload", {}, ("a.dd2vtt", b"{}"), "a.dd2vtt"),
        ("new/upload", {"library": "hut"}, ("a.png", png("red")), "Choose one"),
        ("upload", {}, ("a.yaml", b"game: rqg"), "a.yaml"),
    ],
    ids=range(6),
)
def test_a_bad_start_is_refused_and_leaves_no_game(client, path, fields, file, says):
    refused = client.post(f"/scenes/{path}", data={"game": "rqg", **fields}, files={"file": file} if file else None)
    assert refused.status_code == 400
    assert says in refused.text.partition('id="message"')[2].partition("</p>")[0]
    assert not journal_shelf.saved_games()


def test_a_stale_change_is_refused(client):
    table = cave()
    change = {"revision": 0, "command": {"do": "remove-token", "token": 0}}
    assert client.post(f"/table/{table.id}/change/do", json=change).json() == {"revision": 1}
    assert client.post(f"/table/{table.id}/change/undo", json={"revision": 0}).status_code == 409
    assert table.revision == 1


def test_the_players_link_opens_none_of_the_gms_routes(shared):
    gm, player = shared
    id = cave().id
    gm.post(f"/table/{id}/show/now")
    paths = ["/scenes", "/scenes/file?name=trollkin-cave", f"/saved/{id}/export"]
    paths += [f"/table/{id}{rest}" for rest in ("", "/events", "/scene", "/log-gm.md", "/map-gm.svg", "/players/")]
    for path in paths:
        assert player.get(f"http://127.0.0.1{path}").status_code == 401
        assert player.get(path.removeprefix("/")).status_code == 404
    assert player.post(f"http://127.0.0.1/table/{id}/change/undo", json={"revision": 0}).status_code == 401
    assert id not in player.get("", params={"id": id}).text


def test_players_get_only_the_picture_that_is_on_the_table(shared):
    gm, player = shared
    table, other = cave(), cave()
    names = []
    for game, colour in ((table, "red"), (table, "blue"), (other, "green")):
        gm.post(f"/table/{game.id}/picture/upload", data={"revision": game.revision}, files={"file": png(colour)})
        names.append(game.stage.layout.picture.file)
    assert player.get(f"picture/{names[1]}").status_code == 404
    gm.post(f"/table/{table.id}/show/if-first")
    gm.post(f"/table/{other.id}/show/if-first")
    assert [player.get(f"picture/{name}", params={"id": other.id}).status_code for name in names] == [404, 200, 404]


def test_players_answer_only_what_they_are_asked_and_hear_no_gm_text(shared, monkeypatch):
    gm, player = shared
    table = cave()
    gm.post(f"/table/{table.id}/show/now")
    move = {"do": "move", "token": 0, "waypoints": [table.stage.cell("N8")], "options": {"speed": 12}}
    table.do(0, move, by_hand=True)
    refused = player.post("answer", json={"ask": table.gm_view()["ask"]["id"], "reply": "1"})
    assert (refused.json()["error"], table.revision) == ("That has been answered already.", 1)

    table.undo(1)
    table.do(2, {"do": "change-token", "token": 0, "real_dice": True})
    table.do(3, move)
    reply = {"ask": table.player_view()["ask"]["id"], "reply": "1"}

    def fail(*arguments):
        raise BadInput("The Slinger lies in wait.")

    with monkeypatch.context() as patch:
        patch.setattr(Table, "answer", fail)
        assert player.post("answer", json=reply).json()["error"] == "That did not go through. Tell the GM your answer."
    assert [player.post("answer", json=reply).status_code for _ in range(2)] == [200, 400]
    assert table.revision == 5


@pytest.mark.parametrize("typed", ["caltrops", "stakes 1,200", "stakes 1, Stakes 2"])
def test_a_budget_that_could_be_misread_is_refused(typed):
    with pytest.raises(BadInput, match="like caltrops 120"):
        settings.aim({"materials": typed})


@given(st.lists(st.sampled_from("abcd")), st.lists(st.sampled_from("abcde")))
def test_a_difference_rebuilds_the_new_screen(old, new):
    sent = difference(Screen({"log": old}, {"a": 1, "b": 2}), Screen({"log": new}, {"a": 1, "b": 3}))
    assert [old[item] if isinstance(item, int) else item for item in sent["parts"].get("log", old)] == new
    assert ("log" in sent["parts"], sent["data"]) == (old != new, {"b": 3})


@given(st.booleans(), st.sets(st.integers(0, 24)))
def test_an_outline_encloses_the_area_of_its_cells(hexes, cells):
    area = 0
    for loop in shapes.outline({"hexes": hexes, "columns": 5}, cells).split("M")[1:]:
        points = [tuple(map(int, point.split(","))) for point in loop.removesuffix("Z").split()]
        area += sum(x * v - u * y for (x, y), (u, v) in zip(points, [*points[1:], points[0]], strict=True)) / 2
    assert area == pytest.approx(len(cells) * (8660 if hexes else 10_000), rel=0.02)


def test_a_name_is_not_said_twice():
    table = lane.start([{"kind": "beartrap", "at": "B1"}], [{"name": "Corvin", "at": "A1"}], game="drase")
    table.do(table.revision, {"do": "act", "action": "start-combat"})
    table.do(table.revision, lane.move(table, "C1"))
    for screen in gm_screen(table.gm_view()), player_screen(table.player_view()):
        [asked] = screen.parts["ask"]
        assert "Corvin&#39;s reaction" in asked
        assert "Corvin:" not in asked
    table.answer(table.revision, "", rest=True)
    assert "- Corvin springs the beartrap" in table.markdown(for_players=True)


def test_a_move_with_no_rolls_still_shows_its_house_rules():
    table = lane.start([], [{"name": "Corvin", "at": "A1"}], game="drase")
    table.do(table.revision, lane.move(table, "C1"))
    assert "speed is 6 tiles" in gm_screen(table.gm_view()).parts["log"][0]
