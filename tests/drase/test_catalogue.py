import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.drase.kit import figures, outcome


@pytest.fixture
def write(home):
    def write(text, name="mine.yaml"):
        (home / "drase").mkdir(parents=True, exist_ok=True)
        (home / "drase" / name).write_bytes(text.encode())

    return write


def test_dc4_a_mortar_costs_no_mana_until_the_gm_gives_an_amount(caltrop, write):
    assert "mana" not in caltrop.text("roll drase mortar")
    write("weapons:\n  mortar:\n    mana: 2\n")
    assert "The firer pays 2 mana" in caltrop.text("roll drase mortar")


def test_df8_the_manuals_file_adds_and_varies_with_no_code(caltrop, write):
    manual = (Path(__file__).parents[2] / "docs" / "drase.md").read_text(encoding="utf-8")
    write(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    crossed = outcome(caltrop, "crossing --work thorn-hedge --tiles 2 --dice 3,4")
    assert (crossed["damage"], crossed["movement"]) == (7, 5)
    assert caltrop.json("build drase 3 thorn hedge")["minutes"] == 45
    assert figures(caltrop, "trap --trap dart-plate --dash")["damage"] == 7
    assert outcome(caltrop, "fougasse --victims 1 --fougasse oil,great-oil")["damage"] == 10
    assert figures(caltrop, "shot --weapon heavy-scorpio --attack 40")["damage"] == 22
    assert "Heavy Scorpio" in caltrop.text("armoury")


def test_a_bundled_name_is_varied_in_place_and_an_edit_is_seen(caltrop, write):
    write("works:\n  Ditch:\n    build: {shovel-minutes: 100}\n")
    assert [caltrop.json(f"build drase ditch --tool {tool}")["minutes"] for tool in ("shovel", "hands")] == [100, 1440]
    write("\ufeffWorks:\r\n  deep: {Like: Ditch, Height: -2}\r\n  deeper: {like: DEEP, height: -3}\r\n")
    assert caltrop.json("build drase ditch --tool shovel")["minutes"] == 360
    assert outcome(caltrop, "crossing --work deeper")["movement"] == 2 + 2 * 3 * 2


@pytest.mark.parametrize(
    ("text", "line", "fix"),
    [
        ("weapons:\n  a:\n    like: scorpoi\n", 3, "Did you mean scorpio?"),
        ("weapons:\n  a:\n    like: scorpio\n    damge: 4d10\n", 4, "Did you mean damage?"),
        ("weapons:\n  a:\n    like: scorpio\n    damage: lots\n", 4, "such as 2d10+3"),
        ("weapons:\n  a:\n    like: scorpio\n    range: [90, 30]\n", 4, "Swap them"),
        ("weapons:\n  a:\n    like: scorpio\n    traits: [sunder]\n", 4, "Did you mean sundering?"),
        ("weapons:\n  a:\n    damage: 1d6\n", 2, "Give one of them"),
        ("weapons:\n  a: {like: b}\n  b: {like: a}\n", 2, "Delete one"),
        ("weapons:\n  a:\n    like: scorpio\n    loading: 0\n", 4, "1 or more"),
        ("format: 2\n", 1, "1 or less"),
    ],
)
def test_a_mistake_is_reported_with_file_line_and_fix(caltrop, write, text, line, fix):
    write(text)
    said = caltrop.refusal("roll drase shot")
    assert f"mine.yaml, line {line}:" in said
    assert fix in said


def test_two_files_cannot_both_have_a_name(caltrop, write):
    write("traps: {snare: {holds: yes}}", "a.yaml")
    write("traps: {Snare: {holds: no}}", "b.YML")
    assert re.search(r"b\.YML, line 1: 'Snare' is also in .*a\.yaml", caltrop.refusal("roll drase trap"))


def test_a_shot_imports_no_other_situation():
    roll = "from caltrop.cli.main import main; main(['roll', 'drase', 'shot']); import sys; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", roll], capture_output=True, text=True, check=True).stdout.split()
    assert {name.rpartition(".")[2] for name in loaded if ".drase.situations." in name} == {"shooting", "people"}
