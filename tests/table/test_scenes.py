import io
import json
from pathlib import Path

import pytest
from PIL import Image

from caltrop import games
from caltrop.errors import BadInput
from caltrop.formats import pictures
from caltrop.formats.uvtt import BattleMap, Door, Wall
from caltrop.table import journal_shelf, scenes
from caltrop.table.scene import Scene, schema
from caltrop.table.staging import stage_of
from caltrop.table.table import Table
from tests.table.lane import status
from tests.table.random_play import BUNDLED

HERE = Path(__file__).parent
GOOD = """\
game: RuneQuest
name: Gate
columns: 6
rows: 4
ground: {soft: A1:B2}
hazards:
  - kind: caltrops
    at: D2
    options:
      count: 7
tokens:
  - {at: A3, side: foes}
"""


def picture():
    content = io.BytesIO()
    Image.new("RGB", (40, 20)).save(content, "PNG")
    return pictures.check(content.getvalue(), "map.png")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("RuneQuest", "chess", "line 1: There is no game"),
        ("columns: 6", "columns: 6000", "line 3: .*150 or less"),
        ("A1:B2", "A1:Z2", "line 5: 'Z2' is off the map"),
        ("at: D2", "at: B2", r"line 7: Caltrops cannot go at B2 \(RQ2\)"),
        ("count: 7", "count: many", "line 10: count cannot be 'many'"),
        ("side: foes", "side: foe", "line 12: .*Did you mean foes"),
        ("at: D2", "at: D2\n    known_to: [Bob]", "line 7: There is no side or token"),
        ("rows: 4", f"rows: 4\nwalls: {[[0, 0, 300, 0]] * 101}", "line 5: The map has walls and doors over"),
        ("side: foes", "rides: Bob", "line 12: There is no token"),
        ("name: Gate", "name: Gate\nformat: 2\nweather: rain", "line 1: .*newer Caltrop"),
        ("name: Gate", "name: Gate\npicture: {file: ../map.png}", "line 3: file cannot be"),
        ("name: Gate", "name: Gate\npicture: {file: map.png}", "line 3: the picture 'map.png' is missing"),
    ],
)
def test_a_fault_names_its_line(old, new, message):
    with pytest.raises(BadInput, match=f"^gate.yaml, {message}"):
        scenes.read(GOOD.replace(old, new).encode(), "gate.yaml")


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_scene_is_the_same_after_play_begins_and_it_is_exported(name):
    first = Table.start(scenes.find(name))
    second = Table.start(scenes.read(scenes.export(first.scene_file())[1], name))
    for part in "map", "tokens", "hazards", "hints", "forecast":
        assert second.gm_view()[part] == first.gm_view()[part]


def test_a_scene_copied_with_its_markdown_fence_is_the_same():
    assert scenes.read(f"```yaml\n{GOOD}```\n".encode(), "gate.yaml") == scenes.read(GOOD.encode(), "gate.yaml")


def test_own_scenes_are_kept_listed_and_never_replaced_unasked():
    gate = scenes.read(GOOD.encode(), "gate.yaml")
    assert scenes.save(gate) == "gate"
    with pytest.raises(BadInput, match="already have"):
        scenes.save(gate)
    (scenes.folder() / "broken.yaml").write_text("game: [")
    assert [(each.name, bool(each.fault)) for each in scenes.listed() if each.own] == [
        ("broken", True),
        ("gate", False),
    ]
    assert scenes.find("GATE") == gate == scenes.named_or_file(str(scenes.folder() / "gate.yaml"))
    scenes.delete("gate")
    with pytest.raises(BadInput, match="no scene"):
        scenes.find("gate")


def test_a_picture_goes_with_its_scene_through_play_export_and_the_library():
    table = Table.start(scenes.blank("rqg", "Yard", 10, picture=picture()))
    placed = table.player_view()["map"]["picture"]
    assert (placed["width"], placed["height"], table.stage.layout.rows) == (10, 5, 5)
    assert table.picture(placed["file"]) == (picture().data, "image/png")
    name, content = scenes.export(table.scene_file())
    assert name == "yard.zip"
    assert scenes.find(scenes.save(scenes.read(content, name))).picture == picture()
    with pytest.raises(BadInput, match="damaged"):
        scenes.read(content[:-30], name)


def test_a_universal_vtt_map_gives_walls_doors_and_a_picture():
    found = BattleMap(8, 7, (Wall(3.3, 0, 3.3, 3),), (Door(3.3, 3, 3.3, 7, True),), picture(), (8, 7))
    stage = stage_of(scenes.from_map("rqg", "Hall", found).scene)
    assert (stage.layout.rows, stage.layout.picture.height, len(stage.board.land.grid.walls)) == (8, 7, 2)


def test_the_published_schema_is_current():
    assert json.loads((HERE.parents[1] / "docs" / "scene.schema.json").read_text()) == schema()


def test_a_game_saved_in_format_1_opens_and_plays_on():
    table = Table(journal_shelf.bring_in((HERE / "lane-format-1.caltrop").read_bytes()).id)
    assert status(table)[0] == "10 of 12 HP"
    table.answer_as_player(table.player_view()["ask"]["id"], "4")
    assert table.log(1)[0]["headline"] == "Ann moves 1 m to C1."


@pytest.mark.parametrize("name", ["cavalry-ford", "rat-cellar", "hold-the-pass"])
def test_each_games_records_open_whole_from_format_1(name):
    """Twelve commands were played in each file. A change to a record that fails here needs a migration."""
    table = Table(journal_shelf.bring_in((HERE / f"{name}-format-1.caltrop").read_bytes()).id)
    for _ in range(12):
        assert json.loads(json.dumps(table.stage.json())) == table.journal.now().state
        table.undo(table.revision)
    assert not table.gm_view()["can_undo"]


def test_the_manuals_example_is_a_scene():
    example = (HERE.parents[1] / "docs" / "scenes.md").read_text(encoding="utf-8").split("```")[1].removeprefix("yaml")
    assert [token.name for token in scenes.read(example.encode(), "example").scene.tokens] == ["Rurik", "Sentry"]


@pytest.mark.parametrize("game", games.NAMES)
def test_an_exported_scene_brings_its_authors_creatures(game):
    library = games.game(game).library
    bundled = list(library.bundled().values())
    mine = [creature.model_copy(update={"name": f"Mine {number}"}) for number, creature in enumerate(bundled)]
    for creature in mine:
        library.save(creature)
    tokens = [{"at": f"C{1 + 3 * number}", "options": {"who": one.name}} for number, one in enumerate(mine)]
    file = scenes.SceneFile(Scene(game=game, name="Zoo", columns=40, rows=150, tokens=tokens))
    content = scenes.export(file)[1]
    for creature in mine:
        library.delete(creature.name)
    with pytest.raises(BadInput, match="Mine 0"):
        stage_of(file.scene)
    passed_on = scenes.export(Table.start(scenes.read(content, "zoo.yaml")).scene_file())[1]
    stage = stage_of(scenes.read(passed_on, "zoo.yaml").scene)
    assert [next(iter(stage.brought(one.name).values())) for one in mine] == mine
    assert [token.name for token in stage.tokens()] == [one.name for one in mine]
    assert not library.own()


def test_a_fault_in_a_scenes_creature_names_its_line():
    with pytest.raises(BadInput, match=r"line 6.*ogre.*siz"):
        scenes.read(b"game: rqg\nname: A\ncolumns: 2\nrows: 2\ncreatures:\n  ogre: {name: Ogre, siz: big}\n", "a.yaml")
