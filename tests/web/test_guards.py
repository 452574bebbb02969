"""Other sites cannot drive the app, and a shared app opens only to the GM's link."""

import re

import pytest
from fastapi import Request
from starlette.testclient import TestClient

from caltrop.web.access import Access
from caltrop.web.app import create_app

ODDS = "/games/rqg/check/odds"
MB = 2**20
SHARED = Access("http://127.0.0.1:8000", shared=True)


def app_with_extras(access=None):
    app = create_app(access)

    @app.post("/test/upload")
    @app.post("/test/plain")
    async def count(request: Request):
        return len(await request.body())

    @app.get("/play/{key}/test")
    def players():
        return "for players"

    @app.get("/test/fault")
    def fault():
        raise ValueError("the pit is at 4,5")

    return TestClient(app, base_url="http://127.0.0.1:8000", raise_server_exceptions=False)


@pytest.fixture
def private():
    return app_with_extras()


@pytest.fixture
def shared():
    return app_with_extras(SHARED)


@pytest.mark.parametrize("host", ["evil.example", "localhost.evil.example", "127.0.0.1.evil.example", "10.0.0.5", ""])
def test_a_foreign_host_name_is_refused(private, host):
    assert private.get(ODDS, headers={"Host": host}).status_code == 400


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1"])
def test_loopback_names_are_served(private, host):
    assert private.get(ODDS, headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.example"},
        {"Origin": "http://127.0.0.1:9000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
        {"Referer": "http://127.0.0.1:80001/"},
    ],
)
def test_another_site_can_neither_ask_nor_change_anything(private, headers, home):
    assert private.get(ODDS, headers=headers).status_code == 403
    assert private.post("/games/rqg/rulings", data={"trigger": "d3"}, headers=headers).status_code == 403
    assert not home.exists()


def test_a_link_from_another_site_offers_a_way_on_that_stays_here(private):
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document", "Accept": "text/html"}
    assert 'href="/dice?expression=d6"' in private.get("/dice?expression=d6", headers=link).text
    assert 'href="/evil.example/"' in private.get("http://127.0.0.1:8000//evil.example/", headers=link).text


@pytest.mark.parametrize("path", ["/dice", "/static/app.js", "/nowhere", "/test/fault"])
def test_no_answer_can_be_framed_or_run_inline_script(private, path):
    policy = private.get(path).headers["content-security-policy"]
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_a_fault_does_not_show_its_text(private):
    answer = private.get("/test/fault", headers={"Accept": "text/html"})
    assert answer.status_code == 500
    assert "pit" not in answer.text


def test_bodies_are_limited_whether_or_not_they_state_a_length(private):
    assert private.post("/test/plain", content=b"x" * MB).json() == MB
    assert private.post("/test/plain", content=b"x" * (MB + 1)).status_code == 413
    assert private.post("/test/plain", content=iter([b"x" * MB, b"x"])).status_code == 413
    assert private.post("/test/upload", content=b"x" * 2 * MB).json() == 2 * MB
    too_large = private.post("/test/upload", headers={"Content-Length": str(64 * MB + 1)})
    assert (too_large.status_code, too_large.json()["error"]) == (413, "That is too large. Send at most 64 MB.")


def test_when_shared_every_route_needs_the_gms_key(shared):
    routes = shared.app.openapi()["paths"]
    assert {"/", "/openapi.json", "/games/{game}/rulings"} <= set(routes)
    for path, methods in routes.items():
        for method in () if path.startswith("/play/") else methods:
            for headers in ({}, {"Authorization": f"Bearer {SHARED.players_key}"}):
                assert shared.request(method, re.sub("{.*?}", "rqg", path), headers=headers).status_code == 401, path


def test_the_gms_link_is_exchanged_for_a_cookie(shared):
    assert shared.get(f"/gm/{SHARED.players_key}").status_code == 401
    cookie = shared.get(SHARED.gm_path).headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=strict" in cookie
    assert shared.get("/dice").status_code == 200


def test_the_gms_key_is_a_bearer_token(shared):
    assert shared.get("/api/rules/rqg", headers={"Authorization": f"Bearer {SHARED.gm_key}"}).status_code == 200


def test_the_players_key_opens_their_pages_and_nothing_else(shared):
    assert shared.get(f"{SHARED.players_path}test", headers={"Host": "192.168.1.5:8000"}).json() == "for players"
    assert shared.get("/static/caltrop.css").status_code == 200
    for path in (
        "/play/wrong/test",
        "/play/é/test",
        f"{SHARED.players_path}%2e%2e/%2e%2e/dice",
        "/static/%2e%2e/app.py",
    ):
        answer = shared.get(path, headers={"Accept": "text/html"})
        assert answer.status_code == 404
        assert SHARED.gm_key not in answer.text
        assert SHARED.players_key not in answer.text
