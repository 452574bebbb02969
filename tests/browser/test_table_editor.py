import base64
import io
import json

from PIL import Image
from playwright.sync_api import expect

from caltrop.table import scenes
from tests.browser.tabletop import at, changing, drag, lane, press, sit, watch


def png(size):
    Image.new("RGB", size, "#00ff00").save(content := io.BytesIO(), "PNG")
    return content.getvalue()


def make(page, file=None, content=b"", **fields):
    page.goto("/scenes")
    for name, value in fields.items():
        page.locator(f"#{name}").fill(value)
    if file:
        page.locator("#file").set_input_files({"name": file, "mimeType": "application/octet-stream", "buffer": content})
    page.get_by_role("button", name="Open the editor").click()
    expect(page.locator("body[data-open=edit][data-revision]")).to_be_visible()


def take(page, tool):
    page.locator(".tool").get_by_text(tool, exact=True).click()


def click(page, place):
    with changing(page):
        page.mouse.click(*at(page, place))


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def test_a_scene_is_painted_on_a_blank_grid_and_saved(page):
    make(page, name="Moat", columns="10", rows="7")
    for tool, *places in [("Grass", "A1", "D1"), ("Deep", "A5", "C5"), ("Paint height", "F1", "G1"), ("Goal", "J3")]:
        take(page, tool)
        drag(page, *places)
    page.locator(".tool", has_text="Caltrops").click()
    page.locator("#hazard-caltrops-count").fill("4")
    page.get_by_label("Brush").select_option("block")
    drag(page, "E2", "G3")
    take(page, "Erase")
    drag(page, "G2", "G3")
    take(page, "Wall")
    drag(page, (8.05, 0.3), (8.05, 2.05))
    drag(page, (2, 0.3), (2, 2.05))
    take(page, "Remove walls")
    drag(page, (1.5, 1), (2.5, 1))
    take(page, "Door")
    drag(page, (8.1, 2.1), (8, 2.6))
    take(page, "Place tokens")
    page.locator("#new-name").fill("Ann")
    click(page, "A3")
    click(page, "B3")
    take(page, "Select")
    click(page, (8, 2.3))
    drag(page, "A3", "C2")
    page.mouse.click(*at(page, "B3"))
    page.get_by_text("Name, side and mount").click()
    press(page, "Remove")

    page.get_by_role("tab", name="Scene").click()
    page.get_by_text("Goal and budget").click()
    page.get_by_label("Materials").fill("Caltrops 120, stakes: 60")
    press(page, "Keep budget")
    page.get_by_role("button", name="Save as a scene").click()
    expect(page.locator("#toast")).to_contain_text("Saved")
    scene = scenes.find("moat").scene
    assert (scene.ground, scene.water, scene.height) == ({"grass": "A1:D1"}, {"deep": "A5:C5"}, {1: "F1:G1"})
    assert [(hazard.at, hazard.options) for hazard in scene.hazards] == [("E2:F3", {"count": "4"})]
    assert scene.walls == [(8, 0.289, 8, 2.021)]
    assert [(door.at, door.open) for door in scene.doors] == [((8, 2.021, 8, 2.598), True)]
    assert [(token.name, token.at) for token in scene.tokens] == [("Ann", "C2")]
    assert (scene.forecast.goal, scene.forecast.budget.materials) == ("J3", {"caltrops": 120, "stakes": 60})
    assert scenes.read(downloaded(page, page.get_by_role("link", name="Download")), "moat.yaml").scene == scene


def test_a_scene_over_a_picture_is_shown_and_downloaded(page, new_page, server):
    make(page, "meadow.png", png((200, 100)), columns="10")
    players = new_page()
    players.goto(server.access.players_url)
    expect(players.get_by_text("Waiting for the GM")).to_be_visible()
    with players.expect_response("**/picture/*") as fetched:
        page.get_by_role("tab", name="Play").click()
    assert fetched.value.body() == png((200, 100))
    page.get_by_role("button", name="Export").click()
    drawn = Image.open(io.BytesIO(downloaded(page, page.get_by_role("button", name="PNG").last))).convert("RGB")
    assert drawn.width == 4000
    assert max(drawn.getcolors(2**24))[1] == (0, 255, 0)


def test_a_universal_vtt_map_brings_its_walls_and_doors(page, new_page, server):
    def line(*ys):
        return [{"x": 3.2, "y": y} for y in ys]

    vtt = {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 6, "y": 4}},
        "line_of_sight": [line(0, 1.8), line(2.7, 4)],
        "portals": [{"bounds": line(1.8, 2.7)}],
        "image": base64.b64encode(png((60, 40))).decode(),
    }
    make(page, "hut.dd2vtt", json.dumps(vtt).encode())
    take(page, "Place tokens")
    click(page, "A3")
    page.get_by_role("tab", name="Play").click()
    players = watch(new_page(), server.access.players_url)
    page.mouse.click(*at(page, "A3"))
    page.get_by_label("Move to").fill("F3")
    expect(page.locator("#guide")).to_contain_text("no way to F3")
    page.keyboard.press("Escape")
    click(page, (3.2, 2.3))
    expect(players.locator(".door.open")).to_have_count(1)
    drag(page, "A3", "F3")
    expect(players.locator("#log")).to_contain_text("5 m to F3")


def test_a_hazard_and_the_scene_are_changed_in_play(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    table = lane(hazards=[{"kind": "stakes", "at": "E1:E2"}], doors=[{"at": [1, 2, 1, 2.6]}])
    sit(page, table)
    page.mouse.click(*at(page, "E1"))
    expect(page.locator("#hazard")).to_contain_text("Known to nobody")
    press(page, "Tell")
    expect(page.get_by_label("On the players' screen")).to_be_checked()
    page.get_by_role("button", name="Reshape").click()
    page.mouse.click(*at(page, "E3"))
    press(page, "Done")
    assert table.stage.written(table.stage.hazard(0).cells) == "E1:E3"

    page.keyboard.press("n")
    with changing(page):
        page.keyboard.press("d")
    page.get_by_role("button", name="Hide a field").click()
    click(page, "E2")
    page.get_by_role("button", name="Copy all").click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "**Opened a door.**" in copied
    assert "**Ann lays the stakes again" in copied

    page.get_by_role("tab", name="Scene").click()
    page.get_by_label("Sides, one a line").fill("Us\nThem\nWolves")
    press(page, "Keep name and sides")
    assert table.stage.setting.sides == ("Us", "Them", "Wolves")
    page.get_by_text("Rulings in this game").click()
    ruling = page.locator("#rulings-fold select").first
    [reading] = ruling.select_option(ruling.locator("option:not([selected])").first.get_attribute("value"))
    press(page, "Keep rulings")
    assert table.stage.setting.rulings[ruling.get_attribute("name")] == reading
    with changing(page):
        page.locator("#picture-file").set_input_files({"name": "a.png", "mimeType": "", "buffer": png((60, 20))})
    page.get_by_text("Line up the picture").click()
    page.get_by_label("Left", exact=True).fill("-0.5")
    press(page, "Keep its place")
    expect(page.locator("#ground image")).to_have_attribute("x", "-50.0")
