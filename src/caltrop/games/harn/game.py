"""HârnMaster's situations and library."""

from caltrop.games.harn.bites import BITES, VOLLEY
from caltrop.games.harn.blow import BLOW
from caltrop.games.harn.checks import CHECK, MORALE, VENOM
from caltrop.games.harn.creature import LIBRARY
from caltrop.games.harn.tables import FOLDER
from caltrop.games.harn.whole_fight import FIGHT
from caltrop.kit.situation import Game

GAME = Game(
    name="harn",
    title="HârnMaster 3",
    about="Swarms, mobs and stampedes, with one attack roll for each opponent.",
    folder=FOLDER,
    situations=(BITES, BLOW, VOLLEY, FIGHT, MORALE, VENOM, CHECK),
    library=LIBRARY,
)
