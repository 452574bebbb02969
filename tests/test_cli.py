import io
import json
import subprocess
import sys

import pytest

from caltrop.odds import markdown, words
from caltrop.odds.figures import Amount, Chance

RURIK = "rqg caltrops --who rurik --speed 2 --count 7"


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("roll rqg caltrops --siz 0", ["siz", "'0'", "1 to 200"]),
        ("odds rqg caltrops --speed fast", ["speed", "'fast'", "whole number"]),
        ("roll rqg caltrops --who hrose", ["'hrose'", "Did you mean horse?"]),
        ("roll rqg caltrops --dice 7", ["d4", "'7'", "1 to 4"]),
        ("roll rqg caltrops --body blob", ["'blob'", "humanoid"]),
        ("roll rqg caltrops --sped 2", ["--sped", "speed"]),
        ("roll rqg caltrops --siz", ["--siz"]),
        ("roll rqg caltrop", ["caltrops?"]),
        ("roll dnd check", ["'dnd'", "rqg"]),
        ("rol rqg check", ["roll?"]),
        ("roll rqg check --seed -1", ["seed", "'-1'"]),
        ("odds rqg check --runs 0", ["runs", "'0'"]),
        ("odds rqg check --json --markdown", ["--markdown"]),
        ("odds rqg caltrops --ruling trigger=d6", ["'d6'", "d4-under"]),
        ("odds rqg caltrops --ruling triger=d3", ["trigger?"]),
        ("odds rqg caltrops --ruling d3", ["NAME=VALUE"]),
        ("odds rqg caltrops --vary siz=0..3", ["'0'"]),
        ("odds rqg caltrops --vary cells=1..999999999", ["500"]),
        ("odds rqg caltrops --vary siz=5 --vary hp=5 --vary armor=5", ["two"]),
        ("odds rqg caltrops --vary colour=red", ["'colour'"]),
    ],
)
def test_bad_input_names_the_value_and_the_fix(caltrop, command, named):
    message = caltrop.refusal(command)
    assert all(part in message for part in named), message


def test_names_and_flags_ignore_case_accents_spaces_and_spelling(caltrop):
    typed = caltrop.json("roll RQG Caltrops --ARMOUR 2 --seed 4 --who", " Dárk Troll")
    assert typed == caltrop.json("roll rqg caltrops --armor 2 --seed 4 --who dark-troll")


def test_a_roll_gives_the_answer_then_each_die_with_its_rule(caltrop):
    first, _, footfall, *rest = caltrop.text(f"roll {RURIK} --dice 1,3,9,2,50,4,4,6").splitlines()
    assert first == "Right leg, 2 through: stays up."
    assert footfall.split() == ["RQ11", "1d4", "Footfall,", "on", "2", "or", "less:", "1", "(secret)"]
    assert "No roll called for the last of your dice: 6." in rest


def test_markdown_leaves_out_secret_rolls_and_the_seed(caltrop):
    text = caltrop.text(f"roll {RURIK} --dice 1,3,9,2,50,4,4 --markdown --seed 987654")
    assert "Attack at 67%: `1d100` 50" in text
    assert not any(secret in text for secret in ("Footfall", "Coverage", "987654"))


def test_markdown_keeps_names_as_text():
    assert markdown.escape("@everyone **[x](y)** <@1>") == "@\u200beveryone \\*\\*\\[x\\](y)\\*\\* \\<@\u200b1\\>"


def test_ask_prompts_for_the_rest_and_asks_again_after_a_slip(caltrop, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("11\n3\n0\n2\n50\n4\n4\n"))
    _, out, err = caltrop.run(f"roll {RURIK} --dice 1 --ask --json")
    assert [die["total"] for die in json.loads(out)["rolls"]] == [1, 3, 10, 2, 50, 4, 4]
    assert "cannot show '11'" in err


def test_runs_samples_everything_and_a_seed_repeats_it(caltrop):
    answer = caltrop.json(f"odds {RURIK} --runs 2000 --seed 3")
    assert (
        answer
        == caltrop.json(f"odds {RURIK} --runs 2000 --seed 3")
        != caltrop.json(f"odds {RURIK} --runs 2000 --seed 4")
    )
    attacked = answer["chances"]["attacked"]
    assert (attacked["exact"], attacked["runs"]) == (False, 2000)
    assert attacked["low"] < 0.35 < attacked["high"]
    assert "sampled" in caltrop.text(f"odds {RURIK} --runs 2000").splitlines()[0]


