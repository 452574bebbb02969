import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from caltrop.errors import BadInput
from caltrop.formats import reading, sheets
from caltrop.formats.found import Hints
from caltrop.formats.roster import template
from caltrop.formats.roster.columns import LAYOUTS

CLEAN = "name,siz,con,leg armor,scan\nÅsa,14,13,6,45\nBo,9,10,,25\n"


def read(data, **hints):
    return reading.read(data if isinstance(data, bytes) else data.encode(), "party.csv", Hints(**hints))


def party(data, **hints):
    return [found.creature for found in read(data, **hints).creatures]


def workbook(*rows, change=lambda sheet: None):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(out)
    return out.getvalue()


def test_rqg_figures():
    asa, bo = party(CLEAN)
    assert (asa.name, asa.total_hp, asa.scan, bo.siz) == ("Åsa", 14, 45, 9)
    assert [asa.armor + at.armor for at in asa.hit_table] == [6, 6, 0, 0, 0, 0, 0]
    assert "POW 11" in read(CLEAN).creatures[0].assumed[0]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        f"```csv\n{CLEAN.replace('Å', 'A' + chr(0x30A))}```",
        "The Company, spring 1625\n\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
        " NAME , Size ,Con, Leg_Armour ,Scan (%),Player\n"
        ' "Åsa" ,14.0, 13 ,Bronze Plate,45%,Kim\nBo,9,10,-,25\nTotal,23\n',
        ",name,siz,con,legArmor,scan,\n1,Åsa,14,13,6,45,\n,name,siz,con,legArmor,scan\n2,Bo,9,10,,25,\n",
    ],
)
def test_files_as_people_save_them(text):
    assert party(text) == party(CLEAN)


def test_what_is_not_read_is_said():
    notes = " ".join(read("name,siz,Player\nBo,9,Kim\nTotal,9\n").notes)
    assert "'Player'" in notes
    assert "Row 3, 'Total'" in notes


def test_a_workbook_with_a_title_percentages_and_merged_cells():
    def dress(sheet):
        sheet["E3"].number_format = "0%"
        sheet.merge_cells("F3:F4")

    head = ["Name", "SIZ", "CON", "Leg armour", "Scan", "POW"]
    data = workbook(["Party"], head, ["Åsa", 14.0, "13", 6, 0.45, 15], ["Bo", 9, 10, None, 25], change=dress)
    assert party(data) == [one.model_copy(update={"pow": 15}) for one in party(CLEAN)]


def test_harn_figures():
    head = "Name;STR;STA;WIL;AGL;Dodge;Weapons;Armour;Skull armour\n"
    (one,) = party(head + "Ru;12;13;15;11;55;Mace 60, Glaive/7e 45;Cloth + Mail;B1 E2 P3 F4")
    assert (one.endurance, one.locations[0].armor, one.locations[1].armor) == (13, (1, 2, 3, 4), (3, 9, 6, 2))
    assert [(w.ml, w.attack, w.impact) for w in one.weapons] == [(60, 15, {"blunt": 6}), (45, 0, {"edge": 7})]


def test_drase_figures():
    one, two = party("Name;Size;AC;Swims;Resistant\nPip;0,5;14;x;Fire, Acid\nMo;½;12;FALSE;")
    assert (one.size, one.swims, one.resistant, two.size, two.swims) == (0.5, True, ("fire", "acid"), 0.5, False)


def test_the_game_is_asked_for_when_the_columns_do_not_tell():
    with pytest.raises(BadInput, match="rqg or drase") as caught:
        read("name,hp\nBo,12")
    assert caught.value.option == "game"
    assert read("name,hp\nBo,12", game="Drase").creatures[0].game == "drase"
    assert [found.game for found in read("name,game,hp\nBo,RuneQuest,12\nBo,drase,9").creatures] == ["rqg", "drase"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("name,siz\n\nBo,big", "row 3: siz cannot be 'big'"),
        ("name,siz\nBo,0", "Give 1 or more"),
        ("name,siz,hp\n,9,9", "row 2: name is missing"),
        ("name,siz,dodg\nBo,9,40", "no column 'dodg'. Call it dodge"),
        ("name,ac,Power (mod)\nBo,9,2", "Call it power"),
        ("name,siz,Size\nBo,9,9", "two columns give siz"),
        ("name,siz\nBo,9\nBO,10", "two creatures called"),
        ("name,siz\nBo,9,5", "'5' is under no heading"),
        ('name,siz\n"Bo,9\nAl,10', "row 2: a cell's quotes do not close"),
        ("name,ac,hp\nBo,9,1.000", "thousands or a decimal"),
        ("name,ac,power\nBo,9,+2", "looks like a modifier"),
        ("name,agility,weapons\nBo,9,Glaive 50", "needs its impact"),
        ("name,siz\nBo,9\nname,con\nAl,9", "a second table"),
        ("Bo,9", "no header row"),
        ("name,siz", "no creatures"),
        pytest.param("name,siz\n" + "a,9\n" * 501, "over 500 creatures", id="many"),
        pytest.param(workbook(["name", "siz"], ["Bo", "=3+4"]), "no saved result", id="formula"),
        pytest.param(workbook(["name", "siz"], ["Bo", datetime.date(2020, 1, 2)]), "the date", id="date"),
        pytest.param(workbook(["name", "siz"])[:-99], "not a whole XLSX", id="cut"),
    ],
)
def test_refusals(text, said):
    with pytest.raises(BadInput) as caught:
        read(text)
    assert said in str(caught.value)


@pytest.mark.parametrize(
    ("content", "said"), [(b" " * 9_000_000, "unpacked, is too large"), (b"<!ENTITY a", "entities")], ids=len
)
def test_a_workbook_that_would_swell_is_refused(content, said):
    out = io.BytesIO(workbook(["name", "siz"], ["Bo", 9]))
    with zipfile.ZipFile(out, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", content)
    with pytest.raises(BadInput, match=said):
        read(out.getvalue())


@pytest.mark.parametrize("game", LAYOUTS)
def test_a_template_imports_as_its_own_game(game):
    as_csv, as_xlsx = read(template.as_csv(game)), read(template.as_xlsx(game))
    assert as_csv.creatures == as_xlsx.creatures
    assert ([found.game for found in as_csv.creatures], as_csv.notes) == ([game, game], ())


def test_a_name_that_starts_like_a_formula_stays_text():
    rows = [["name", "siz"], ["=1+1", 9]]
    as_csv, as_xlsx = sheets.to_csv(rows), sheets.to_xlsx({"Party": rows})
    assert "\n'=1+1," in as_csv
    assert openpyxl.load_workbook(io.BytesIO(as_xlsx)).active["A2"].data_type == "s"
    assert party(as_csv)[0].name == party(as_xlsx)[0].name == "=1+1"


@given(st.text("aé=+,;\"'| 1", max_size=10).map(lambda text: " ".join(f"{text}z".split())), st.integers(1, 200))
def test_any_name_survives_a_csv(name, siz):
    (one,) = party(sheets.to_csv([["name", "siz"], [name.lstrip("'").strip(), siz]]))
    assert (one.name, one.siz) == (name.lstrip("'").strip(), siz)


@given(st.sampled_from(list(LAYOUTS)), st.integers(0, 400), st.integers(0, 9), st.text(',;"\n /-%.0½²٣aB+', max_size=5))
def test_a_mangled_roster_is_read_or_refused_in_one_line(game, at, cut, junk):
    text = template.as_csv(game)
    at %= len(text)
    try:
        said = party(text[:at] + junk + text[at + cut :])[0].name
    except BadInput as error:
        said = str(error)
    assert said.isprintable()
