"""A fight in a journal: real dice, overruling, the log, and the pages' refusals."""

import random
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from caltrop import games
from caltrop.dice.trace import Roll
from caltrop.errors import BadInput
from caltrop.games.harn.creature import LIBRARY
from caltrop.kit.kept_rulings import keep
from caltrop.table.fight import log, tracker
from caltrop.table.journal import Journal
from caltrop.table.journal_shelf import bring_in, saved_games
from caltrop.web.app import create_app

FORMAT_1 = Path(__file__).with_name("format-1.caltrop")


def fight(real_dice=False, name="Otto", **more):
    party = [{"creature": "adventurer", "name": name, "real_dice": real_dice}]
    return tracker.start(tracker.Setup(**{"swarm": "rats", "count": 20, "party": party, "seed": 5, **more}))


def send(journal, do, **fields):
    return tracker.send(journal, journal.now().revision, {"do": do, **fields})


def answer(journal, *replies):
    return [tracker.answer(journal, journal.now().revision, reply) for reply in replies][-1]


def overrule(journal, dice=(), **choices):
    now = journal.now()
    places = [place for place, entry in enumerate(now.last.trace) if isinstance(entry, Roll)]
    return tracker.overrule(journal, now.revision, {places[n]: text for n, text in dict(dice).items()}, choices)


def totals(now):
    return [entry.total for entry in now.last.trace if isinstance(entry, Roll)]


@pytest.fixture
def client():
    with TestClient(create_app(), base_url="http://127.0.0.1") as client:
        yield client


def test_only_a_player_with_real_dice_is_asked_for_them():
    journal = fight(real_dice=True)
    assert send(journal, "attack", defence="ignore").pending.request.why == "attack, EML 80"
    with pytest.raises(BadInput, match="A roll is waiting"):
        send(journal, "pass")
    now = answer(Journal(journal.id), "1", "1", "10 10 10")
    details = [(d.line.text.split(",")[0], d.mark) for d in log.logged(now.last).details if d.faces]
    assert details[:4] == [
        ("attack", "real dice"),
        ("location", "real dice"),
        ("impact", "real dice"),
        ("killing wound", ""),
    ]


def test_an_overruled_die_replays_the_action_and_keeps_the_other_real_dice():
    journal = fight(real_dice=True)
    send(journal, "attack", defence="ignore")
    answer(journal, "1", "1", "10 10 10")
    now = overrule(journal, {1: "100"})
    assert totals(now)[:3] == [1, 100, 30]
    assert [d.mark for d in log.logged(now.last).details if d.faces][:3] == ["real dice", "set by the GM", "real dice"]
    assert "tail" in log.logged(now.last).details[4].line.text
    now = overrule(journal, {0: "5"})  # A critical success strikes with a fourth die, so the player rolls again.
    assert now.pending.request.dice == "4d10"
    assert [entry.undone for entry in journal.log()] == [False, True, True]


def test_an_overruled_choice_keeps_the_dice_and_a_bad_face_changes_nothing():
    journal = fight()
    before = send(journal, "attack", defence="dodge")
    with pytest.raises(BadInput, match="cannot show '101'"):
        overrule(journal, {0: "101"})
    assert journal.now() == before
    now = overrule(journal, defence="counterstrike", modifier="-20")
    assert totals(now)[:2] == totals(before)[:2]
    assert next(d.line.text for d in log.logged(now.last).details if d.faces) == "attack, EML 60"
    again = [tracker.roll_again(journal, journal.now().revision) for _ in range(3)]
    assert {tuple(totals(one)[:2]) for one in again} != {tuple(totals(now)[:2])}
    assert again[-1].last.command["defence"] == "counterstrike"


def test_a_round_plays_out_one_entry_at_a_time_and_stops_for_real_dice():
    journal = fight(swarm="stampede", count=2, party=[{"creature": "knight"}] * 4)
    battle = tracker.battle_at(tracker.play_round(journal, 0, {"modifier": "5"}))
    assert [entry.command["modifier"] for entry in journal.log()[1:3]] == [5, 0]
    assert [seat.name for seat in battle.seats[:2]] == ["Knight 1", "Knight 2"]
    assert battle.clock.round == 2
    assert len(journal.log()) > 5
    assert tracker.play_round(fight(real_dice=True), 0).pending


def test_a_fight_keeps_its_creatures_and_rulings():
    LIBRARY.save(LIBRARY.find("rats").model_copy(update={"name": "Voles"}))
    keep(games.game("harn"), {"swarm-bonus": "each"})
    journal = fight(swarm="voles", count=2)
    LIBRARY.delete("voles")
    keep(games.game("harn"), {"swarm-bonus": "extra"})
    send(journal, "pass")
    assert send(journal, "attack").last.trace[0].text.endswith("ML 75, +10 numbers = 85")


