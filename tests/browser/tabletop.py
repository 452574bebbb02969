"""Drives the GM's table as a person would: by pointer, on the map as it is drawn."""

import contextlib

from playwright.sync_api import expect

from caltrop.table.scene import Scene
from caltrop.table.scenes import SceneFile
from caltrop.table.table import Table

ON_SCREEN = """async (label) => {
  const cells = await import("/static/table/cells.js");
  const [x, y] = typeof label === "string" ? cells.centre(cells.labelled(label)) : label;
  const point = new DOMPoint(100 * x, 100 * y).matrixTransform(document.querySelector("#map svg").getScreenCTM());
  return [point.x, point.y];
}"""


def lane(**more):
    """Ann, at the west end of a strip of ground."""
    scene = {"game": "rqg", "name": "Lane", "columns": 12, "rows": 5, "tokens": [{"name": "Ann", "at": "A3"}], **more}
    return Table.start(SceneFile(Scene(**scene)), seed=1)


def sit(page, table, url=""):
    page.goto(f"{url}/table/{table.id}")
    expect(page.locator("body")).to_have_attribute("data-audience", "here")
    return page


def watch(page, url):
    page.goto(url)
    expect(page.locator("#ground path").first).to_be_attached()
    return page


def at(page, place):
    """A cell's label, or a point in cell widths."""
    return page.evaluate(ON_SCREEN, place)


@contextlib.contextmanager
def changing(page):
    """Waits until the page shows a later revision."""
    body = page.locator("body[data-revision]")
    before = body.get_attribute("data-revision")
    yield
    expect(body).not_to_have_attribute("data-revision", before)


def hold(page, first, *rest):
    page.mouse.move(*at(page, first))
    page.mouse.down()
    for place in rest:
        page.mouse.move(*at(page, place))


def drag(page, *places):
    with changing(page):
        hold(page, *places)
        page.mouse.up()


def press(page, name):
    with changing(page):
        page.get_by_role("button", name=name).click()


def token(page, name):
    return page.locator("#tokens > g").filter(has=page.locator("title", has_text=name))


def where(table, number=0):
    return table.stage.label(table.stage.token(number).cell)
