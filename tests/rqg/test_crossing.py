import pytest

from caltrop import distribution
from caltrop.games.rqg.body import body_of
from caltrop.games.rqg.creature import LIBRARY
from caltrop.games.rqg.crossing import highest_legs
from caltrop.games.rqg.game import GAME
from caltrop.games.rqg.rulings import ruled

RURIK = "--who rurik --speed 2 --count 7"
RIGHT_LEG = "1,9,2"  # A footfall on a full field, and the right leg.


@pytest.fixture
def roll(caltrop):
    return lambda options, situation="caltrops": caltrop.json(f"roll rqg {situation} --seed 1 {options}")


@pytest.fixture
def chance(caltrop):
    def of(figure, options, situation="caltrops"):
        found = caltrop.json(f"odds rqg {situation} {options}")["chances"][figure]
        assert found["exact"]
        return pytest.approx(found["p"], abs=1e-10)

    return of


def dice(answer):
    return [die["dice"] for die in answer["rolls"]]


def test_the_supplements_example(roll):
    answer = roll(f"{RURIK} --dice 1,3,5,5,10,3,3,3,3,80,1,7,12,50,4,4")
    assert dice(answer) == [
        "1d4",
        *["1d10"] * 3,
        "1d100",
        "2d4",
        "2d4",
        "1d100",
        "1d3",
        "1d10",
        "1d20",
        "1d100",
        "1d4",
        "1d4",
    ]
    assert "67%" in answer["rolls"][4]["why"]
    assert answer["summary"] == "Right leg impaled, 6 through; chest, nothing through: falls prone."
    assert [answer["outcome"][key] for key in ("attacked", "wounded", "fell", "dead", "damage")] == [1, 1, 1, 0, 6]
    assert answer["notes"][-1]["text"] == "8 damage, less 6 armor and 3 magic: 0 through"


@pytest.mark.parametrize("who", ["--who rurik", "--siz 14 --hp 14 --armor 6 --magic 3"])
def test_known_odds(chance, who):
    for figure, known in ("attacked", 0.35), ("wounded", 0.0849973579), ("fell", 0.0273129464):
        assert chance(figure, f"{who} --speed 2 --count 7") == known


def test_rq9_checks_are_secret_until_an_attack(roll, caltrop):
    answer = roll("--cells 3 --dice 4,1,9,2,99,4")
    assert [die["secret"] for die in answer["rolls"]] == [True, True, False, False, False, False]
    assert (
        caltrop.text("roll rqg caltrops --who trollkin --dice 4 --markdown --ruling checks=once")
        == "**Nothing happens.**\n"
    )


@pytest.mark.parametrize("who", ["--who shadowcat", "--gait crawling", "--gait flying", "--body serpent", "--speed 0"])
def test_rq10_the_unaffected_roll_nothing(roll, who):
    assert roll(f"{who} --wire")["rolls"] == []


def test_rq10_the_smallest_are_safe_in_a_fall(roll):
    assert roll("--siz 4 --ruling fall-attacks=one", "fall")["rolls"] == []


@pytest.mark.parametrize(("siz", "p"), [(5, 0.25), (8, 0.25), (9, 0.5), (23, 0.5), (24, 0.75)])
def test_rq11_pace_by_size(chance, siz, p):
    assert chance("attacked", f"--siz {siz} --speed 2") == p


def test_rq11_a_dog_at_3_checks_against_2(roll):
    assert [roll(f"--who dog --dice {face}")["outcome"]["attacked"] for face in (2, 3)] == [True, False]


def test_rq11_rulings(chance):
    for trigger, p in ("d4", 1 / 2), ("d3", 2 / 3), ("d4-under", 1 / 4):
        assert chance("attacked", f"--speed 2 --ruling trigger={trigger}") == p
    assert chance("attacked", "--speed 2 --cells 3") == 7 / 8
    assert chance("attacked", "--speed 2 --cells 3 --ruling checks=once") == 1 / 2


def test_rq12_rq1_thin_cover_and_no_gain_past_ten(chance, roll):
    assert [chance("attacked", f"--speed 4 --count {count}") for count in (0, 6, 10, 15)] == [0, 0.6, 1, 1]
    assert dice(roll("--count 7 --dice 1,8")) == ["1d4", "1d10"]


@pytest.mark.parametrize(("who", "known"), [("human", [0.9, 0.1]), ("horse", [0.81, 0.171, 0.018, 0.001])])
def test_rq13_how_many_legs(who, known):
    tied = distribution(highest_legs, body_of(LIBRARY.find(who), ruled(GAME.ledger.in_force())))
    counts = [sum(p for legs, p in tied.items() if legs.bit_count() == n + 1) for n in range(len(known))]
    assert counts == pytest.approx(known)


