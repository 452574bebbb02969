"""RuneQuest, as the commands and pages see it."""

from pathlib import Path

from caltrop.games.rqg.creature import LIBRARY
from caltrop.games.rqg.situations import crossings, skills, squad, work
from caltrop.kit.situation import Game

GAME = Game(
    name="rqg",
    title="RuneQuest",
    about="Caltrops, stakes and trip wires.",
    folder=Path(__file__).parent,
    situations=(
        crossings.CALTROPS,
        crossings.STAKES,
        crossings.RIDER,
        squad.SQUAD,
        crossings.FALL,
        crossings.STOPPED,
        crossings.PATH,
        skills.SPOT,
        work.LAY,
        work.LIFT,
        skills.CHECK,
    ),
    library=LIBRARY,
    builder=work.BUILDER,
)
