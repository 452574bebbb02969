"""A situation's page, as a GM uses it."""

import threading
import time
from pathlib import Path

from playwright.sync_api import expect

from caltrop.odds.plain_dice import dice_odds
from caltrop.web.work import Dropped
from tests.serving import serving

CALTROPS = "/games/rqg/caltrops?speed=2&count=7"
PHONE = {"width": 360, "height": 740}


def attacked(page):
    """The pace in 4, times the caltrops in a cell in 10."""
    return page.locator("#odds tr", has_text="Attacked").locator(".number")


def answer(page, asked, reply):
    expect(page.locator(".prompt label")).to_contain_text(asked)
    expect(page.locator("#reply")).to_be_focused()
    page.keyboard.type(f"{reply}\n")


def test_the_odds_follow_the_form_and_the_address_keeps_it(page):
    page.goto("/")
    page.locator(".featured a").first.click()
    expect(attacked(page)).to_have_text("35%")
    page.locator("#option-count").fill("lots")
    expect(page.locator("#message")).to_contain_text("count cannot be 'lots'")
    expect(page.locator("#option-count")).to_have_attribute("aria-invalid", "true")
    page.locator("#option-count").fill("3")
    page.keyboard.press("ArrowUp")
    expect(attacked(page)).to_have_text("20%")
    expect(page.locator("#message")).to_be_empty()
    page.reload()
    expect(page.locator("#option-count")).to_have_value("4")


def test_a_name_is_chosen_from_the_list_and_a_box_is_ticked(page):
    page.goto("/games/harn/bites")
    page.locator("[data-fills=option-swarm]").select_option("vipers")
    page.locator("#option-long-way").check()
    expect(page).to_have_url("/games/harn/bites?swarm=vipers&long-way=yes")
    page.locator("#option-long-way").uncheck()
    expect(page).to_have_url("/games/harn/bites?swarm=vipers")


def test_a_slow_question_shows_progress_and_gives_way_to_the_next(page, monkeypatch):
    stopped = threading.Event()

    def slow_for_a_d20(expression, seed, runs, progress):
        try:
            while expression == "d20":
                progress("Counting", 0.25)
                time.sleep(0.01)
        except Dropped:
            stopped.set()
            raise
        return dice_odds(expression, seed, runs, progress)

    monkeypatch.setattr("caltrop.web.dice.dice_odds", slow_for_a_d20)
    page.goto("/dice")
    page.locator("#expression").fill("d20")
    expect(page.locator("#headline .progress")).to_have_text("Counting…")
    page.locator("#expression").fill("2d6")
    expect(page.locator("#headline strong")).to_have_text("7")
    assert stopped.wait(20)


def test_real_dice_need_no_mouse(page):
    page.goto("/dice?expression=d10%2Bd100%2B3d6")
    page.get_by_role("button", name="Real dice").press("Enter")
    answer(page, "1d10", "11")
    expect(page.locator("#reply-message")).to_contain_text("cannot show '11'")
    answer(page, "1d10", "0")
    answer(page, "1d100", "5")
    expect(page.locator(".prompt label")).to_contain_text("3d6")
    page.go_back()
    answer(page, "1d100", "00")
    answer(page, "3d6", "12")
    expect(page.locator("#roll .verdict")).to_contain_text("= 122")
    page.keyboard.press("Enter")
    expect(page.locator(".prompt label")).to_contain_text("1d10 ")


