import pytest
from hypothesis import given
from hypothesis import strategies as st

from caltrop.games.drase.building.labour import Worker, minutes_each
from caltrop.games.drase.building.plan import Order, Site, plan
from caltrop.games.drase.rulings import ledger


def build(caltrop, ask, *more):
    return caltrop.json(f"build drase {ask}", *more)


@pytest.mark.parametrize(
    ("ask", "minutes"),
    [
        ("", 240),
        ("--size 3", 80),
        ("--size 3 --power 4", 40),
        ("--size 0.5 --power 3", 240),
        ("--tool shovel --tiles 2", 120),
        ("--tool large-shovel --power 5", 30),
        ("--trap-size 3", 9 * 240),
        ("--trap-size 3 --ruling pit-area=linear", 3 * 240),
    ],
)
def test_dt7_dt8_digging_a_pitfall(caltrop, ask, minutes):
    answer = build(caltrop, f"pitfall {ask}")
    assert (answer["minutes"], answer["materials"], bool(answer["house"])) == (minutes, {}, "trap-size" in ask)


@pytest.mark.parametrize("work", ["ditch", "mound", "ditch --remove", "mound --remove"])
@pytest.mark.parametrize(
    ("ask", "minutes"),
    [
        ("--power 3", 480),
        ("--power -1 --size 3", 1440),
        ("--tool shovel", 360),
        ("--tool shovel --power 5", 360),
        ("--tool large-shovel --power 4", 360),
        ("--tool large-shovel --power 5", 60),
        ("--shovels 1 --power 5", 288),
    ],
)
def test_df0_df5_df6_digging(caltrop, work, ask, minutes):
    assert build(caltrop, f"{work} {ask}")["minutes"] == minutes


@pytest.mark.parametrize(
    ("work", "minutes", "materials", "removal"),
    [
        ("caltrops", 0.5, {"caltrops": 60}, 1),
        ("cheval-de-frise", 120, {"kg of wood": 240}, 120),
        ("implanted-spikes", 12, {"wooden spikes of 2 kg": 30}, 6),
        ("abatis --tree-length 4", 6, {"trees": 2}, 0),
        ("improved-mound", 60, {}, 60),
    ],
)
def test_df1_df2_df3_df4_df7_six_tiles(caltrop, work, minutes, materials, removal):
    answer = build(caltrop, f"{work} --tiles 6 --size 3 --power 5")
    assert (answer["minutes"], answer["materials"]) == (minutes, materials)
    removed = build(caltrop, f"{work} --tiles 6 --remove")
    assert (removed["minutes"], bool(removed["untimed"])) == (removal, not removal)


@pytest.mark.parametrize(
    ("ask", "minutes"), [("", 3 * 360), ("--haul 15", 3 * 360 + 30), ("--no-spoil", 5 * 360), ("--remove", 5 * 360)]
)
def test_df6_two_ditches_make_two_of_three_mounds(caltrop, ask, minutes):
    assert build(caltrop, f"3 mound 2 ditch --tool shovel {ask}")["minutes"] == minutes


def test_df7_needs_its_mound(caltrop):
    assert "2 of mound already there" in build(caltrop, "3 improved mound 1 mound")["needs"]


@pytest.mark.parametrize(
    ("name", "silver", "load", "mastery"),
    [
        ("oil", 100, [10], None),
        ("poison", 100, [10], None),
        ("smoke", 100, [5, 5], None),
        ("holy", 150, [10], "Faith"),
        ("foul-gas", 100, [10, 2], "Necromancy"),
    ],
)
def test_dt11_making_a_fougasse(caltrop, name, silver, load, mastery):
    answer = build(caltrop, f"{name}-fougasse --talents", f"potion brewing, {mastery} mastery 1")
    assert (answer["silver"], list(answer["materials"].values()), answer["fits"]) == (silver, [1, *load], True)
    assert "Potion Brewing" in build(caltrop, name)["missing"][0]
    assert build(caltrop, name, "--talents", f"Potion Brewing, {mastery} mastery 0")["fits"] is (mastery is None)


