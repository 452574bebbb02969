import json
import re

import pytest

from caltrop import games, roll_for
from caltrop.kit.kept_rulings import kept
from caltrop.kit.options import options_of
from caltrop.web import forms, navigation, work

SITUATIONS = [(game, situation) for game in games.every_game() for situation in game.situations]
NASTY = "<img src=x onerror=alert(1)>"


def live(client, path):
    """The last line of a live element's answer."""
    return json.loads(client.get(path).text.splitlines()[-1])


def text(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def test_every_situation_has_a_page_with_all_its_options_and_a_roll(client, monkeypatch):
    async def not_quick(job):
        return None

    monkeypatch.setattr(work, "if_quick", not_quick)
    home = client.get("/").text
    for game, situation in SITUATIONS:
        path, options = f"/games/{game.name}/{situation.name}", options_of(situation.options)
        assert f'href="{path}"' in home
        assert not set(options) & set(forms.CONTROLS), path
        for example in situation.examples.values() or [{}]:
            page = client.get(forms.address(path, example, {"seed": 1}))
            assert (page.status_code, 'class="verdict"' in page.text) == (200, True), (path, example)
            assert all(f'id="option-{name}"' in page.text for name in options), path


@pytest.mark.parametrize("game", games.every_game(), ids=games.NAMES)
def test_each_games_other_pages_open(client, game):
    for link in navigation.other_links(game):
        assert client.get(link.path).status_code == 200, link
    rules = client.get(f"/games/{game.name}/rules").text
    assert all(f'id="{name}"' in rules for name in game.ledger.rules)
    assert all(f'name="{name}"' in rules for name in game.ledger.rulings)
    assert 'class="headline"' in live(client, f"/featured/{game.name}")["html"]
    for example in game.builder.examples.values() if game.builder else ():
        assert 'class="verdict"' in live(client, forms.address(f"/games/{game.name}/build/estimate", example))["html"]


def test_bad_input_is_a_message_that_points_at_its_field(client):
    message = "skill cannot be 'lots'. Give a whole number"
    refused = live(client, "/games/rqg/check/odds?skill=lots")
    assert (message in refused["error"], refused["option"]) == (True, "skill")
    assert "Did you mean caltrops?" in client.get("/games/rqg/caltrop").text
    assert client.get("/games/rqg/check?seed=1&dice=101").status_code == 400
    assert "rising range" in live(client, "/games/rqg/check/compare?vary=skill=9..1")["html"]


@pytest.mark.parametrize("name", ["who", "siz", "body", "vary", "chart", "dice", "seed", "secrets", "runs", NASTY])
def test_what_was_typed_stays_text(client, name):
    page = client.get("/games/rqg/caltrops", params={"seed": 1, "ask": "real", name: NASTY})
    assert page.status_code in (200, 400)
    assert "<img src=x" not in page.text


def test_a_roll_gets_an_address_that_repeats_it(client):
    first = client.get("/dice?expression=10d100&ask=no")
    assert "seed=" in str(first.url)
    verdict = re.search(r"10d100 = \d+", first.text)[0]
    assert verdict in client.get(first.url).text


def test_real_dice_take_zeros_totals_and_blanks(client):
    url = client.get("/dice", params={"expression": "d10+d100+3d6+d1000*0", "ask": "real"}).url
    for reply in ("0", "00", "12", ""):
        page = client.get(url.copy_add_param("reply", reply))
        url = page.url
    assert "= 122</p>" in page.text


def test_a_rulings_effects_are_shown_and_the_choice_is_kept(client):
    # Pace 2 steps on a caltrop 2 times in 4 or 2 in 3, and 7 in a cell cover 7 tenths of it.
    effects = text(live(client, "/games/rqg/caltrops/effects?speed=2&count=7")["html"])
    assert "Attacked 35%" in effects
    assert "Attacked 47%" in effects
    assert client.post("/games/rqg/rulings", data={"trigger": "d3"}).status_code == 200
    assert "Attacked 47%" in text(live(client, "/games/rqg/caltrops/odds?speed=2&count=7")["html"])
    assert client.post("/games/rqg/rulings", data={"trigger": "d5"}).status_code == 400
    assert kept(games.game("rqg"))["trigger"] == "d3"


def test_downloads_are_files(client):
    table = client.get("/games/rqg/check/odds.csv?vary=skill=20,40")
    assert table.headers["content-disposition"] == 'attachment; filename="rqg-check.csv"'
    assert table.content.startswith(b"\xef\xbb\xbfskill,success chance")
    assert client.get("/dice/chart.svg").headers["content-type"] == "image/svg+xml"


@pytest.mark.parametrize(("game", "situation"), SITUATIONS, ids=lambda part: part.name)
def test_typing_what_a_blank_field_shows_changes_no_roll(client, game, situation):
    for example in [{}, *situation.examples.values()]:
        shown = client.get(forms.address(f"/games/{game.name}/{situation.name}/blanks", example)).json()
        for name in shown.keys() - {name.replace("_", "-") for name in example}:
            for seed in range(4):
                blank, typed = (
                    [die["dice"] for die in told["rolls"]] + [told["outcome"].get(key) for key in situation.amounts]
                    for more in ({}, {name: shown[name]})
                    for told in [roll_for(game.name, situation.name, seed=seed, **example, **more).json()]
                )
                assert blank == typed, (example, name)


def test_a_comparison_leaves_out_a_refused_value_and_says_why(client):
    path = "/games/rqg/lay/compare?vary=ground=hard,grass"
    html = live(client, path)["html"]
    assert '<th scope="row">hard</th>' in html
    assert "Left out ground grass: Caltrops cannot be laid" in html
    assert live(client, path + "&vary=stakes=no,yes")["html"].count('<th scope="row">hard</th>') == 2
    assert "<table" not in live(client, "/games/rqg/lay/compare?vary=ground=grass")["html"]


def test_suggested_values_lie_around_the_creatures_own(client):
    assert '<option value="siz" data-values="22..29"' in client.get("/games/rqg/fall?who=horse").text
