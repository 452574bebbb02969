from contextlib import suppress

import pytest
from playwright.sync_api import expect

from caltrop.errors import BadInput
from caltrop.grid.cells import NOWHERE
from caltrop.table import registry, scenes
from caltrop.table.commands import Act
from caltrop.table.playing import Attempt, attempt
from caltrop.table.table import Table
from caltrop.web.table import screens
from tests.browser.tabletop import at, changing, drag, hold, lane, press, sit, token, watch, where

FIELD = {"kind": "caltrops", "at": "E1:F5", "options": {"conceal": 100, "conceal-roll": 1}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}


def a_step(table):
    """A token that the players see, and a cell beside it that it can reach."""
    stage = table.stage
    grid, taken = stage.board.land.grid, {one.cell for one in stage.tokens()}
    for mover in stage.tokens():
        for cell in grid.steps[mover.cell * grid.ways : (mover.cell + 1) * grid.ways]:
            free = cell != NOWHERE and cell not in taken and not stage.board.hazards_at[cell]
            move = {"token": mover.number, "waypoints": [cell]}
            if free and not mover.hidden and mover.mount < 0 and table.preview(move)["reach"] is None:
                return mover, cell
    raise AssertionError("Nobody can move.")


def round_starter(table):
    """The button for the whole table that starts a round, and that round."""
    for action in table.stage.game.actions:
        with suppress(BadInput):
            after = attempt(table.stage, 1, Attempt(command=Act(action=action.name), asking=False)).stage
            if after.board.round > table.stage.board.round:
                return action.name, after.board.round
    raise AssertionError("Nothing starts a round.")


@pytest.mark.parametrize("game", registry.NAMES)
def test_a_bundled_scene_is_played_on_both_screens(game, page, new_page, server):
    scene = next(one.scene for one in scenes.listed() if one.scene.game == game)
    players = new_page()
    players.goto(server.access.players_url)
    expect(players.get_by_text("Waiting for the GM")).to_be_visible()
    page.goto("/scenes")
    page.get_by_label(f"Play {scene.name}").click()
    expect(players.get_by_role("heading", name=scene.name)).to_be_visible()
    expect(page.locator(".token")).to_have_count(len(scene.tokens))
    expect(players.locator(".token")).to_have_count(sum(not one.hidden for one in scene.tokens))

    table = Table(page.url.rpartition("/")[2])
    mover, cell = a_step(table)
    mine, theirs = page.locator(f"#token-{mover.number}"), players.locator(f"#token-{mover.seen}")
    began = theirs.get_attribute("transform")
    drag(page, where(table, mover.number), table.stage.label(cell))
    if table.gm_view()["ask"]:
        press(page, "Leave the rest to Caltrop")
    assert table.stage.token(mover.number).cell == cell
    expect(theirs).to_have_attribute("transform", mine.get_attribute("transform"))
    expect(players.locator("#log")).to_contain_text(mover.name)

    press(page, "Undo")
    expect(theirs).to_have_attribute("transform", began)
    expect(page.locator("#log .struck")).to_contain_text(mover.name)
    expect(players.locator("#log")).to_be_empty()
    press(page, "Redo")
    expect(theirs).not_to_have_attribute("transform", began)

    name, round = round_starter(table)
    offer = page.locator(f"#tab-play [data-offer={name}]")
    with changing(page):
        if offer.locator("summary").count():
            offer.locator("summary").first.click()
        offer.locator("button").last.click()
    if table.gm_view()["ask"]:
        press(page, "Leave the rest to Caltrop")
    expect(players.locator("#status")).to_contain_text(f"Round {round}")


def test_a_move_by_drag_keys_and_typed_cells(page):
    table = lane(hazards=[FIELD])
    sit(page, table)
    hold(page, "A3", "H3")
    expect(page.locator("#guide")).to_contain_text("Ann to H3: 7 m")
    expect(page.locator("#guide")).to_contain_text("Caltrops: 2 m")
    page.keyboard.press("Escape")
    page.mouse.up()
    assert table.revision == 0

    with changing(page):
        hold(page, "A3", "D3")
        page.keyboard.press("Space")
        page.mouse.move(*at(page, "B3"))
        page.mouse.up()
    expect(page.locator("#log")).to_contain_text("Ann moves 5 m to B3")

    with changing(page):
        for key in ("Escape", "n", "ArrowRight", "ArrowRight", "Space", "ArrowLeft", "Enter"):
            page.keyboard.press(key)
    expect(page.locator("#log")).to_contain_text("Ann moves 3 m to C3")

    page.get_by_label("Gait").select_option("flying")
    page.get_by_label("Move to").fill("k3 j3")
    press(page, "Move")
    expect(page.locator("#log")).to_contain_text("Ann flies 9 m to J3")
    with changing(page):
        page.locator("#map").press("Control+z")
    assert where(table) == "C3"

    page.get_by_text("Lay a field…").click()
    page.get_by_role("button", name="Lay a field: pick cells").click()
    hold(page, "B1", "D1")
    page.mouse.up()
    press(page, "Done")
    assert table.stage.written(table.stage.hazards()[-1].cells) == "B1:D1"


