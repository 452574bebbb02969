"""What the GM needs next is on the screen, on a small laptop and on a phone."""

from playwright.sync_api import expect

from caltrop.table import scenes
from caltrop.table.table import Table
from tests.browser.tabletop import at, changing, lane, sit, watch
from tests.browser.test_table_editor import downloaded
from tests.browser.test_table_play import FIELD, PHONE


def test_an_actions_button_comes_into_sight_with_its_form(new_page):
    page = sit(new_page(viewport={"width": 1366, "height": 768}), Table.start(scenes.find("hold-the-pass")))
    page.mouse.click(*at(page, "W8"))
    page.get_by_text("Fire at a creature…").click()
    expect(page.get_by_role("button", name="Fire at a creature")).to_be_in_viewport(ratio=1)


def test_on_a_phone_a_choice_is_one_tap_and_the_result_is_in_sight(new_page, server):
    table = lane(hazards=[{**FIELD, "at": "C1:F5"}], tokens=[{"name": "Ann", "at": "A3", "options": {"armor": 20}}])
    table.do(table.revision, {"do": "move", "token": 0, "waypoints": [table.stage.cell("H3")]})
    gm = sit(new_page(**PHONE), table)
    player = watch(new_page(**PHONE), server.access.players_url)
    stop = player.get_by_role("button", name="stop")
    expect(stop).to_be_visible()
    expect(player.locator("#reply")).to_be_hidden()
    with changing(gm):
        stop.tap()
    gm.touchscreen.tap(*at(gm, "C3"))
    expect(gm.locator("#token h2")).to_have_text("Ann")
    expect(gm.locator("#log .told").first).to_be_in_viewport()


def test_a_scene_is_saved_and_downloaded_with_what_was_just_typed(page):
    sit(page, lane()).get_by_role("tab", name="Scene").click()
    page.get_by_label("Name, which players see").fill("Moat")
    page.get_by_text("Goal and budget").click()
    page.get_by_label("Materials").fill("stakes 60")
    page.get_by_role("button", name="Save as a scene").click()
    expect(page.locator("#toast")).to_contain_text("Saved “Moat”")
    assert scenes.find("moat").scene.forecast.budget.materials == {"stakes": 60}
    page.get_by_label("Your notes").fill("Eels")
    assert b"about: Eels" in downloaded(page, page.get_by_role("link", name="Download"))
