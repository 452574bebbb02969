"""Harm that comes later, or from no hazard, counts for its cause."""

import pytest

from tests.forecast.scenery import sampled, stage

TOUGH = {"who": "soldier", "hp": 500}
BAREFOOT = {"who": "human", "dodge": 0}


def done(found, name="damage"):
    return {share.title: share.figures[name].mean for share in found.hazards}


def test_rq21_each_dose_counts_for_the_field_that_gave_it():
    def by_cells(potency):
        fields = [("caltrops", "B1:C1", {"poison": potency, "onset": 1}), ("caltrops", "E1:F1", {"poison": 1})]
        lane = stage("rqg", [{**BAREFOOT, "con": 60}], fields, columns=60)
        found = sampled(lane, 60, tactic="reckless", rounds=2)
        return {share.at: share.figures["damage"].mean for share in found.hazards}, found.odds.amounts["damage"].mean

    (clean, before), (poisoned, after) = by_cells(0), by_cells(4)
    assert poisoned["E1:F1"] == clean["E1:F1"] > 0  # It wounds last, but its own doses are not due yet.
    assert poisoned["B1:C1"] - clean["B1:C1"] == pytest.approx(after - before)
    assert after > before


def test_rq21_a_field_fells_those_that_its_poison_paralyses():
    lane = stage("rqg", [BAREFOOT], [("caltrops", "B1", {"poison": 40, "paralysing": True, "onset": 1})], columns=90)
    found = sampled(lane, 60, tactic="reckless")
    assert done(found, "felled")["Caltrops"] >= found.odds.amounts["down"].mean > 0.2


@pytest.mark.parametrize(("kind", "ruling"), [("oil", "burning-damage"), ("poison", "poisoned-damage")])
def test_dh5_stacks_count_for_the_fougasse_that_gave_them(kind, ruling):
    mage, barrel = [{"at": "Y3", "options": {"who": "mage"}}], [(f"{kind}-fougasse", "H1", {"facing": "west"})]
    lane = stage("drase", [{**TOUGH, "hp": 15}], barrel, mage, columns=26, rows=3, rulings={ruling: "3"})
    found, title = sampled(lane, 30), f"{kind.title()} fougasse"
    caught = done(found, "caught")[title]
    assert caught > 0
    assert done(found)[title] == pytest.approx(caught * (10 + 2 * 3))  # The blast, and then two stacks, which fell it.
    assert done(found, "felled")[title] == caught


def test_dt9_dragging_a_beartrap_counts_for_the_trap():
    found = sampled(stage("drase", [TOUGH], [("beartrap", "B1", {})], columns=20), tactic="reckless")
    first = sampled(stage("drase", [TOUGH], [("beartrap", "B1", {})], columns=20), tactic="reckless", rounds=1)
    assert done(found)["Beartrap"] == found.odds.amounts["damage"].mean > first.odds.amounts["damage"].mean


def test_ds2_what_a_defender_drops_counts_under_its_name():
    above = [{"name": "Odo", "at": "C2", "options": {"who": "soldier", "cauldrons": 1}}]
    found = sampled(stage("drase", [{**TOUGH, "speed": 1, "hp": 2}], [], above, rows=2, height={9: "A2:H2"}))
    [odo] = found.hazards
    assert (odo.title, odo.at, odo.hazards) == ("Dropped by Odo", "C2", [])
    assert [odo.figures[name].mean for name in ("caught", "felled")] == [1, 1]  # 2d10 is at least its 2 HP.
    assert odo.figures["damage"].mean == found.odds.amounts["damage"].mean


def test_dw5_drowning_has_a_row_of_its_own():
    found = sampled(stage("drase", [{**TOUGH, "speed": 1}], water={"flooded": "B1:G1"}))
    assert done(found) == {"Drowning": found.odds.amounts["damage"].mean}
    assert done(found)["Drowning"] > 0