def test_a_player_rolls_real_dice_and_the_gm_overrules(page, new_page, server):
    table = lane(hazards=[FIELD])
    sit(page, table)
    phone = watch(new_page(**PHONE), server.access.players_url)
    page.locator("#roster").get_by_text("Ann").click()
    with changing(page):
        page.locator("#token").get_by_label("Real dice").check()
    page.get_by_label("Speed").fill("12")
    drag(page, "A3", "H3")
    expect(page.locator("#reply")).to_be_focused()
    expect(phone.locator("#reply")).to_be_focused()
    phone.keyboard.type("999\n")
    expect(phone.get_by_role("alert")).to_contain_text("cannot show")
    with changing(page):
        phone.keyboard.type("2\n")
    press(page, "Leave the rest to Caltrop")
    expect(phone.locator("#ask")).to_be_empty()
    expect(phone.locator("#log li li", has_text="real dice").locator(".die")).to_have_text("2")
    expect(page.locator("#log .badge.secret").first).to_be_visible()

    line = page.locator("#log li li", has_text="real dice")
    line.get_by_title("Set this result by hand").click()
    expect(line.get_by_label("New result")).to_be_focused()
    with changing(page):
        page.keyboard.type("3\n")
    expect(phone.locator("#log li li", has_text="set by hand").locator(".die")).to_have_text("3")
    press(page, "New dice")
    expect(page.locator("#reply")).to_be_focused()


def test_two_gm_tabs_follow_each_other_and_a_stale_one_is_refused(page, new_page):
    table = lane()
    other = sit(new_page(), table)
    sit(page, table)
    with changing(other):
        drag(page, "A3", "C3")
    expect(other.locator("#log")).to_contain_text("to C3")

    other.route("**/events", lambda route: route.abort())
    other.evaluate("dispatchEvent(new Event('online'))")
    expect(other.get_by_text("Reconnecting")).to_be_visible()
    drag(page, "C3", "E3")
    other.get_by_role("button", name="Undo").click()
    expect(other.get_by_role("alert")).to_contain_text("has moved on")
    assert where(table) == "E3"
    other.unroute("**/events")
    expect(other.locator("#log")).to_contain_text("to E3")


def test_touch_moves_a_token_and_pinches_the_map(new_page):
    table = lane()
    tablet = sit(new_page(**PHONE), table)
    wire = tablet.context.new_cdp_session(tablet)

    def touch(*moments):
        for kind, points in zip(("touchStart", "touchMove", "touchEnd"), (*moments, []), strict=True):
            fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
            wire.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def cell_width():
        return at(tablet, "G3")[0] - at(tablet, "F3")[0]

    with changing(tablet):
        touch([at(tablet, "A3")], [at(tablet, "D3")])
    assert where(table) == "D3"
    before = cell_width()
    touch([at(tablet, "F1"), at(tablet, "H1")], [at(tablet, "E1"), at(tablet, "I1")])
    assert cell_width() == pytest.approx(2 * before, rel=0.05)


def test_a_replay_and_a_tint_lie_over_the_game_without_changing_it(page):
    table = lane()
    sit(page, table)
    later, began = table.stage.copy(), token(page, "Ann").get_attribute("transform")
    later.token(0).cell = 0
    show = "async (parts) => (await import('/static/table/screen.js')).hold(parts)"
    page.evaluate(show, screens.frame(table, later))
    expect(token(page, "Ann")).to_have_attribute("transform", "translate(50 58) scale(1)")
    page.evaluate(show, None)
    expect(token(page, "Ann")).to_have_attribute("transform", began)
    page.evaluate("async () => (await import('/static/table/marks.js')).tint('heat', [{cell: 3, colour: 'red'}])")
    expect(page.locator("#tints path")).to_have_attribute("fill", "red")
    assert table.revision == 0


def test_the_table_offers_only_the_buttons_that_suit_the_moment(page):
    rats = {"at": "F3", "side": "foes", "options": {"who": "rats"}}
    sit(page, lane(game="harn", tokens=[{"at": "A3"}, rats]))
    buttons = page.locator("#tab-play .actions button:visible")
    expect(buttons).to_have_text(["Start the fight"])
    press(page, "Start the fight")
    expect(buttons).to_have_text(["Next action", "Play the round", "End the fight"])
