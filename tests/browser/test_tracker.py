import pytest
from playwright.sync_api import expect

from caltrop.table.fight import tracker
from caltrop.table.journal import Journal, folder
from tests.serving import serving

NAME = "<img src=x onerror=alert(1)>"


def press(page, key):
    """Presses a key that changes the fight, and waits until the page has caught up."""
    before = page.locator("#act").get_attribute("action")
    page.keyboard.press(key)
    expect(page.locator("#act")).not_to_have_attribute("action", before)


def keys(page, names):
    for name in names.split():
        page.keyboard.press(name)


def type_die(page, faces):
    expect(page.locator("#reply")).to_be_focused()
    page.keyboard.type(faces)
    press(page, "Enter")


@pytest.fixture
def journal():
    return tracker.start(tracker.Setup(swarm="rats", count=20, party=[{"creature": "adventurer"}], seed=1))


def test_a_fight_is_played_to_its_end_by_keys_with_an_undo_and_a_restart(page):
    with serving() as first:
        page.goto(f"{first.url}/fight")
        page.get_by_label("How many").fill("20")
        page.get_by_label("Name").first.fill(NAME)
        page.get_by_label("Dice", exact=True).first.select_option("Real dice")
        page.get_by_text("Title and seed").click()
        page.get_by_label("Seed").fill("3")
        page.keyboard.press("Enter")
        expect(page.locator("#next h2")).to_have_text(f"{NAME} attacks Rats")
        expect(page.locator(".person").first).to_contain_text("5 on them at +20")
        page.wait_for_load_state()

        press(page, "p")
        expect(page.locator("#next h2")).to_have_text("Knight attacks Rats")
        press(page, "u")
        expect(page.locator(".log .struck")).to_have_text(f"{NAME}: no attack.")
        page.keyboard.type("--")
        press(page, "i")
        expect(page.locator("#next .verdict")).to_have_text("Roll 1d100 for attack, EML 70")
        type_die(page, "11")
        path = page.url.removeprefix(first.url)

    page.keyboard.press("Enter")
    expect(page.locator("#message")).to_contain_text("did not answer")

    with serving() as second:
        page.goto(second.url)
        page.get_by_role("link", name="Resume").click()
        expect(page.locator("#next .verdict")).to_have_text("Roll 1d100 for location")
        assert page.url == second.url + path
        page.wait_for_load_state()
        type_die(page, "1")
        type_die(page, "10 10 10")
        expect(page.locator(".swarm")).to_contain_text("19 Rats")
        press(page, "x")
        press(page, "Enter")
        page.keyboard.press("1")
        page.get_by_role("checkbox", name="Real dice").uncheck()
        press(page, "Enter")
        for _ in range(50):
            if page.locator("#next.over").count():
                break
            press(page, "r")
        expect(page.locator("#next")).to_contain_text("The fight is over")
        with page.expect_download() as saved:
            page.keyboard.press("l")
        assert "attack, EML 70: `1d100` 11 (real dice)" in saved.value.path().read_text(encoding="utf-8")


def test_the_gm_overrules_a_die_and_edits_by_hand_with_no_mouse(page, journal):
    page.goto(f"/fight/{journal.id}")
    press(page, "d")
    page.keyboard.press("o")
    page.keyboard.type("101\n")
    expect(page.locator("#message")).to_contain_text("cannot show '101'")
    page.keyboard.press("Backspace")
    keys(page, "0 Tab Tab 1")
    press(page, "Enter")
    expect(page.locator("#next .eyebrow")).to_have_text("Tactical advantage · Rats")

    page.keyboard.press("s")
    expect(page.locator("#last .trace")).to_contain_text("set by the GM", use_inner_text=True)
    page.keyboard.type("07")
    press(page, "Enter")
    expect(page.locator("#last")).to_contain_text("Rats: 13 down, 7 left.")
    keys(page, "1 Tab Tab Tab")
    page.keyboard.type("S2 left thigh")
    press(page, "Control+Enter")
    expect(page.locator(".person")).to_contain_text("Universal Penalty 2")
    press(page, "Control+z")
    expect(page.locator(".person")).to_contain_text("Universal Penalty 0")
    press(page, "y")
    expect(page.locator(".person .wound")).to_have_text("S2 left thigh")


def test_a_swarm_changes_to_bows_by_keys(page):
    journal = tracker.start(tracker.Setup(swarm="gargun", count=3, party=[{"creature": "villager"}]))
    page.goto(f"/fight/{journal.id}")
    page.keyboard.type("wsho")
    press(page, "Enter")
    page.get_by_label("Range, feet").fill("150")
    press(page, "Enter")
    expect(page.locator("#next")).to_contain_text("Gargun (3) shoot at Villager")
    expect(page.locator("#next")).to_contain_text("ML 50, +10 numbers, -20 range = 40")


def test_saved_games_are_renamed_exported_deleted_and_imported(page, journal):
    (folder() / "broken.caltrop").write_text("not a game")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/")
    rows = page.locator("#saved-games li")
    expect(rows.last).to_contain_text("broken is damaged")
    page.get_by_text("Rename").click()
    page.get_by_label("Title").fill(NAME)
    page.keyboard.press("Enter")
    expect(rows.first.locator(".saved-name a")).to_have_text(NAME)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Export").click()
    for left in (1, 0):
        rows.first.get_by_text("Delete").click()
        expect(rows).to_have_count(left)

    page.locator("#saved-games [type=file]").set_input_files(__file__)
    expect(page.locator("#message")).to_contain_text("no Caltrop saved game")
    page.locator("#saved-games [type=file]").set_input_files(saved.value.path())
    expect(rows).to_have_count(1)
    [path] = folder().iterdir()
    assert Journal(path.stem).now().title == NAME