def test_the_markdown_log_strikes_out_what_was_undone_and_keeps_names_as_text():
    journal = fight(name="*Otto* <b>")
    journal.undo(send(journal, "pass").revision)
    send(journal, "attack")
    overrule(journal, {0: "99", 1: "99"})
    text = log.as_markdown("The [cellar]", journal.log())
    assert text.startswith("# The \\[cellar\\]\n\n## Round 1\n")
    assert "- ~~**\\*Otto\\* \\<b\\>: no attack.**~~ (undone)\n" in text
    assert "  - attack, EML 80: `1d100` 99 (set by the GM)\n" in text
    assert text.endswith("every member can reach an opponent.*\n")


def test_a_saved_fight_of_format_1_opens_and_plays_on():
    journal = bring_in(FORMAT_1.read_bytes())
    now = journal.now()
    battle = tracker.battle_at(now)
    assert (now.title, now.pending.request.why) == ("The cellar", "defence, EML 25")
    assert (battle.fighters[1].standing, battle.seats[0].wounds) == (16, ["S2 left thigh"])
    assert [entry.undone for entry in journal.log()] == [False, False, False, True, False]
    assert totals(answer(journal, "5"))[1] == 5


def test_a_second_tab_is_shown_the_game_as_it_now_is(client):
    journal = fight()
    assert client.post(f"/fight/{journal.id}/pass?revision=0").status_code == 200
    late = client.post(f"/fight/{journal.id}/attack?revision=0")
    assert (late.status_code, len(journal.log())) == (409, 2)
    assert "another tab" in late.text
    assert "revision=1" in late.text


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"count": "100001"}, "count cannot be '100001'"),
        ({"count": "a dozen"}, "count cannot be 'a dozen'"),
        ({"swarm": "ratz"}, "Did you mean rats"),
        ({"creature": ""}, "party is empty"),
        ({"seed": "-1"}, "cannot be a seed"),
    ],
)
def test_a_bad_setup_is_refused_and_saves_nothing(client, form, message):
    refused = client.post("/fight", data={"swarm": "rats", "creature": "knight", "name": "", "real_dice": "no", **form})
    assert message in refused.json()["error"]
    assert not saved_games()


def any_request(rng):
    who, one_of = rng.randrange(3), lambda *choices: rng.choice(choices)
    return one_of(
        ("round", {}),
        ("answer", {"reply": one_of("", "5", "100")}),
        ("attack", {"defence": one_of("", "dodge", "counterstrike", "ignore"), "aim": one_of("high", "low")}),
        (one_of("pass", "recover", "undo", "redo", "again"), {}),
        ("overrule", {f"die-{rng.randrange(2, 6)}": one_of("1", "5", "100")}),
        ("morale", {"who": 2, "waive": one_of("yes", "no")}),
        ("roll", {"who": who, "what": one_of("wake", "venom", "fumble", "stumble")}),
        ("ready", {"who": who, "weapon": rng.randrange(8), "feet": one_of(10, 900)}),
        ("turn", {"who": who}),
        ("person", {"who": who, "status": one_of("up", "up", "unconscious"), "apart": one_of("yes", "no", "no")}),
        ("swarm", {"who": 2, "standing": one_of(0, 1, 2, 9), "morale": one_of("normal", "broken", "berserk")}),
        ("swarm", {"who": 2, "cornered": "yes", "real_dice": one_of("yes", "no")}),
    )


@pytest.mark.parametrize("seed", range(2))
def test_any_requests_give_a_page_or_a_refusal_and_can_all_be_undone_and_redone(client, seed):
    rng, party = random.Random(seed), [{"creature": "hunter"}, {"creature": "knight"}]
    journal = fight(swarm=("gargun", "vipers")[seed % 2], count=4, party=party, seed=seed)
    first = journal.now().state
    for _ in range(40):
        (do, form), before = any_request(rng), journal.now()
        status = client.post(f"/fight/{journal.id}/{do}?revision={before.revision}", data=form).status_code
        assert status == 200 or (status, journal.now()) == (400, before)
    now = last = journal.now()
    while now.can_undo:
        now = journal.undo(now.revision)
    assert now.state == first
    while now.last.number != last.last.number:
        now = journal.redo(now.revision)
    assert now.state == last.state


def test_a_swarm_of_ten_thousand_plays(client):
    journal = fight(count=10_000, temper="fearless")
    assert "of 10,000 standing" in client.post(f"/fight/{journal.id}/round?revision=0").text


def test_a_scene_is_not_opened_as_a_fight(client):
    scene = Journal.create("Ford", "scene", "rqg", {})
    assert "not a HârnMaster fight" in client.get(f"/fight/{scene.id}").json()["error"]
    assert f'href="/table/{scene.id}"' in client.get("/").text
