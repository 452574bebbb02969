import pytest


def p(caltrop, command, figure):
    return pytest.approx(caltrop.json(f"odds rqg {command}")["chances"][figure]["p"])


@pytest.mark.parametrize(
    ("work", "minutes"),
    [
        ("caltrops --cells 5", 1),
        ("caltrops --cells 5 --hide", 4),
        ("caltrops --cells 9 --people 2", 1),
        ("stakes --cells 4", 20),
        ("stakes --cells 4 --hide", 80),
        ("stakes --cells 4 --ruling stake-time=radius", 5),
    ],
)
def test_rq1_rq3_rq4_time_to_lay(caltrop, work, minutes):
    assert caltrop.json(f"build rqg {work}")["minutes"] == minutes


def test_rq1_ten_cover_a_cell(caltrop):
    assert caltrop.json("build rqg caltrops --cells 3")["materials"] == {"caltrops": 30}


@pytest.mark.parametrize(
    ("ground", "codes"),
    [
        ("hard", [0, 0]),
        ("firm-sand", [0, 0]),
        ("shallow-ford", [0, 0]),
        ("soft", [2, 0]),
        ("grass", [2, 0]),
        ("fast-water", [2, 2]),
    ],
)
def test_rq2_ground(caltrop, ground, codes):
    assert [caltrop.run(f"build rqg {work} --ground {ground}")[0] for work in ("caltrops", "stakes")] == codes


def test_rq4_only_a_success_hides_and_the_roll_is_kept(caltrop):
    outcomes = [caltrop.json(f"roll rqg lay --conceal 55 --dice {face}")["outcome"] for face in (55, 56)]
    assert [(outcome["hidden"], outcome["conceal_roll"]) for outcome in outcomes] == [(True, 55), (False, 56)]


@pytest.mark.parametrize(
    ("options", "recovered", "minutes"),
    [
        ("--dice 25", 7, 5),
        ("--dice 26", 0, 5),
        ("--obvious --cells 2", 14, 10),
        ("--obvious --wounded --dice 99", 6, 5),
    ],
)
def test_rq5_lifting(caltrop, options, recovered, minutes):
    outcome = caltrop.json(f"roll rqg lift --count 7 {options}")["outcome"]
    assert (outcome["recovered"], outcome["minutes"]) == (recovered, minutes)


def test_rq6_caltrops_in_the_open(caltrop):
    assert p(caltrop, "spot --scan 40", "spotted") == 0.4
    assert p(caltrop, "spot --scan 40 --watch alert", "spotted") == 1


def test_rq6_one_roll_for_the_field_and_whoever_spots_it_stops(caltrop):
    assert p(caltrop, "caltrops --scan 40 --speed 2 --cells 2", "attacked") == 0.6 * 0.75
    assert p(caltrop, "caltrops --scan 40 --speed 2 --cells 2 --press-on", "attacked") == 0.75
    assert caltrop.json("roll rqg caltrops --scan 40 --dice 40")["summary"].endswith(
        "spots the caltrops and stops short."
    )


def test_rq7_stakes_show_only_to_those_who_look(caltrop):
    watches = ("unaware", "alert", "looking")
    assert [p(caltrop, f"spot --stakes --scan 40 --watch {watch}", "spotted") for watch in watches] == [0, 0, 0.4]


def test_rq8_scan_must_beat_the_conceal(caltrop):
    hidden = "spot --scan 60 --watch alert --conceal 50 --conceal-roll"
    assert [p(caltrop, f"{hidden} {roll}", "spotted") for roll in (40, 10, 1, 51)] == [0.12, 0.03, 0, 1]
    assert p(caltrop, "spot --scan 60 --conceal 50", "spotted") == 0.5 * 0.6 + 0.4 * 0.12 + 0.07 * 0.03


def test_rq4_rb3_a_scan_over_100_regrades_the_conceal(caltrop):
    assert p(caltrop, "spot --scan 120 --conceal 75 --conceal-roll 55", "spotted") == 0.2
    assert p(caltrop, "spot --scan 120 --conceal 75 --conceal-roll 56", "spotted") == 0.95
