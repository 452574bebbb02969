"""The library and the cribs, as a GM uses them."""

import re

import pytest
from playwright.sync_api import expect

from caltrop import games
from caltrop.formats import cribs

ROSTER = "Name;SIZ;CON;Armour\n<b>Åsa</b>;14;13;6\n"
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], "party.csv"));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_drop_check_save_edit_and_delete(page):
    library = games.game("rqg").library
    page.goto("/library")
    page.evaluate(DROP, ROSTER)
    expect(page.get_by_role("heading", name="<b>Åsa</b>")).to_be_visible()
    expect(page.locator(".assumed")).to_contain_text("POW 11")
    assert library.own() == {}
    page.get_by_role("button", name="Save to the library").click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("SIZ").fill("huge")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("siz cannot be 'huge'")
    page.get_by_label("SIZ").fill("17")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#rqg summary").first).to_contain_text("SIZ 17")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.locator("#rqg")).to_contain_text("None of your own yet")
    assert library.own() == {}


@pytest.mark.parametrize(("name", "widest"), [("rqg", "centaur"), ("harn", "knight"), ("drase", "knight")])
def test_a_full_party_prints_on_one_page(page, name, widest):
    library = games.game(name).library
    model = library.model(name="a", body=widest, magic=4) if name == "rqg" else library.find(widest)
    for number in range(cribs.MOST_PARTY):
        library.save(model.model_copy(update={"name": f"Wilhelmina of the Western Marches {number}"}))
    page.goto(f"/games/{name}/crib")
    expect(page.locator(".crib table").first.locator("tbody tr")).to_have_count(cribs.MOST_PARTY)
    assert page.locator(".crib").evaluate("crib => crib.scrollWidth <= crib.clientWidth + 1")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1, paper
