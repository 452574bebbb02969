"""RuneQuest's tokens and hazards: their options, and how they look."""

from collections.abc import Sequence

from caltrop.errors import BadInput
from caltrop.games.rqg import field as fields
from caltrop.games.rqg.body import RANKS_A_ROUND, Health, body_of, is_down, metres_a_round, state_of
from caltrop.games.rqg.creature import MOST_SKILL
from caltrop.games.rqg.crossing import Victim
from caltrop.games.rqg.field import FULL_COVER, Field, Watch, is_hidden, takes
from caltrop.games.rqg.situations.options import MOST_COUNT, WATCH, Hiding, WatchName, Who, member
from caltrop.games.rqg.situations.telling import condition
from caltrop.grid.labels import label
from caltrop.kit.options import Options, option
from caltrop.table.board import Ground, Land, Water
from caltrop.table.contract import HazardKind, Look, Viewer
from caltrop.table.rqg.records import CLEARED, RqgBoard, Spikes, Walker
from caltrop.table.rqg.rounds import rounds_to_live

FOOTING = {
    Ground.SAND: fields.Ground.FIRM_SAND,
    Ground.GRASS: fields.Ground.GRASS,
    Ground.SOFT: fields.Ground.SOFT,
    Ground.FOREST: fields.Ground.SOFT,
}


class TokenOptions(Who):
    watch: WatchName = option("unaware", "Watch", WATCH)
    mov: int | None = option(None, "MOV", "It covers three times this in metres a round.", 0, 100, group="Body")
    flies: bool = option(False, "Flies", "It passes over every field.", group="Body")
    scan: int | None = option(None, "Scan", "Blank is the creature's own.", 0, MOST_SKILL, group="Skills")
    search: int | None = option(None, "Search", "Blank is the creature's own.", 0, MOST_SKILL, group="Skills")
    conceal: int | None = option(None, "Conceal", "Blank is the creature's own.", 0, MOST_SKILL, group="Skills")


def make_walker(board: RqgBoard, options: TokenOptions) -> Walker:
    creature = options.creature()
    creature = creature.model_copy(
        update=options.model_dump(include={"mov", "scan", "search", "conceal"}, exclude_none=True)
    )
    body = body_of(creature, board.rulings)
    return Walker(
        Victim(body, []),
        creature.mov,
        creature.search,
        creature.conceal,
        member(Watch, options.watch),
        options.flies,
        prone=is_down(body),
        name=creature.name if options.who else "Human",
    )


class Points(Options):
    count: int = option(FULL_COVER, "In each cell", "How many there are. Ten cover a cell.", 0, MOST_COUNT)
    poison: int = option(0, "Poison POT", "Each wound gives a dose. 0 is none.", 0, 100, group="Poison")
    paralysing: bool = option(False, "Paralysing", "The poison fells and costs no HP.", group="Poison")
    onset: int = option(3, "Onset", "Rounds until a dose acts. 0 is at once.", 0, 100, group="Poison")


class FieldOptions(Hiding, Points):
    obvious: bool = option(False, "Known to all", "Everyone knows of them from the start.", group="Spotting")


def can_take(land: Land, cell: int, stakes: bool) -> bool:
    """RQ2"""
    if land.grid.solid[cell] or land.water[cell] > Water.FAST:
        return False
    footing = FOOTING.get(land.ground[cell], fields.Ground.HARD)
    return takes(fields.Ground.FAST_WATER if land.water[cell] == Water.FAST else footing, stakes)


def _kind(name: str, about: str, symbol: str, colour: str, stakes: bool, wire: bool) -> HazardKind[RqgBoard, Spikes]:
    title = name.replace("-", " ").capitalize()

    def make(board: RqgBoard, options: FieldOptions, cells: Sequence[int]) -> Spikes:
        for cell in cells:
            if not can_take(board.land, cell, stakes):
                fit = "any ground" if stakes else "firm ground, stone or sand"
                where = label(board.land.grid.columns, cell)
                raise BadInput(f"{title} cannot go at {where} (RQ2). Choose {fit}, dry or under a slow, shallow ford.")
        if options.paralysing and not options.poison:
            raise BadInput("A paralysing poison needs a strength. Give poison a POT, such as 12.", "poison")
        field = Field(options.count, stakes, wire, options.poison, options.paralysing, options.onset)
        return Spikes(options.hide(field), obvious=options.obvious)

    return HazardKind(
        name=name, title=title, about=about, symbol=symbol, colour=colour, options=FieldOptions, make=make
    )


HAZARDS = (
    _kind(
        "caltrops", "For firm ground and slow fords. The alert see them unless hidden.", "✱", "#b3402a", False, False
    ),
    _kind("stakes", "Often poisoned. Only someone who is looking can spot them.", "▲", "#7a5a1e", True, False),
    _kind("trip-wire", "Stakes with wire between them, which trips the hasty.", "≠", "#6b4fa0", True, True),
)


def walker_look(board: RqgBoard, walker: Walker, viewer: Viewer) -> Look:
    body = walker.victim.body
    posture = ["prone"] * walker.prone + ["flying"] * walker.flies
    if viewer is Viewer.ONLOOKER:
        still = ["not moving"] * (body.health >= Health.UNCONSCIOUS or body.paralysed)
        return Look(lines=[", ".join(posture + still).capitalize()] * bool(posture + still), down=walker.prone)
    state = posture + ([] if body.health == Health.UP else _condition(walker))
    lines = [f"{body.hp - body.lost} of {body.hp} HP", *[", ".join(state).capitalize()] * bool(state)]
    lines += [
        f"{part.name.capitalize()} {part.hp - part.damage} of {part.hp}{(said := state_of(part)) and f': {said}'}"
        for part in body.parts
        if part.damage
    ]
    if board.round:
        lines.append(f"Moved {walker.moved} of {metres_a_round(walker.mov)} m")
    lines += [walker.watch.name.capitalize(), *[walker.note] * bool(walker.note)]
    if viewer is Viewer.GM:
        lines += [
            f"{dose.count} × POT {dose.potency} poison acts {_when(dose.due // RANKS_A_ROUND - board.clock)}"
            for dose in body.doses
            if dose.count
        ]
    return Look(lines=lines, down=walker.prone, health=max(0, body.hp - body.lost) / body.hp)


def _condition(walker: Walker) -> list[str]:
    words = condition(walker.victim.body)
    if walker.victim.body.health == Health.DEAD:
        return words
    if walker.tended:
        return [*(word for word in words if not word.startswith(("dies", "losing"))), "tended"]
    left = rounds_to_live(walker)
    return [f"dies {_when(left)} untreated" if word.startswith("dies") else word for word in words]


def _when(rounds: int) -> str:
    return f"in {rounds} round{'s' * (rounds != 1)}" if rounds > 0 else "this round"


def spikes_look(board: RqgBoard, spikes: Spikes, viewer: Viewer) -> Look:
    field = spikes.field
    lines = [f"{field.count} in each cell"]
    if field.poison and viewer is not Viewer.ONLOOKER:
        lines.append(f"POT {field.poison} {'paralysing ' * field.paralysing}poison, onset {field.onset}")
    if field.conceal and viewer is Viewer.GM:
        rolled = f"rolled {field.conceal_roll}: {'hidden' if is_hidden(field) else 'not hidden'}"
        lines.append(f"Conceal {field.conceal}%, {rolled if field.conceal_roll else 'not yet rolled'}")
    marks = zip(spikes.cells, spikes.marks, strict=True)
    return Look(lines=lines, marks={cell: "path" for cell, mark in marks if mark == CLEARED})
