from playwright.sync_api import expect

from caltrop.games.harn.game import GAME
from caltrop.kit.kept_rulings import kept


def test_the_closest_die_and_bonus_are_adopted_and_put_back(page):
    page.goto("/games/harn/shortcut?count=3&ml=40")
    expect(page.locator("#comparison svg.chart")).to_have_count(4)
    page.get_by_role("button", name="Adopt").click()
    expect(page.locator("#comparison")).to_contain_text("No other die and bonus come closer")
    assert GAME.ledger.changed(kept(GAME))
    page.get_by_role("button", name="Go back").click()
    expect(page.get_by_role("button", name="Adopt")).to_be_visible()
    assert not GAME.ledger.changed(kept(GAME))


def test_a_block_follows_its_form(page):
    page.goto("/games/harn/block")
    page.get_by_label("How many").fill("3")
    expect(page.locator("#block pre")).to_contain_text("90 Dodge (-10)")