def test_vary_over_an_option_and_a_ruling(caltrop):
    command = "odds rqg caltrops --speed 9 --vary speed=1..2 --vary trigger=d4,d3"
    cases = caltrop.json(command)["cases"]
    assert [case["values"] for case in cases] == [{"speed": s, "trigger": t} for s in (1, 2) for t in ("d4", "d3")]
    assert [case["chances"]["attacked"]["p"] for case in cases] == pytest.approx([1 / 4, 1 / 3, 1 / 2, 2 / 3])
    assert "67%" in caltrop.text(command).splitlines()[-1]
    assert "speed 2, trigger d3" in caltrop.text(command, "--markdown")


def test_kept_rulings_apply_until_they_are_reset(caltrop):
    caltrop.text("rules rqg --ruling trigger=d3 --keep")
    assert "Rulings: trigger=d3." in caltrop.text(f"odds {RURIK}")
    assert caltrop.json(f"odds {RURIK} --ruling trigger=d4")["chances"]["attacked"]["p"] == pytest.approx(0.35)
    caltrop.text("rules rqg --reset")
    assert caltrop.json(f"odds {RURIK}")["rulings"] == {}


@pytest.mark.parametrize(("content", "named"), [("{", "damaged"), ('{"format": 2, "rulings": {}}', "newer")])
def test_unreadable_kept_rulings_are_named_and_left_alone(caltrop, home, content, named):
    (path := home / "rulings" / "rqg.json").parent.mkdir(parents=True)
    path.write_text(content)
    assert named in caltrop.refusal("rules rqg --ruling trigger=d3 --keep")
    assert path.read_text() == content


def test_rules_marks_readings_and_house_rules(caltrop):
    text = caltrop.text("rules rqg")
    assert all(part in text for part in ("RQ24", "RB8", "Our reading:", "House:", "legs-to-fall=1 (house)", "styopa"))


def test_help_lists_commands_situations_and_options(caltrop):
    assert "odds" in caltrop.text("--help")
    assert "rqg caltrops" in caltrop.text("roll")
    assert "Metres per strike rank" in caltrop.text("odds rqg caltrops --help")


def test_a_roll_loads_nothing_heavy():
    code = f"import sys; from caltrop.cli.main import main; main('roll {RURIK}'.split()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "caltrop.games.rqg.crossing" in loaded
    assert not {"numba", "numpy", "fastapi", "lark", "yaml", "caltrop.games.harn"} & set(loaded)


@pytest.mark.parametrize(
    ("p", "said"),
    [(0.26, "26%, about 1 in 4"), (0.5, "50%, 1 in 2"), (0.67, "67%, about 2 in 3"), (0.0273, "2.7%, about 1 in 37"),
     (0.95, "95.0%, 19 in 20"), (0.9996, "99.960%, 2,499 in 2,500"), (0, "0%, never"), (1, "100%, always"),
     (1e-9, "<0.0001%, almost never")],
)  # fmt: skip
def test_chances_in_a_gms_words(p, said):
    assert words.sentence(Chance("Falls", p)) == f"Falls: {said}"


def test_intervals():
    never, some = Chance.of("", {0: 100}, 100).sampled, Chance.of("", {0: 80, 1: 20}, 100).sampled
    assert (never.low, never.high) == pytest.approx((0, 0.037), abs=1e-3)  # Wilson's, from tables.
    assert (some.low, some.high) == pytest.approx((0.1334, 0.2888), abs=1e-4)
    mean = Amount.of("", {0: 50, 2: 50}, 100).sampled
    # Tables give t as 1.9842 for 99 degrees of freedom.
    assert (mean.low, mean.high) == pytest.approx((1 - 1.9842 / 99**0.5, 1 + 1.9842 / 99**0.5), abs=1e-4)


def test_a_charts_bars_hold_all_the_probability():
    bars = Amount.of("", {value: 0.9**value for value in range(-3, 300)}).bands()
    assert len(bars) <= 25
    assert sum(p for _, p in bars) == pytest.approx(1)


def test_plain_dice_give_a_spreadsheet_and_a_picture(caltrop, tmp_path):
    rows = caltrop.text("dice 2d4 --csv --chart", tmp_path / "two.svg")
    assert "total,Total,distribution,5,0.25,yes" in rows
    assert "2d4" in (tmp_path / "two.svg").read_text()
    assert "ends in .svg" in caltrop.refusal("dice 2d4 --chart two.png")


def test_a_question_takes_no_colon(caltrop):
    assert "Stop or go on? stop" in caltrop.text("roll rqg caltrops --watch alert")


def test_a_skill_can_be_typed_with_its_percent_sign(caltrop):
    assert caltrop.json("odds rqg check --skill 67%")["chances"]["success"]["p"] == pytest.approx(0.67)
    assert "'%'" in caltrop.refusal("odds rqg check --skill %")


def test_a_wrong_reply_is_quoted_without_its_line_break(caltrop, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("maybe\nstop\n"))
    assert "called 'maybe'." in caltrop.run("roll rqg caltrops --watch alert --ask")[2]
