"""The Forecast tab, as a GM uses it while players watch."""

from playwright.sync_api import expect

from caltrop.table.table import Table
from tests.browser.tabletop import lane, sit, watch

AIM = {"attackers": "foes", "goal": "L1:L5", "build_in": "D1:I5", "budget": {"materials": {"stakes": 40}}}
TOKENS = [{"name": "Raider", "at": "A3", "side": "foes", "options": {"who": "human"}}]


def test_forecast_compare_replay_check_and_plan_leave_the_game_and_the_players_alone(page, new_page, server):
    table = lane(tokens=TOKENS, hazards=[{"kind": "stakes", "at": "F1:F5"}], forecast=AIM)
    revision = table.revision
    sit(page, table)
    players = watch(new_page(), server.access.players_url)
    seen = players.locator("body").inner_html()

    def click(name):
        page.get_by_role("button", name=name, exact=True).first.click()

    page.get_by_role("tab", name="Forecast").click()
    page.get_by_text("Vary, and more").click()
    page.get_by_label("Runs", exact=True).fill("60")
    page.keyboard.press("Enter")
    expect(page.locator("#figures-answer")).to_contain_text("From 60 runs with seed")
    expect(page.locator("#mark-heat path").first).to_be_attached()

    page.get_by_role("checkbox", name="Stakes").uncheck()
    expect(page.locator("#figures-answer")).to_contain_text("switched off: On average ~1 of 1 attackers arrive")
    expect(page.locator("#figures-fold")).to_contain_text("points")
    expect(page.locator("#hazards > *")).to_have_count(0)
    page.get_by_role("checkbox", name="Stakes").check()
    expect(page.locator("#hazards > *")).to_have_count(1)

    click("Worst")
    expect(page.locator("#replay-answer")).to_contain_text("begins")
    click("Step on")
    expect(page.locator("#replay-answer")).to_contain_text("Round 1: Raider")
    expect(page.locator("#replay-answer .die").first).to_be_visible()

    click("Check layout")
    expect(page.locator("#check-answer")).to_contain_text("Stakes: 50 needed, 40 to hand.")
    expect(page.locator("#mark-ways path")).to_have_count(2)

    click("Suggest layouts")
    page.get_by_label("Seconds to search").fill("600")
    click("Suggest")
    expect(page.locator("#plans-progress")).to_contain_text("Tried")
    click("Stop")
    expect(page.locator("#plans-answer")).to_contain_text("Stopped early")
    with page.expect_popup() as opened:
        click("Open in the editor")
    expect(opened.value.locator("body")).to_have_attribute("data-open", "edit")
    made = Table(opened.value.url.split("/")[-1].removesuffix("#edit")).stage
    assert made.setting.name == "Lane plan 1"
    assert 0 < sum(len(field.cells) * field.field.count for field in made.hazards()) <= 40

    page.get_by_role("tab", name="Play").click()
    expect(page.locator("#mark-heat path")).to_have_count(0)
    assert table.revision == revision
    assert players.locator("body").inner_html() == seen