def test_secret_dice_are_marked_can_be_rolled_for_the_gm_and_are_not_copied(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto("/games/rqg/caltrops?speed=4&count=10")  # Sure to be attacked.
    page.get_by_role("button", name="Real dice").click()
    expect(page.locator(".prompt label")).to_contain_text("secret")
    page.get_by_label("Roll the secret dice for me").check()
    expect(page.locator(".prompt label")).not_to_contain_text("secret")
    page.get_by_role("button", name="Roll the rest").click()
    page.locator("#roll").get_by_role("button", name="Copy for chat").click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    expect(page.locator(".trace .secret").first).to_contain_text("Footfall")
    assert "1d100" in copied
    assert "Footfall" not in copied


def test_a_roll_lasts_through_a_reload_and_goes_when_the_question_changes(page):
    page.goto("/dice?expression=20d100")
    page.locator("#expression").press("Enter")
    said = page.locator("#roll .verdict").text_content()
    page.reload()
    expect(page.locator("#roll .verdict")).to_have_text(said)
    page.locator("#expression").fill("d6")
    expect(page.locator("#roll")).to_be_empty()


def test_a_ruling_shows_its_effect_and_is_remembered(page, caltrop):
    page.goto(CALTROPS)
    expect(page.locator("#effect-trigger-d3")).to_contain_text("Attacked 47%")
    page.locator("#reading-trigger-d3").check()
    expect(attacked(page)).to_have_text("47%")
    expect(page.locator("#reading-trigger-d3")).to_be_focused()
    assert "trigger=d3" in caltrop.text("rules rqg")
    page.get_by_role("button", name="back to their defaults").click()
    expect(attacked(page)).to_have_text("35%")


def test_a_comparison_is_charted_and_saved(page):
    page.goto("/games/rqg/check")
    page.locator("#vary-1").select_option("skill")
    page.locator("#values-1").fill("20,40")
    expect(page.locator("#compare td:first-of-type")).to_have_text(["20%", "40%"])
    for kind, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg"), ("CSV", b"\xef\xbb\xbfskill")):
        with page.expect_download() as saved:
            page.locator("#compare").get_by_text(kind, exact=True).click()
        assert Path(saved.value.path()).read_bytes().startswith(start)


def test_a_phone_has_a_menu_and_never_scrolls_sideways(new_page):
    page = new_page(viewport=PHONE, color_scheme="dark")
    for path in (f"{CALTROPS}&vary=speed=1..3&seed=1&ask=real", "/", "/games/rqg/build", "/games/rqg/rules"):
        page.goto(path)
        expect(page.locator("#compare[aria-busy]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Dice", exact=True).click()
    expect(page.locator("h1")).to_have_text("Dice")


def test_the_gms_link_opens_a_shared_app_and_leaves_the_address_bar(page):
    with serving(shared=True) as shared:
        assert page.goto(shared.url).status == 401
        page.goto(shared.url + shared.access.gm_path)
        expect(page.get_by_role("link", name=shared.access.players_url)).to_be_visible()
        assert page.url == f"{shared.url}/"


def test_a_page_of_another_site_cannot_keep_a_ruling(page, server, home):
    with serving() as other:
        form = f'<form method="post" action="{server.url}/games/rqg/rulings"><button name="trigger" value="d3">Go'
        page.route(f"{other.url}/trap", lambda route: route.fulfill(body=form, content_type="text/html"))
        page.goto(f"{other.url}/trap")
        page.get_by_role("button").click()
        expect(page.get_by_role("alert")).to_have_text("Other web sites cannot use Caltrop.")
    assert not (home / "rulings").exists()


def test_a_blank_number_shows_the_creatures_own_and_steps_from_it(page):
    page.goto(CALTROPS)
    siz = page.locator("#option-siz")
    expect(siz).to_have_attribute("placeholder", "13")
    page.locator("[data-fills=option-who]").select_option("horse")
    expect(siz).to_have_attribute("placeholder", "26")
    expect(page.locator("#option-body option").first).to_have_text("(quadruped)")
    siz.press("ArrowUp")
    expect(siz).to_have_value("27")


def test_what_is_typed_before_the_script_arrives_counts(page):
    held = []
    page.route("**/static/live.js", lambda route: held.append(route))
    with page.expect_request("**/static/live.js"):
        page.goto(CALTROPS, wait_until="commit")
    page.locator("#option-count").fill("4")
    held[0].continue_()
    expect(attacked(page)).to_have_text("20%")
