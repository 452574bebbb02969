"""Odds as spreadsheets and pictures."""

import csv
import io
from xml.etree import ElementTree

import pytest

from caltrop.kit.ledger import Ruling
from caltrop.odds import charts, export
from caltrop.odds.figures import Amount, Chance, Odds
from caltrop.odds.readings import readings
from caltrop.odds.vary import Case

SVG = "{http://www.w3.org/2000/svg}"


def case(p, **values):
    return Case(values, Odds(chances={"hit": Chance("Hits", p)}, amounts={"harm": Amount.of("Harm", {-1: 1, 3: 1})}))


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def texts(picture):
    return [text.text for text in ElementTree.fromstring(picture).iter(f"{SVG}text")]


def test_csv_has_each_figure_and_says_how_it_was_found(caltrop):
    exact = rows(caltrop.text("odds rqg check --skill 40 --csv"))[0]
    assert (exact["figure"], float(exact["value"]), exact["exact"]) == ("success", pytest.approx(0.4), "yes")
    sampled = rows(caltrop.text("odds rqg check --vary skill=20,40 --runs 50 --csv"))
    assert [(row["skill"], row["success exact"], row["success runs"]) for row in sampled] == [
        ("20", "no", "50"),
        ("40", "no", "50"),
    ]


def test_csv_has_each_value_of_an_amount():
    assert [(row["kind"], row["amount"], row["value"]) for row in rows(export.as_csv(case(0.5).odds))] == [
        ("chance", "", "0.5"),
        ("mean", "", "1"),
        ("distribution", "-1", "0.5"),
        ("distribution", "3", "0.5"),
    ]


@pytest.mark.parametrize("name", ["=1+1", "+sum(a1)", "-2+3", "@cmd", "\t=1"])
def test_a_name_like_a_formula_stays_text_and_a_number_stays_a_number(name):
    [row] = rows(export.as_csv([case(0.5, who=name, bonus=-2)]))
    assert (row["who"], row["bonus"]) == (f"'{name}", "-2")


def test_the_command_saves_a_chart(caltrop, tmp_path):
    caltrop.text("odds rqg check --skill 40 --chart", tmp_path / "odds.svg")
    assert {"40%", "With skill: 40."} <= set(texts((tmp_path / "odds.svg").read_bytes()))
    assert "ends in .svg" in caltrop.refusal("odds rqg check --chart", tmp_path / "odds.png")


def test_names_are_bars_and_stay_text():
    picture = export.as_picture("A & B", [case(0.2, who="<script>\x01"), case(0.4, who="b")], {})
    assert {"A & B", "who: <script> ", "40%"} <= set(texts(picture))
    widths = [bar.get("width") for bar in ElementTree.fromstring(picture).iterfind(f".//{SVG}rect[@class='fill s0']")]
    assert widths == ["50.00%", "100.00%"]


def test_numbers_are_lines_with_a_series_for_each_name():
    cases = [case(p * speed, who=who, speed=speed) for who, p in (("a", 0.1), ("b", 0.2)) for speed in (4, 1, 2)]
    picture = ElementTree.fromstring(export.as_picture("", cases, {}))
    dots = {dot[0].text: (float(dot.get("cx")[:-1]), float(dot.get("cy"))) for dot in picture.iter(f"{SVG}circle")}
    (x1, y1), (x2, y2), (x4, y4) = (dots[f"who: b, speed {speed}: {20 * speed}%"] for speed in (1, 2, 4))
    assert (x4 - x1) / (x2 - x1) == pytest.approx(3, abs=0.01)
    assert (y1 - y4) / (y1 - y2) == pytest.approx(3, abs=0.01)
    assert dots["who: a, speed 2: 20%"][1] == y1 > y4


@pytest.mark.parametrize("values", [[0, 0], [1, 1], [-3, 2], [1e-12, 0]])
def test_flat_and_negative_lines_stay_inside_the_chart(values):
    chart = charts.lines("", "x", [1, 2], {"": values}, str)
    heights = [float(dot.get("cy")) for dot in ElementTree.fromstring(chart.__html__()).iter("circle")]
    assert len(heights) == 2
    assert all(0 < y < chart.height for y in heights)


def test_a_number_ruling_offers_its_default_and_a_step_either_way():
    ruling = Ruling("depth", "", "", "", "unset", {"unset": ""}, [0, 9])
    assert readings(ruling, "9") == ["unset", "7", "9"]
    assert readings(Ruling("depth", "", "", "", "2", {}, [0, 9]), "5") == ["2", "4", "5", "6"]
