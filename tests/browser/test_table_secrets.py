import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from caltrop.home import home
from caltrop.web.access import KEY_FILE, kept_players_key
from tests.browser.tabletop import at, changing, drag, lane, press, sit, token, watch, where
from tests.serving import serving

MARKUP = "<img src=x onerror=alert(1)>\"'&amp;"
ANN = {"name": "Ann", "at": "A3", "options": {"watch": "looking", "scan": 5}}
BURIED = {"kind": "caltrops", "side": "foes", "options": {"conceal": 100, "conceal-roll": 1}}


@pytest.fixture
def server():
    with serving(shared=True) as served:
        yield served


@pytest.fixture
def gm(page, server):
    page.goto(server.access.gm_path)
    page.wait_for_url(f"{server.url}/")
    return page


def look_about(gm, players):
    gm.locator("#roster").get_by_text("Ann").click()
    gm.get_by_text("Look for hazards…").click()
    press(gm, "Look for hazards")
    expect(players.locator("#log")).to_contain_text("nothing new")
    press(gm, "Next round")


def start_combat(gm, players):
    gm.get_by_text("Start combat…").click()
    press(gm, "Start combat")


UNSEEN_TRAP = {"kind": "beartrap", "side": "foes", "options": {"difficulty": 30, "size": 0.5}}  # Ann is too large.
RATS = {"at": "H5", "side": "foes", "options": {"who": "rats", "count": 4}}


@pytest.mark.parametrize(
    ("game", "tokens", "hazards", "begin"),
    [
        ("rqg", [ANN], [{**BURIED, "at": "F4:G5"}, {**BURIED, "at": "E1"}], look_about),
        ("drase", [{"name": "Ann", "at": "A3"}], [{**UNSEEN_TRAP, "at": "C3"}], start_combat),
        ("harn", [{"name": "Ann", "at": "A3"}, RATS], [], lambda gm, players: press(gm, "Start the fight")),
    ],
    ids=["rqg", "drase", "harn"],
)
def test_games_that_differ_only_in_secrets_send_the_same_messages(gm, new_page, server, game, tokens, hazards, begin):
    players, messages = new_page(), []
    wire = players.context.new_cdp_session(players)
    wire.send("Network.enable")
    wire.on("Network.eventSourceMessageReceived", lambda event: messages.append(event["data"]))

    def play(table, secretly):
        gm.request.post(f"/table/{table.id}/show/now")
        sit(gm, table)
        messages.clear()
        watch(players, server.access.players_url)
        drag(gm, "A3", "D3")
        expect(players.locator("#log")).to_contain_text("to D3")
        secretly()
        begin(gm, players)
        expect(players.locator("#status")).to_contain_text("Round 1")
        seen = [json.loads(message) for message in messages if message], players.content()
        players.goto("about:blank")
        return seen

    def skulk():
        drag(gm, "L1", "E3")
        drag(gm, "E3", "K2")
        press(gm, "Undo")

    lurker = {"name": "Lurker", "at": "L1", "side": "foes", "hidden": True}
    trapped = lane(game=game, tokens=[lurker, *tokens], hazards=hazards)
    plain, secret = play(lane(game=game, tokens=tokens), lambda: None), play(trapped, skulk)
    assert any(line["secret"] and line["dice"] for entry in trapped.log() for line in entry["lines"]) == bool(hazards)
    assert len(plain[0]) == 3 + (game == "rqg")
    assert secret == plain


def test_names_stay_text_on_every_screen(gm, new_page, server):
    table = lane(
        name=MARKUP,
        about=MARKUP,
        sides=[MARKUP, "foes"],
        tokens=[{"name": MARKUP, "at": "A3", "dice": "real"}],
        hazards=[{**BURIED, "at": "E1:F5", "hint": MARKUP}],
    )
    sit(gm, table)
    players = watch(new_page(), server.access.players_url)
    drag(gm, "A3", "B3")
    gm.get_by_label("Speed").fill("12")
    drag(gm, "B3", "H3")
    gm.mouse.click(*at(gm, "F1"))
    for screen in (gm, players):
        for part in ("h1", "#roster", "#log", "#ask", "#tokens", "#hints"):
            expect(screen.locator(part)).to_contain_text(MARKUP)
        expect(screen.locator("[onerror]")).to_have_count(0)