def test_rq13_rq17_tied_legs_go_in_order_and_all_before_the_fall(roll):
    answer = roll("--who horse --dice 1,3,9,2,9,50,4,8,50,1,1")
    attacked = [note["text"] for note in answer["notes"] if note["rule"] in ("RQ13", "RQ17")]
    assert attacked[:2] == ["The left hind leg is attacked", "The left foreleg is attacked"]
    assert "falls prone" in attacked[2]


def test_rq17_a_fall_ends_the_move(roll):
    answer = roll(f"--cells 9 --dice {RIGHT_LEG},50,2,2")
    assert [die["rule"] for die in answer["rolls"]].count("RQ11") == 1


@pytest.mark.parametrize(("attack", "wounded"), [(67, True), (68, False), (100, False)])
def test_rq14_the_attack(roll, attack, wounded):
    outcome = roll(f"--siz 14 --dice {RIGHT_LEG},{attack},1,1")["outcome"]
    assert (outcome["attacked"], outcome["wounded"]) == (True, wounded)


@pytest.mark.parametrize(
    ("options", "damage"),
    [
        ("--dice {},50,2,5", 7),
        ("--dice {},10,1,2,5,6", 14),
        ("--dice {},1 --armor 9 --magic 4", 20),
        ("--dice {},1 --armor 9 --magic 4 --ruling critical-magic=counts", 16),
        ("--dice {},50,2 --ruling size-damage=flat", 8),
        ("--dice {},10,1,2 --ruling size-damage=flat", 15),
    ],
)
def test_rq15_damage(roll, options, damage):
    assert roll("--siz 20 --hp 99 " + options.format(RIGHT_LEG))["outcome"]["damage"] == damage


@pytest.mark.parametrize(("armor", "magic", "damage"), [(3, 0, 6), (4, 0, 6), (3, 2, 4), (30, 0, 0)])
def test_rq16_half_the_armor_and_all_the_magic(roll, armor, magic, damage):
    assert roll(f"--hp 60 --armor {armor} --magic {magic} --dice {RIGHT_LEG},50,4,4")["outcome"]["damage"] == damage


def test_rq18_stopped_in_the_field(chance, roll):
    for doing, p in ("stand-still", 0), ("cast", 0), ("shoot", 0), ("leave", 0.75), ("throw", 0.25), ("stand-up", 0.25):
        assert chance("attacked", f"--doing {doing}", "stopped") == p
    assert chance("attacked", "--doing throw --waive", "stopped") == 0
    assert [bool(roll(f"--doing {doing} --dice 4", "stopped")["house"]) for doing in ("leave", "throw")] == [
        False,
        True,
    ]


@pytest.mark.parametrize(("siz", "first", "fixed"), [(9, [], 1), (10, ["1d3"], 1), (19, ["1d3"], 2), (26, ["2d3"], 3)])
def test_rq19_attacks_by_size(roll, siz, first, fixed):
    assert dice(roll(f"--siz {siz}", "fall"))[:1] == first
    assert dice(roll(f"--siz {siz} --ruling fall-attacks=one", "fall")).count("1d20") == fixed


def test_rq19_armor_counts_in_full_and_the_dead_are_still_attacked(roll):
    outcome = roll("--armor 3 --dice 2,20,1,12,50,4,4", "fall")["outcome"]
    assert (outcome["dead"], outcome["damage"]) == (True, 16 + 5)


def test_rq20_dodges_are_declared_first_and_need_forewarning(roll):
    answer = roll("--knows --dodge 50 --dice 3,1,99,1,50,30,1,50,10", "fall")
    assert [die["why"] for die in answer["rolls"] if die["rule"] == "RQ20"] == ["Dodge at 30%", "Dodge at 10%"]
    assert answer["outcome"]["damage"] == 0
    for knows, dodges in ("", 0), ("--knows", 1):
        answer = roll(f"{knows} --dice {RIGHT_LEG},50,2,2,1,12,50")
        assert [die["rule"] for die in answer["rolls"]].count("RQ20") == dodges


def test_rq20_someone_in_shock_cannot_dodge(roll):
    assert "RQ20" not in [die["rule"] for die in roll(f"--knows --dice {RIGHT_LEG},50,4,4,1,12,50")["rolls"]]


@pytest.mark.parametrize(("potency", "resist", "lost"), [(9, 40, 9), (9, 41, 4), (1, 5, 1), (1, 6, 0), (25, 96, 12)])
def test_rq21_rb7_each_wound_is_a_dose(roll, potency, resist, lost):
    assert (
        roll(f"--hp 40 --poison {potency} --dice {RIGHT_LEG},50,1,1,{resist}", "stakes")["outcome"]["damage"]
        == 2 + lost
    )
    assert "RB7" not in [die["rule"] for die in roll(f"--armor 4 --dice {RIGHT_LEG},50,1,1", "stakes")["rolls"]]


