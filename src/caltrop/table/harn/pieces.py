"""HârnMaster's tokens: their options, and how they and the order of turns look."""

from typing import Literal

from caltrop.games.harn import modifiers, muster, wording
from caltrop.games.harn.creature import LIBRARY, MOST_MEMBERS, SizeName, TemperName
from caltrop.games.harn.options import DefenceName, creature_called, resized
from caltrop.games.harn.records import Defence, Morale, Temper
from caltrop.grid.labels import read_cells
from caltrop.kit.options import Options, option
from caltrop.table.contract import Look, Viewer
from caltrop.table.fight.battle import Battle
from caltrop.table.fight.by_hand import wounded_of
from caltrop.table.fight.commands import arm_in_use, arm_name
from caltrop.table.fight.turns import ending, next_step, still_to_act
from caltrop.table.fight.view import presses, swarm_modifiers
from caltrop.table.harn.contact import battle_of
from caltrop.table.harn.dragging import hexes_left
from caltrop.table.harn.records import HarnBoard, Unit, creature_of, is_swarm

MOST_NAMED = 8  # In the order of turns.
DOING = {"attack": "attacks", "recover": "recovers", "pass": "has no attack", "morale": "tests morale"}


class TokenOptions(Options):
    who: str = option("adventurer", "Who", "A person or a swarm, by name.", names=LIBRARY.names)
    count: int | None = option(None, "How many", "Blank is its usual number. Two or more are a swarm.", 1, MOST_MEMBERS)
    defense: DefenceName = option("best", "Usual defence", "Best is the likelier of dodge and block.", group="More")
    size: SizeName | None = option(None, "Size", "Each member's. Blank is its own.", group="More")
    temper: TemperName | None = option(None, "Temper", "It tests morale at one loss, at half, or never.", group="More")
    fights_as: Literal["person", "swarm"] | None = option(None, "Fights as", "For a creature alone.", group="More")
    missile: str = option("", "Missile ready", "Such as shortbow. It starts out shooting.", group="More")
    hexes: str = option("", "Hexes", "Its shape, such as C4 D5. Blank packs it round its own hex.", group="More")


def make_unit(board: HarnBoard, options: TokenOptions) -> Unit:
    creature = resized(creature_called(options.who, "who"), options.size)
    count, battle, grid = options.count or creature.count, Battle(board.rulings), board.land.grid
    battle.add(creature, "swarm" if count > 1 or options.fights_as == "swarm" else "party", count)
    [fighter], [seat] = battle.fighters, battle.seats
    fighter.habit, fighter.temper = (
        Defence[options.defense.upper()],
        Temper[(options.temper or creature.temper).upper()],
    )
    seat.missile = muster.arm_called(fighter, options.missile, missile=True) if options.missile else None
    hexes = read_cells(grid.columns, grid.rows, options.hexes)
    return Unit(creature.model_dump_json(), fighter, seat, hexes, name=creature.name)


def _sentence(parts: list[str]) -> list[str]:
    said = ", ".join(parts)
    return [said[0].upper() + said[1:]] if said else []


def unit_look(board: HarnBoard, unit: Unit, viewer: Viewer) -> Look:
    one, swarm, plain = unit.fighter, is_swarm(unit), viewer is Viewer.ONLOOKER
    lines = [f"{one.standing:,} of {one.count:,} standing"] if swarm else []
    if one.count == 1 or one.standing == 1:
        seen = ["down"] * (not one.standing) + ["prone"] * bool(one.standing and one.prone)
        lines += _sentence(seen if plain else wording.condition(one))
    if one.standing and one.morale != Morale.NORMAL and (one.morale == Morale.BROKEN or not plain):
        lines += _sentence([wording.MORALE[one.morale]])
    lines += ["Cut off, and so a swarm of its own (HS1, house)"] * unit.cut_off
    if not plain:
        lines += _status(board, unit)
    return Look(
        lines=lines,
        badge=f"{one.standing}" if swarm else f"-{5 * one.levels}" * bool(one.levels and one.standing and not plain),
        down=not one.standing or one.prone,
        health=one.standing / one.count if swarm else None,
        cells=unit.hexes,
    )


def _status(board: HarnBoard, unit: Unit) -> list[str]:
    battle, one, who = battle_of(board), unit.fighter, unit.number
    lines = [*unit.seat.wounds, *[f"Fatigue {one.fatigue}"] * bool(one.fatigue)]
    if not one.standing:
        return lines
    if is_swarm(unit):
        if codes := wounded_of(one):
            lines.append(f"Wounded: {', '.join(codes)}")
        lines += [
            f"{members} on {board.tokens[foe].name}"
            for foe in battle.contact.touching(battle, who)
            if (members := battle.contact.members_on(battle, who, foe))
        ]
        lines += [f"{what}: {size:+} ({rule})" for what, size, rule in swarm_modifiers(battle, who) if size]
    else:
        pressing = [press for press in presses(battle, who) if battle.is_swarm(press.swarm)]
        lines += [f"{board.tokens[p.swarm].name}: {p.members} on them, at {p.bonus:+} (HS3)" for p in pressing]
        if outnumbered := modifiers.outnumbering(battle.contact.others_on(battle, who, who)):
            lines.append(f"Outnumbered: {outnumbered:+} to defend (HS5)")
    move = f"{hexes_left(unit)} of " * bool(board.round) + str(creature_of(unit).move)
    lines.append(f"{arm_name(one, arm_in_use(battle, who)).capitalize()} ready")
    return [*lines, f"Initiative {modifiers.initiative(one)}, Move {move}"]


def banner(board: HarnBoard, viewer: Viewer) -> list[str]:
    if not board.round:
        return []
    battle, names = battle_of(board), [unit.name for unit in board.tokens]
    if (step := next_step(battle)).kind == "over":
        return [ending(battle)]
    who, target = step.bout.actor, step.bout.target
    now = f"{'Tactical advantage' if step.advantage else 'Now'}: {names[who]}"
    if viewer is Viewer.GM:
        now += f" {DOING[step.kind]}" + (f" {names[target]}" if step.kind == "attack" and target is not None else "")
    later = [names[other] for other in still_to_act(battle) if other != who]
    return [now, *[f"Then {', '.join(later[:MOST_NAMED])}{' and more' * (len(later) > MOST_NAMED)}"] * bool(later)]


def weapon_names() -> list[str]:
    return sorted({weapon.name.lower() for one in LIBRARY.bundled().values() for weapon in muster.weapons_of(one)})