def test_the_gm_sees_what_the_players_see_and_chooses_their_game(gm, new_page, server):
    first = lane(tokens=[ANN, {"name": "Lurker", "at": "L1", "hidden": True}], hazards=[{**BURIED, "at": "E1"}])
    sit(gm, first)
    players = watch(new_page(), server.access.players_url)
    gm.get_by_role("button", name="Player screen").click()
    expect(gm.locator("#sharing .qr")).to_be_visible()
    gm.get_by_role("link", name="See as players").click()
    expect(gm.get_by_role("link", name="Back to the GM's table")).to_be_visible()
    expect(gm.locator(".token")).to_have_count(1)
    assert gm.locator("#hazards, #tokens").evaluate_all("all => all.map(one => one.innerHTML)") == [
        "",
        players.locator("#tokens").inner_html(),
    ]

    gm.goto(f"/table/{lane(name='Next week').id}")
    expect(gm.get_by_text("The players' screen has another game.")).to_be_visible()
    expect(players.locator("h1")).to_have_text("Lane")
    gm.get_by_role("button", name="Show them this game").click()
    expect(players.locator("h1")).to_have_text("Next week")
    gm.get_by_role("button", name="Player screen").click()
    gm.get_by_role("button", name="Blank their screen").click()
    expect(players.get_by_text("Waiting for the GM")).to_be_visible()
    expect(players.locator(".token")).to_have_count(0)


def test_a_phone_that_slept_catches_up(gm, new_page, server):
    sit(gm, lane())
    phone = watch(new_page(), server.access.players_url)
    sleep = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(sleep, True)
    drag(gm, "A3", "C3")
    drag(gm, "C3", "E3")
    expect(phone.locator("#log")).to_be_empty()
    phone.evaluate(sleep, False)
    expect(phone.locator("#log .told")).to_have_text(["Ann moves 2 m to E3.", "Ann moves 2 m to C3."])
    expect(token(phone, "Ann")).to_have_attribute("transform", token(gm, "Ann").get_attribute("transform"))


def test_a_killed_server_resumes_with_its_question_still_waiting(page, new_page):
    started = []

    def serve(port):
        command = [sys.executable, "-m", "caltrop", "serve", "--no-browser", "--port", port]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return re.search(r"http://127\.0\.0\.1:(\d+)", started[-1].stdout.readline())

    table = lane(tokens=[{"name": "Ann", "at": "A3", "dice": "real"}], hazards=[{**BURIED, "at": "E1:F5"}])
    try:
        address = serve("0")
        sit(page, table, address[0])
        drag(page, "A3", "C3")
        page.get_by_label("Speed").fill("12")
        drag(page, "C3", "H3")
        phone = watch(new_page(), page.locator("#players-link").get_attribute("href"))
        asked = page.locator("#ask label").inner_text()
        started[0].kill()
        started[0].wait()
        expect(page.get_by_text("Reconnecting")).to_be_visible()
        serve(address[1])
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
        page.reload()
        expect(page.locator("#ask label")).to_have_text(asked)
        press(page, "Leave the rest to Caltrop")
        expect(phone.locator("#log .told")).to_have_count(2)
        with changing(page):
            page.keyboard.press("Control+z")
        assert where(table) == "C3"
    finally:
        for process in started:
            process.kill()
            process.communicate()


def test_a_new_link_cuts_off_the_screens_on_the_old_one(gm, new_page, server):
    sit(gm, lane())
    old = watch(new_page(), server.access.players_url)
    gm.get_by_role("button", name="Player screen").click()
    gm.once("dialog", lambda dialog: dialog.accept())
    gm.get_by_role("button", name="Make a new link").click()
    expect(gm.locator("#players-link")).not_to_have_text(old.url)
    expect(old.locator("#offline")).to_contain_text("out of date")
    watch(old, gm.locator("#players-link").inner_text())
    assert kept_players_key() == server.access.players_key
    assert (home() / KEY_FILE).stat().st_mode & 0o077 == 0


def test_a_fault_of_our_own_tells_the_players_nothing_of_it(gm, new_page, server, monkeypatch):
    def fail(view):
        raise RuntimeError("The Lurker is at L1.")

    sit(gm, lane())
    monkeypatch.setattr("caltrop.web.table.room.player_screen", fail)
    players = new_page()
    players.goto(server.access.players_url)
    expect(players.locator("#offline")).to_contain_text("a fault of its own")
    assert "Lurker" not in players.content()
