import json

import pytest

from caltrop import games
from caltrop.web import library_form
from tests.formats import actors


def upload(client, name, text):
    return client.post("/library/upload", files={"file": (name, text.encode())})


def test_a_pasted_block_asks_for_its_size(client):
    asking = client.post("/library/upload", data={"pasted": actors.BLOCK})
    assert 'name="size"' in asking.text
    assert "Save to the library" not in asking.text
    assert "Tiny, 6 in a swarm" in client.get(asking.url.path, params={"size": "tiny"}).text
    client.post(asking.url.path, data={"size": "tiny", "name": "Leeches"})
    assert games.game("harn").library.find("leeches").size == "tiny"
    assert "no longer waiting" in client.post(asking.url.path).text


def test_a_refused_paste_is_kept(client):
    refused = client.post("/library/upload", data={"pasted": "name\tsiz\n<Bo>\tbig"})
    assert refused.status_code == 400
    assert "&lt;Bo&gt;\tbig</textarea>" in refused.text


def test_replacing_takes_its_own_button(client):
    library = games.game("rqg").library
    client.post(upload(client, "a.csv", "name,siz\nBo,9").url.path)
    check = upload(client, "a.csv", "name,siz\nBo,20").url.path
    assert (client.post(check).status_code, library.find("bo").siz) == (400, 9)
    client.post(check, data={"replace": "yes"})
    assert library.find("bo").siz == 20


@pytest.mark.parametrize(("name", "who"), [("rqg", "horse"), ("harn", "vipers"), ("drase", "mage")])
def test_a_copy_can_be_renamed_and_loses_nothing(client, name, who):
    game = games.game(name)
    editor, original = client.post(f"/library/{name}/copy?who={who}").url, game.library.find(who)
    client.post(f"/library/{name}/copy?who={who}")
    form = library_form.filled(game, original)
    assert "already has" in client.post(editor, data=form | {"name": f"{who} 3"}).text
    assert "nested more" in client.post(editor, data=form | {"more": "[" * 99}).text
    client.post(editor, data=form | {"name": "../A/b"})
    assert sorted(game.library.own()) == ["../a/b", f"{who}-3"]
    assert game.library.find("../a/b").model_dump(exclude={"name"}) == original.model_dump(exclude={"name"})
    file = client.get(f"/library/{name}/download", params={"who": "../a/b"}).text
    assert "already in your library" in upload(client, "a.yaml", file).text


def test_damaged_files_and_maps_can_be_deleted(client, home):
    client.post(upload(client, "cave.uvtt", json.dumps({"resolution": {"map_size": {"x": 4, "y": 3}}})).url.path)
    assert "4 × 3 squares" in client.get("/library").text
    (home / "library/maps/cave.json").write_text("{")
    assert "cannot be opened" in client.get("/library").text
    assert "cannot be opened" not in client.post("/library/maps/delete?who=cave").text


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_template_can_be_dropped_back(client, kind):
    file = client.get(f"/library/harn/template.{kind}").content
    assert "Sir Bronal" in client.post("/library/upload", files={"file": (f"a.{kind}", file)}).text


def test_the_app_never_reads_a_path(client, tmp_path):
    (tmp_path / "a.csv").write_text("name,siz\nSecret,9")
    answer = client.get("/games/rqg/crib", params={"who": str(tmp_path / "a.csv")})
    assert (answer.status_code, "Secret" in answer.text) == (400, False)
