"""`caltrop import`, and files in place of names."""

import io
import json
import sys

import pytest

from caltrop import games
from caltrop.formats import maps, own, reading
from caltrop.formats.found import Hints
from tests.formats import actors

PARTY = "name,siz,con,pow,dex,mov,body,scan,armor,magic\nAl,14,13,11,11,8,humanoid,25,6,3\nBo,9,9,9,9,8,bird,25,0,0\n"


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def typing(monkeypatch, capsys):
    def at_a_terminal(text):
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))
        for stream in (sys.stdin, sys.stdout):
            monkeypatch.setattr(stream, "isatty", lambda: True)

    return at_a_terminal


def saved(game="rqg"):
    return list(games.game(game).library.own())


def test_a_script_saves_and_a_dry_run_does_not(caltrop, file):
    party = file("party.csv", PARTY)
    assert "Nothing was saved" in caltrop.text("import --dry-run", party)
    assert saved() == []
    al = caltrop.json("import", party)["creatures"][0]
    assert (al["name"], al["game"], al["hp"], al["dodge"], saved()) == ("Al", "rqg", 14, 22, ["al", "bo"])
    assert "Nothing changed" in caltrop.text("import", party)


def test_nothing_is_overwritten_or_half_saved(caltrop, file):
    caltrop.text("import", file("a.csv", "name,siz\nBo,20"))
    assert "already has a different 'Bo'" in caltrop.refusal("import", file("b.csv", PARTY))
    assert "cannot name" in caltrop.refusal("import --replace", file("c.csv", PARTY + "-,9\n"))
    assert (saved(), games.game("rqg").library.find("bo").siz) == (["bo"], 20)
    caltrop.text("import --replace", file("b.csv", PARTY))
    assert games.game("rqg").library.find("bo").siz == 9


def test_a_terminal_is_asked_first(caltrop, file, typing):
    typing("n\n\n\n")
    for text, after in ((PARTY, []), (PARTY, ["al", "bo"]), ("name,siz\nBo,20\nCy,9", ["al", "bo"])):
        caltrop.text("import", file("party.csv", text))
        assert saved() == after


def test_a_block_with_no_size_asks_for_it(caltrop, file, typing):
    block = file("leeches.txt", actors.BLOCK)
    assert "--size" in caltrop.refusal("import", block)
    assert caltrop.json("import --dry-run --size Tiny", block)["creatures"][0]["size"] == "tiny"
    typing("wee\nVery small\ny\n")
    caltrop.text("import --name Leeches", block)
    assert games.game("harn").library.find("leeches").size == "very-small"


def test_a_map_goes_into_the_library(caltrop, file):
    door = {"bounds": [{"x": 3, "y": 1}, {"x": 3, "y": 2}]}
    cave = file("Old Cave.dd2vtt", {"resolution": {"map_size": {"x": 4, "y": 3}}, "portals": [door]})
    found = caltrop.json("import", cave)["map"]
    assert [found[key] for key in ("columns", "rows", "walls", "doors")] == [4, 3, [], [[3, 1, 3, 2]]]
    assert maps.find("old cave").doors[0].closed
    assert "is a map" in caltrop.refusal("roll rqg caltrops --who", cave)


@pytest.mark.parametrize("game", games.NAMES)
def test_every_bundled_creature_survives_a_creature_file(game):
    for creature in games.game(game).library.bundled().values():
        (found,) = reading.read(own.written(game, creature).encode(), "a.yaml", Hints()).creatures
        assert (found.game, found.creature.model_dump()) == (game, creature.model_dump())


def test_json_output_and_library_files_import_again(caltrop, file, home):
    first = caltrop.json("import", file("a.json", actors.hm3()))
    assert "already in your library" in caltrop.text("import", file("b.json", first))
    assert "already in your library" in caltrop.text("import --game harn", home / "library/harn/dagobert.json")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("game: rqg\ncreatures:\n- name: Al\n- name: Bo\n  size: 9", "line 5: there is no key called 'size'"),
        ("name: Al", "--game"),
        ("game: rqg\nlocations: [" + "{}," * 21 + "]", "line 2: locations has 21 entries. Give at most 20."),
        ("format: 2\ngame: rqg\nname: Al", "format 1 only"),
        ("game: rqg\ncreatures:\n- name: Al\nsiz: 9", "line 4: 'siz' belongs to no creature"),
        ("Dear diary", "not a kind of file"),
        ("%PDF-1.4", "is a PDF"),
        (" \n", "is empty"),
    ],
)
def test_refusals(caltrop, file, text, said):
    assert said in caltrop.refusal("import", file("notes.txt", text))


def test_a_template_never_overwrites(caltrop, file):
    assert caltrop.text("import --template drase").startswith("Name,Level")
    assert "already exists" in caltrop.refusal("import --template rqg", file("party.csv", PARTY))


def test_who_takes_a_file_and_saves_nothing(caltrop, file):
    party = file("party.csv", PARTY)
    assert "party.csv#al" in caltrop.refusal("roll rqg caltrops --who", party)
    odds = caltrop.json("odds rqg caltrops --speed 2 --count 7 --cells 1 --who", f"{party}#Al")
    assert odds["chances"]["fell"]["p"] == pytest.approx(0.0273129464, abs=1e-9)
    assert "is for RuneQuest" in caltrop.refusal("roll harn bites --who", party)
    assert "cannot be read" in caltrop.refusal("roll rqg caltrops --who missing.json")
    block, actor = file("leeches.txt", actors.BLOCK), file("a.json", actors.hm3())
    rolled = caltrop.json("roll harn bites --seed 1 --size small --swarm", block, "--who", actor)
    assert "Dagobert" in json.dumps(rolled)
    assert [games.game("harn").library.find(str(path)).size for path in (block, actor)] == ["small", "medium"]
    assert saved() == saved("harn") == []


def test_a_list_of_allies_takes_files_too(caltrop, file):
    rolled = caltrop.json("roll harn fight --seed 1 --allies", f"knight, {file('a.json', actors.hm3())}")
    assert "Dagobert" in json.dumps(rolled)
