"""`caltrop build drase` and its page."""

from caltrop.errors import BadInput
from caltrop.games.drase.building import wording
from caltrop.games.drase.building.labour import Tool, Worker, buildables
from caltrop.games.drase.building.plan import Ground, Order, Site, plan
from caltrop.games.drase.building.reading import MOST_PEOPLE, MOST_TILES, read_crew, read_talents, read_works
from caltrop.games.drase.building.wording import tidy
from caltrop.games.drase.rulings import ledger
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Builder, Estimate

EACH, DETAILS = "Each builder", "Details of the work"


class BuildOptions(Options):
    works: str = option(
        "ditch", "Works", "A work or trap, or a list, as in 4 ditch, 2 mound, oil fougasse.", names=buildables
    )
    tiles: int = option(1, "Tiles", "How much of each work that has no number of its own.", 1, MOST_TILES)
    people: int | None = option(None, "People", "How many like builders. Blank is one, or the crew.", 1, MOST_PEOPLE)
    crew: str = option(
        "", "Or a mixed crew", "Library names or others, as in 4 soldier, Brom size=2 power=4, Mira talents=Faith."
    )
    hours: float | None = option(None, "Hours to hand", "To learn whether it fits.", 0, 100_000)
    shovels: int = option(0, "Shovels", "Shared among the builders.", 0, MOST_PEOPLE)
    large_shovels: int = option(0, "Extra large shovels", "Shared among the builders.", 0, MOST_PEOPLE)
    ground: Ground = option("suitable", "Ground", "Digging needs soft ground or forest, and an abatis needs forest.")
    size: float = option(1, "Size", "A builder's size. Above 1 it speeds up traps.", 0.1, 20, group=EACH)
    power: int = option(0, "Power modifier", "It speeds up traps, and digging by hand.", -5, 5, group=EACH)
    tool: Tool = option("hands", "Tool", "What every builder works with.", group=EACH)
    talents: str = option("", "Talents", "And masteries, as in Potion Brewing, Faith.", group=EACH)
    silver: int | None = option(
        None, "Silver to hand", "In sp, to learn whether it is enough.", 0, 10**9, group=DETAILS
    )
    trap_size: float = option(1, "Pit's size", "The largest creature that a pitfall takes.", 0.1, 20, group=DETAILS)
    tree_length: int | None = option(None, "Tree's length", "In tiles, 2 to 6. Blank is 2.", 1, 25, group=DETAILS)
    spoil: bool = option(True, "Mounds from spoil", "Mounds take the earth from the list's ditches.", group=DETAILS)
    haul: float = option(0, "Haulage", "Minutes to carry a tile of spoil beyond 5 tiles.", 0, 10_000, group=DETAILS)
    minutes_each: float | None = option(
        None, "Your own time", "Minutes for each piece that the rules give no time for.", 0, 100_000, group=DETAILS
    )
    remove: bool = option(False, "Remove", "Take the works away instead.", group=DETAILS)


def crew_of(asked: BuildOptions) -> list[Worker]:
    plain = Worker(size=asked.size, power=asked.power, talents=read_talents(asked.talents))
    if not asked.crew:
        return [plain] * (asked.people or 1)
    crew = read_crew(asked.crew, plain)
    if asked.people is not None and asked.people < len(crew):
        raise BadInput(f"people cannot be {asked.people}, as the crew names {len(crew)}. Leave people blank.", "people")
    return crew + [plain] * ((asked.people or 0) - len(crew))


def site_of(asked: BuildOptions) -> Site:
    return Site(
        asked.ground, asked.tool, asked.shovels, asked.large_shovels, asked.haul, asked.tree_length, asked.minutes_each
    )


def estimate(asked: BuildOptions, rulings: Rulings) -> Estimate:
    known = buildables()
    works, crew = read_works(asked.works, known, asked.tiles), crew_of(asked)
    orders = [Order(name, tiles, asked.trap_size, asked.remove, asked.spoil) for name, tiles in works]
    made = plan(orders, crew, site_of(asked), rulings, known)
    data = {
        "minutes": tidy(made.minutes),
        "materials": {name: tidy(amount) for name, amount in made.materials.items()},
        "silver": tidy(made.silver),
        "fits": not (made.missing or wording.overruns(made, asked.hours, asked.silver)),
        "needs": made.needs,
        "missing": made.missing,
        "untimed": made.untimed,
        "crew": [
            {
                "name": worker.name,
                "tasks": [
                    {"work": t.job.entry.name, "tool": t.tool, "minutes": tidy(t.minutes), "pieces": tidy(t.pieces)}
                    for t in tasks
                ],
            }
            for worker, tasks in zip(crew, made.tasks, strict=True)
        ],
    }
    house = ledger().leaned_on(made.house, rulings) if made.house else []
    return Estimate(
        wording.summary(made, len(crew), asked.hours, asked.silver), wording.working(made, crew), data, house
    )


BUILDER = Builder(
    about="Time, materials and who does what, for any works and traps and any crew.",
    options=BuildOptions,
    estimate=estimate,
    examples={
        "Six people, four hours, two shovels": {
            "works": "1 ditch, 1 mound, 1 improved mound, 2 pitfall, 10 implanted spikes",
            "people": 6,
            "hours": 4,
            "shovels": 2,
        },
        "A mixed crew": {
            "works": "3 ditch, 4 cheval de frise, 2 pitfall, oil fougasse",
            "crew": "3 soldier, mage, Ogre size=3 power=5",
            "shovels": 2,
            "large-shovels": 1,
            "minutes-each": 30,
        },
        "A pit, dug by an ogre": {"works": "pitfall", "size": 3, "power": 4},
    },
)