def test_dt7_a_wolf_digs_but_builds_no_trap(caltrop):
    assert build(caltrop, "ditch --crew wolf --tool shovel")["minutes"] == 720
    assert "use of tools (DT7)" in build(caltrop, "pitfall --crew wolf")["summary"]


def test_six_people_four_hours_two_shovels(caltrop):
    """Two dig at 1/360 tiles a minute and four at 1/1440, which is a tile in 120 minutes."""
    ask = "--people 6 --hours 4 --shovels 2"
    answer = build(caltrop, f"2 ditch 2 mound {ask}")
    assert (answer["minutes"], answer["fits"]) == (240, True)
    assert [task["tool"] for one in answer["crew"] for task in one["tasks"]] == ["shovel"] * 2 + ["hands"] * 4
    assert build(caltrop, f"3 ditch {ask}")["summary"].startswith("It does not fit: it is 2 h over 4 h")


def test_each_builder_gets_the_work_that_suits(caltrop):
    """The ogre digs a pit in 80 minutes, but is no quicker than Ann at woodwork."""
    answer = build(caltrop, "pitfall 4 cheval de frise --crew", "Ann, Ogre size=3")
    assert answer["minutes"] == 80
    assert [[task["work"] for task in one["tasks"]] for one in answer["crew"]] == [["cheval de frise"], ["pitfall"]]


def test_one_brewer_is_the_bottleneck(caltrop):
    answer = build(caltrop, "4 oil cheval-de-frise --minutes-each 30 --silver 399 --crew", "mage; 3 soldiers")
    assert (answer["minutes"], answer["fits"]) == (120, False)
    assert sum(task["minutes"] for one in answer["crew"][1:] for task in one["tasks"]) == 20


@pytest.mark.parametrize(
    "works", ["4 ditch", "ditch:4", "Ditch x4", "4 tiles of ditch", "4x ditches", "ditch, 3 DITCH"]
)
def test_lists_as_people_type_them(caltrop, works):
    assert build(caltrop, "", works)["minutes"] == build(caltrop, works)["minutes"] == 4 * 1440


@pytest.mark.parametrize(
    ("ask", "said"),
    [
        ("ditch --ground rock", "soft ground (DF5)"),
        ("abatis --ground soft", "heavy forest (DF4)"),
        ("abatis --tree-length 7", "(DF4). Give 2 to 6"),
        ("4 dich", "Did you mean ditch?"),
        ("ditch 4", "Put a number before"),
        ("0 ditch", "cannot be 0"),
        ("ditch --crew Ann;Bo --people 1", "crew names 2"),
        ("ditch --crew size=3", "cannot be a builder"),
        ("ditch --crew Ann;soldier:1001", "1,000 people"),
    ],
)
def test_refusals(caltrop, ask, said):
    assert said in caltrop.refusal(f"build drase {ask}")


WORKERS = st.builds(Worker, size=st.sampled_from([0.5, 1, 2, 3]), power=st.integers(-1, 5))
NAMES = st.sampled_from(["ditch", "mound", "pitfall", "abatis", "caltrops", "cheval-de-frise"])


@given(
    st.lists(st.tuples(NAMES, st.integers(1, 40)).map(lambda order: Order(*order)), min_size=1, max_size=5),
    st.lists(WORKERS, min_size=1, max_size=7),
    st.integers(0, 3),
    st.integers(0, 2),
)
def test_a_plan_does_every_job_within_its_people_and_tools(orders, crew, shovels, large):
    made = plan(orders, crew, Site(shovels=shovels, large_shovels=large), ledger().in_force())
    tasks = [(worker, task) for worker, own in zip(crew, made.tasks, strict=True) for task in own]
    for job in (job for job in made.jobs if not job.from_spoil):
        done = sum(t.minutes / minutes_each(w, job.recipe, t.tool, job.trap) for w, t in tasks if t.job is job)
        assert done == pytest.approx(job.pieces, rel=1e-3)
    for tool, count in ("shovel", shovels), ("large-shovel", large):
        assert sum(task.minutes for _, task in tasks if task.tool == tool) <= count * made.minutes * 1.000001
    for own in made.tasks:  # Everyone can do everything here, so the quickest plan leaves nobody idle.
        assert sum(task.minutes for task in own) == pytest.approx(made.minutes, rel=1e-5)