@pytest.mark.parametrize(("cells", "fell"), [(36, False), (37, True)])
def test_rq21_rb7_paralysis_fells_only_those_still_in_the_field_after_three_rounds(roll, cells, fell):
    faces = f"{RIGHT_LEG},50,1,1,{'4,' * (cells - 1)}1"
    outcome = roll(f"--paralysing --speed 1 --cells {cells} --dice {faces}", "stakes")["outcome"]
    assert (outcome["paralysed"], outcome["fell"]) == (True, fell)


def test_rq22_a_cleared_path(chance, caltrop, roll):
    assert chance("attacked", "--no-hidden --cells 5", "path") == 0
    assert chance("attacked", "--scan 60", "path") == 0.4 * 0.75
    assert roll("--cells 5 --dice 1", "path")["notes"][0]["text"] == "Clearing the path takes 5 rounds"
    assert "RQ22" in caltrop.refusal("roll rqg path --cleared-by horse")


def test_rq23_the_trip_wire(chance, roll):
    assert [chance("fell", f"--wire --count 0 --dex 12 --speed {speed}") for speed in (1, 2)] == [0, 0.4]
    answer = roll("--wire --dex 12 --dice 61")
    assert [die["rule"] for die in answer["rolls"][:2]] == ["RQ23", "RQ19"]
    assert answer["house"] == ["DEX x 5 against a trip wire"]


def test_rq24_a_rider_falls_with_the_mount(roll):
    mount_falls = "1,9,1,1,1,50,4,4,1,1,1,99,1,99"
    outcome = roll(f"--rider rurik --dice {mount_falls},5,12,1,12,99", "rider")["outcome"]
    assert (outcome["fell"], outcome["damage"], outcome["rider_damage"]) == (True, 7, 5 - 3)
    assert roll("--dice 1,9,1,1,1,50,1,1", "rider")["outcome"]["rider_damage"] == 0


def test_a_squad_is_its_members_added_up(caltrop):
    answer = caltrop.json(f"odds rqg squad {RURIK} --members 6")
    assert answer["chances"]["anyone_fell"] == {"p": pytest.approx(1 - (1 - 0.0273129464) ** 6), "exact": True}
    assert answer["amounts"]["wounded"]["mean"] == pytest.approx(6 * 0.0849973579)
    assert all(amount["exact"] for amount in answer["amounts"].values())


def test_one_of_a_squad_who_spots_the_field_stops_them_all(chance):
    assert chance("stopped", "--members 3 --scan 50", "squad") == 7 / 8


def test_rq24_an_attack_on_the_rider_is_none_on_the_mount(roll):
    # The horse trips and both its attacks find bare ground. The rider's one attack misses.
    answer = roll("--wire --count 5 --dice 90,1,1,9,9,1,1,1,2,1,90", "rider")
    assert (answer["outcome"]["fell"], answer["outcome"]["attacked"]) == (True, False)


@pytest.mark.parametrize(
    ("situation", "options", "summary"),
    [
        ("caltrops", "--watch alert --press-on --gait crawling", "The victim spots the caltrops and crawls through"),
        ("caltrops", "--watch alert --gait crawling", "The victim spots the caltrops and stops short."),
        ("caltrops", "--count 7 --dice 1,8", "The victim crosses untouched"),
        ("stakes", f"--dice {RIGHT_LEG},50,2,1,1", "Right leg, 3 through: stays up until the poison acts, then dead."),
        ("fall", "--siz 9", "The victim falls prone, but on none of the caltrops."),
    ],
)
def test_the_summary_says_what_happened(roll, situation, options, summary):
    assert roll(options, situation)["summary"].startswith(summary)


def test_rq9_chat_text_gives_away_neither_poison_nor_an_unknown_field(caltrop):
    missed = f"roll rqg stakes --dice {RIGHT_LEG},90"
    assert "poison" in caltrop.text(missed)
    assert "poison" not in caltrop.text(missed, "--markdown")
    assert "half strength (unconfirmed)" in caltrop.text(f"roll rqg stakes --dice {RIGHT_LEG},50,1,1,99 --markdown")
    assert caltrop.text("roll rqg stopped --no-knows --dice 4 --markdown") == "**Nothing happens.**\n"


def test_rq4_a_conceal_roll_without_its_skill_is_not_ignored(caltrop):
    assert "needs its skill" in caltrop.refusal("odds rqg caltrops --conceal-roll 5")
