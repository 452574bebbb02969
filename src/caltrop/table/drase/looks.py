"""How Drase's pieces, surfaces and timers are shown."""

from caltrop.games.drase.rules.fougasses import Fougasse
from caltrop.games.drase.rules.harm import Effect
from caltrop.games.drase.rules.traps import NO_DIFFICULTY, Trap
from caltrop.games.drase.rules.weapons import Weapon, is_loaded
from caltrop.games.drase.rules.works import Cover, Work
from caltrop.games.drase.terms import counted, word
from caltrop.grid.cells import NOWHERE, within
from caltrop.grid.labels import label
from caltrop.table.contract import Area, Look, Viewer
from caltrop.table.drase.ground import in_area
from caltrop.table.drase.pieces import MARKS, OWN
from caltrop.table.drase.records import DraseBoard, Piece

COVER = {Cover.INSIDE: "3/4 cover inside it", Cover.BESIDE: "3/4 cover next to it"}


def damage_words(effect: Effect) -> str:
    dice = f"{effect.count}d{effect.sides}{f'{effect.flat:+}' * bool(effect.flat)}" if effect.count else effect.flat
    return f"{dice} {word(effect.kind) if effect.kind else 'damage'}"


def _trap(board: DraseBoard, piece: Piece, trap: Trap, viewer: Viewer) -> list[str]:
    lines = []
    if not (piece.works or piece.fougasses):
        spikes = ", with spikes" * (trap.spike_damage > 0 and (viewer is not Viewer.ONLOOKER or not trap.concealed))
        lines.append(f"Size {trap.size:g}{spikes}{', sprung' * (not trap.armed)}")
    if viewer is Viewer.GM and (trap.armed or not piece.obvious):
        house = trap.own_difficulty == NO_DIFFICULTY
        lines.append(f"Difficulty {f'{board.rulings.difficulty} (house)' if house else trap.own_difficulty}")
    return lines


def _work(work: Work) -> list[str]:
    return [
        *["On fire"] * work.alight,
        *[f"{work.hp} of {work.most_hp} HP"] * (work.most_hp > 0),
        *[f"{damage_words(work.effect)} a tile"] * work.harmful,
        *[f"Stops the mounted{', unless they jump it' * work.jumpable}"] * work.stops_mounted,
        *[f"Difficult terrain ({work.difficult})"] * (work.difficult > 1),
        *[f"Height {work.height:+}"] * bool(work.height),
        *[COVER.get(work.cover, "")] * bool(work.cover),
    ]


def _fougasse(piece: Piece, fougasse: Fougasse) -> list[str]:
    if fougasse.spent:
        return ["Spent" if fougasse.hp else "Broken", *[_timer(fougasse)] * (fougasse.rounds_left > 0)]
    where = f"to the {piece.facing.name.lower()}" if fougasse.in_front else "around it"
    return [f"{fougasse.hp} HP, AC {fougasse.ac}", f"{fougasse.wide} × {fougasse.long} {where}, on any magical hit"]


def _weapon(weapon: Weapon) -> list[str]:
    if weapon.mast_range:
        return [f"Spells to {weapon.mast_range} tiles, {counted(weapon.chains, 'chain')}"]
    shot = counted(weapon.pots, "pot") if weapon.pot_mortar else damage_words(weapon.effect)
    return [
        "Loaded" if is_loaded(weapon) else f"Loading: {weapon.loaded} of {weapon.loading}",
        f"{shot}, range {weapon.normal_range} / {weapon.long_range}",
    ]


def piece_look(board: DraseBoard, piece: Piece, viewer: Viewer) -> Look:
    lines = [
        *[piece.title] * piece.kind.startswith("own-"),
        *(line for work in piece.works for line in _work(work)),
        *(line for fougasse in piece.fougasses for line in _fougasse(piece, fougasse)),
        *(line for weapon in piece.weapons for line in _weapon(weapon)),
        *(line for trap in piece.traps for line in _trap(board, piece, trap, viewer)),
    ]
    for weapon in piece.weapons:
        return Look(lines=lines, badge=f"{weapon.loaded}/{weapon.loading}" * (weapon.loading > 0))
    for work in piece.works:
        hurt = work.hp < work.most_hp
        return Look(lines=lines, badge="fire" * work.alight, health=work.hp / work.most_hp if hurt else None)
    for fougasse in piece.fougasses:
        ahead = board.land.grid.steps[piece.cells[0] * board.land.grid.ways + piece.facing]
        points = fougasse.in_front and not fougasse.spent and ahead != NOWHERE
        return Look(lines=lines, down=fougasse.spent, facing=ahead if points else None)
    return Look(lines=lines, down=not piece.traps[0].armed)


def _timer(fougasse: Fougasse) -> str:
    return f"{fougasse.surface}: {counted(fougasse.rounds_left, 'round')} left"


def _surfaces(board: DraseBoard, viewer: Viewer) -> list[tuple[Piece, Fougasse]]:
    pieces = [piece for piece in board.hazards if piece.fougasses and not piece.gone]
    live = [p for p in pieces if p.fougasses[0].rounds_left and (p.shown or viewer is Viewer.GM)]
    return [(piece, piece.fougasses[0]) for piece in sorted(live, key=lambda piece: (piece.cells, piece.kind))]


def areas(board: DraseBoard, viewer: Viewer) -> list[Area]:
    grid = board.land.grid
    return [
        Area(
            _timer(fougasse),
            [
                cell
                for cell in within(grid, piece.cells[0], max(fougasse.wide, fougasse.long))
                if not grid.solid[cell] and in_area(board, piece, cell)
            ],
            MARKS.get(piece.kind.removesuffix("-fougasse"), ("", OWN))[1],
        )
        for piece, fougasse in _surfaces(board, viewer)
    ]


def banner(board: DraseBoard, viewer: Viewer) -> list[str]:
    columns = board.land.grid.columns
    return [f"{label(columns, piece.cells[0])}, {_timer(fougasse)}" for piece, fougasse in _surfaces(board, viewer)]
