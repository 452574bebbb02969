"""Looking for a trap, and stepping on one."""

from typing import Any, NamedTuple

from caltrop.dice import Dice, record
from caltrop.games.drase.body import Body
from caltrop.games.drase.catalogue import TRAPS
from caltrop.games.drase.rules.harm import is_down
from caltrop.games.drase.rules.rounds import drag_trap, is_rooted
from caltrop.games.drase.rules.traps import Trap, detect, notice, step_on
from caltrop.games.drase.rulings import Ruled, ruled
from caltrop.games.drase.situations import people
from caltrop.games.drase.situations.people import Someone, Victim, told
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option
from caltrop.kit.situation import Situation, Told


def _trap_option() -> Any:
    return option("pitfall", "Trap", "A pitfall, a beartrap or one of your own.", names=TRAPS.names)


def _difficulty_option() -> Any:
    return option(None, "Difficulty", "The trap's. Blank takes the ruling.", 0, 60)


class DetectOptions(Someone):
    trap: str = _trap_option()
    difficulty: int | None = _difficulty_option()
    intelligence: int | None = people.modifier_option("Intelligence modifier")
    career: int | None = option(None, "Career bonus", "A fitting career's, used if it is better.", 0, 20)
    level: int | None = people.level_option()
    bonus: int = option(0, "Other bonus", "Any other flat bonus.", -20, 40)
    searchers: int = option(1, "Searchers", "How many like this get a roll.", 1, 30)
    secret: bool = option(True, "Secret roll", "Keep the dice, and a failure, out of the text for chat.")
    concealed: bool = option(True, "Concealed", "With nothing to hide it, everyone sees it.", group="Circumstances")
    detectable: bool = option(
        True, "Detectable", "If there is no way to notice it, nobody rolls.", group="Circumstances"
    )
    beside: bool = option(False, "Ends a turn beside it", "In combat, this always finds it.", group="Circumstances")
    hint: str = option("", "Hint", "What the players notice even if they fail.", group="Circumstances")

    def blanks(self) -> dict[str, object]:
        return {**super().blanks(), "career": self.body().trap_career}


@record
class Search:
    searcher: Body
    searchers: int
    trap: Trap
    bonus: int
    secret: bool
    detectable: bool
    beside: bool
    ruled: Ruled


class Found(NamedTuple):
    detected: bool


def _search(asked: DetectOptions, rulings: Rulings) -> Search:
    body = people.changed(asked.body(), asked.level, intelligence=asked.intelligence, trap_career=asked.career)
    hint = " ".join(asked.hint.split())
    trap = TRAPS.find(asked.trap).make(difficulty=asked.difficulty, concealed=asked.concealed, hint=hint)
    return Search(
        body, asked.searchers, trap, asked.bonus, asked.secret, asked.detectable, asked.beside, ruled(rulings)
    )


def look(dice: Dice, search: Search) -> Found:
    if search.beside:
        return Found(notice(dice, search.searcher, search.trap, 1))
    if search.trap.concealed and not search.detectable:
        dice.note("There is no way to notice it, so nobody rolls", "DT1", secret=True)
        return Found(False)
    for _ in range(search.searchers):
        if detect(dice, search.searcher, search.trap, search.bonus, search.secret, search.ruled):
            return Found(True)
    return Found(False)


def _tell_search(search: Search, result: Found) -> Told | str:
    if result.detected:
        return f"{search.searcher.name if search.searchers == 1 else 'A searcher'} finds the {search.trap.name}."
    return Told(f"The {search.trap.name} goes unnoticed.", search.trap.hint or "Nothing is found.")


DETECT = Situation(
    name="detect",
    title="Detecting a trap",
    about="Whether a trap is noticed before anyone steps on it.",
    options=DetectOptions,
    setup=_search,
    rule=look,
    chances={"detected": "Detected"},
    tell=_tell_search,
    rulings=("ties", "difficulty"),
    examples={
        "A poacher's eye": {"trap": "beartrap", "career": 3, "level": 2},
        "Four adventurers and a hard pit": {"who": "adventurer", "searchers": 4, "difficulty": 20},
    },
)


