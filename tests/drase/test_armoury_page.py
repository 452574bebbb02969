from starlette.testclient import TestClient

from caltrop.web.app import create_app


def test_the_armoury_page_compares_refuses_and_keeps_names_as_text(home):
    (home / "drase").mkdir(parents=True)
    (home / "drase" / "mine.yaml").write_text("weapons: {bow: {like: scorpio, name: '<img src=x>', damage: 1}}")
    with TestClient(create_app(), base_url="http://127.0.0.1") as client:
        for path in "armoury", "armoury/weapons":
            shown = client.get(f"/games/drase/{path}?crew=2&attack=4&modifier=2&defense=12").text
            assert "The Scorpio does the most with a crew of 2 at 10 tiles: 24.1 damage a round." in shown
            assert "<img src=x>" not in shown
        assert "&lt;img src=x&gt;" in client.get("/games/drase/armoury").text
        refused = client.get("/games/drase/armoury?crew=0")
        assert (refused.status_code, "from 1 to 12" in refused.text) == (400, True)
