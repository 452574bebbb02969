"""The pages in the menu."""

from typing import NamedTuple

from caltrop.kit.situation import Game


class Link(NamedTuple):
    title: str
    path: str
    about: str = ""  # With this, the home page shows it as a card too.


PAGES = [
    Link("Home", "/"),
    Link("Dice", "/dice", "Roll any dice, or see their odds."),
    Link("Library", "/library", "Import your characters and maps, and edit them."),
    Link("Map table", "/scenes", "Hidden hazards on a map, with a screen for the players."),
    Link("Fight tracker", "/fight", "Run a HârnMaster swarm fight, with no map."),
]
# A game's pages besides its situations, its builder and its rules.
GAME_PAGES: dict[str, list[Link]] = {
    "rqg": [],
    "harn": [
        Link("Shortcut or long way", "/games/harn/shortcut", "See what the swarm shortcut changes, and tune it."),
        Link("Stat blocks", "/games/harn/block", "Print any creature as a swarm of any size."),
    ],
    "drase": [
        Link("Armoury", "/games/drase/armoury", "Compare the crew weapons by damage a round."),
    ],
}


def situation_links(game: Game) -> list[Link]:
    return [Link(s.title, f"/games/{game.name}/{s.name}", s.about) for s in game.situations]


def other_links(game: Game) -> list[Link]:
    build = [Link("Build", f"/games/{game.name}/build", game.builder.about)] if game.builder else []
    rules = Link("Rules and rulings", f"/games/{game.name}/rules")
    return [*GAME_PAGES.get(game.name, []), *build, rules, Link("Crib sheet", f"/games/{game.name}/crib")]