class TrapOptions(Victim):
    trap: str = _trap_option()
    trap_size: float | None = option(None, "Trap's size", "The largest creature that springs it. Usually 1.", 0.1, 20)
    spikes: bool = option(False, "Spikes", "The pit has spikes.")
    difficulty: int | None = _difficulty_option()
    size: float | None = option(None, "Creature's size", "Such as 0.5, 1 or 2. Blank takes the creature's.", 0.1, 20)
    finesse: int | None = people.modifier_option("Finesse modifier")
    level: int | None = people.level_option()
    dash: bool = option(False, "Dashing", "A dash leaves no chance to avoid it.")
    reaction: bool = option(True, "Has its reaction", "Avoiding the trap takes the reaction.", group="Circumstances")
    reacting: bool = option(False, "Moving as a reaction", "Such a move springs nothing.", group="Circumstances")
    moves: int = option(0, "Moves while held", "Moves made before removing a beartrap.", 0, 30, group="Circumstances")


@record
class Misstep:
    body: Body
    trap: Trap
    reacting: bool
    moves: int
    spikes_unused: bool
    ruled: Ruled


class Trapped(NamedTuple):
    caught: bool
    sprung: bool
    incapacitated: bool
    damage: int


def _misstep(asked: TrapOptions, rulings: Rulings) -> Misstep:
    body = people.changed(asked.body(), asked.level, size=asked.size, finesse=asked.finesse)
    body.dashing, body.reaction = asked.dash, asked.reaction
    trap = TRAPS.find(asked.trap).make(asked.trap_size, asked.difficulty, asked.spikes)
    return Misstep(body, trap, asked.reacting, asked.moves, asked.spikes and not trap.spike_damage, ruled(rulings))


def walk_into(dice: Dice, step: Misstep) -> Trapped:
    sprung = step_on(dice, step.body, step.trap, step.reacting, step.ruled)
    damage = sprung.damage
    for _ in range(step.moves):
        if not (is_rooted(step.body) or is_down(step.body)):
            damage += drag_trap(dice, step.body, step.ruled)
    return Trapped(sprung.caught, sprung.sprung, is_down(step.body), damage)


def _tell_misstep(step: Misstep, result: Trapped) -> Told | str:
    body, trap = step.body, step.trap
    if not result.sprung:
        cause = "moves as a reaction (DT2)" if step.reacting else "flies" if body.flies else "is bigger than it"
        return Told(f"The {trap.name} does not spring: {body.name} {cause}.", f"{body.name} moves on.")
    if not result.caught:
        return f"{body.name} springs the {trap.name}, and avoids it."
    closing = f"Each move costs {body.held_damage} damage" if body.held_damage else ""
    return told(f"Caught by the {trap.name}{f' for {result.damage} damage' if result.damage else ''}", [body], closing)


TRAP = Situation(
    name="trap",
    title="Walking into a trap",
    about="A creature walks or dashes onto a trap that it has not detected.",
    options=TrapOptions,
    setup=_misstep,
    rule=walk_into,
    chances={"caught": "Caught", "sprung": "The trap springs", "incapacitated": "Incapacitated"},
    amounts=people.DAMAGE,
    tell=_tell_misstep,
    details=lambda step, result: people.victims_json([step.body]),
    caveats=lambda step: [f"A {step.trap.name} takes no spikes, so they are left out."] * step.spikes_unused,
    rulings=("ties", "difficulty", *people.DAMAGE_RULINGS),
    examples={
        "A spiked pit": {"spikes": True, "finesse": 2, "level": 2},
        "A rider dashes into a wide pit": {"who": "rider", "trap-size": 2, "spikes": True, "dash": True},
        "Limping on in a beartrap": {"trap": "beartrap", "moves": 2},
    },
)
