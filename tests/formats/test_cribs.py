def row(crib, first):
    """The first row that starts so, by its table's headings."""
    for table in (section["table"] for section in crib["sections"]):
        for cells in table[1:]:
            if cells[0] == first:
                return dict(zip(table[0], cells, strict=True))
    raise KeyError(first)


def has(found, figures):
    return {key: found[key] for key in figures} == figures


def test_rqg_follows_the_rulings(caltrop):
    rurik = row(caltrop.json("crib rqg --who rurik"), "Rurik")
    assert has(rurik, {"Hit": "67", "Impale": "13", "Crit": "03", "Damage": "1d4+1d4", "Critical": 16, "Fall": "1d3"})
    assert has(rurik, {"Armor underfoot": "3 + 3 magic", "Leg HP": "5", "Footfall at 1/2/3": "1 / 2 / 3"})
    caltrop.text("rules rqg --keep --ruling size-damage=flat --ruling fall-attacks=one")
    crib = caltrop.json("crib rqg --who rurik --ruling trigger=d4-under")
    assert has(row(crib, "Rurik"), {"Impaled": "2d4+8", "Fall": "2", "Footfall at 1/2/3": "– / 1 / 2"})
    assert "size-damage=flat" in " ".join(crib["notes"])


def test_harn_works_in_penalties_and_marks_house_values(caltrop):
    crib = caltrop.json("crib harn --who knight,rats --ruling swarm-bonus=each")
    assert has(row(crib, "Knight"), {"Dodge": 60 - 15, "Block": 80 + 25 - 15, "PP": 3})
    assert row(crib, "Rats × 12")["Dodge"] == 90 - 55
    assert has(row(crib, "Thorax"), {"Mid": "44–60", "Knight": "7/11/7"})
    assert (row(crib, "Attack")[4], row(crib, "Very small")[8], row(crib, "Tiny")["Struck"]) == ("+20", -10, "d12†")
    assert (row(crib, "Counter MS")["Attack MF"], row(crib, "Block MF")["Attack MS"]) == ("D*1", "A*1")


def test_drase_takes_a_whole_roster(caltrop, tmp_path):
    (tmp_path / "a.csv").write_text("name,level,finesse,endurance\n@everyone,2,14,14\nBo,0,10,8")
    crib = caltrop.json("crib drase --ruling ties=beat --who", tmp_path / "a.csv")
    assert has(row(crib, "@everyone"), {"Avoids on†": "12+", "END Save": 12, "Breath in combat": "2 rd", "Speed": "6†"})
    assert has(row(crib, "Bo"), {"Out of it": "0.5 min", "Pit spikes": 5})
    assert "@everyone" not in caltrop.text("crib drase --markdown --who", tmp_path / "a.csv")


def test_text_html_and_the_limit(caltrop):
    assert "† House rule" in caltrop.text("crib harn")
    assert "@page" in caltrop.text("crib rqg --html")
    assert "up to 8" in caltrop.refusal("crib rqg --who", "horse," * 9)


def test_drase_follows_the_gms_changes_to_the_traps(caltrop, home):
    (home / "drase").mkdir(parents=True)
    (home / "drase" / "mine.yaml").write_text("traps: {pitfall: {spike-damage: 9}, beartrap: {move-damage: 7}}")
    crib = caltrop.json("crib drase --who soldier")
    assert row(crib, "Soldier")["Pit spikes"] == 9
    assert "7 a move" in str(crib)
