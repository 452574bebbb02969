"""The board as a `Battle`, in which a fighter's `who` is its token's number."""

from caltrop.dice import Dice
from caltrop.games.harn.attacks import range_band
from caltrop.games.harn.modifiers import as_people
from caltrop.games.harn.records import Fighter
from caltrop.grid.cells import distance
from caltrop.grid.sight import sees
from caltrop.table.board import NOBODY, PLAYERS
from caltrop.table.fight.battle import Battle, Contact, Side
from caltrop.table.fight.commands import Command, arm_in_use
from caltrop.table.fight.perform import perform
from caltrop.table.harn.records import FEET_A_HEX, HarnBoard, Unit, creature_of, enemies, in_play, is_swarm
from caltrop.table.harn.spread import around


def feet_between(board: HarnBoard, unit: Unit, other: Unit) -> int | None:
    """Between their nearest hexes that are in sight of each other, if any are."""
    grid = board.land.grid
    pairs = sorted((distance(grid, own, theirs), own, theirs) for own in unit.hexes for theirs in other.hexes)
    return next((FEET_A_HEX * hexes for hexes, own, theirs in pairs if sees(grid, own, theirs)), None)


class MapContact(Contact):
    def __init__(self, board: HarnBoard) -> None:
        self.board = board
        self.picked = NOBODY  # Whom a swarm's last member goes for, as an ordinary creature may choose (HS9).

    def _foes(self, who: int) -> list[Unit]:
        unit = self.board.tokens[who]
        return sorted(enemies(self.board, unit), key=lambda foe: foe.number != self.picked) if in_play(unit) else []

    def touching(self, battle: Battle, who: int) -> list[int]:
        zone = around(self.board.land.grid, self.board.tokens[who].hexes)
        return [foe.number for foe in self._foes(who) if not zone.isdisjoint(foe.hexes)]

    def in_sight(self, battle: Battle, who: int) -> list[int]:
        """And in range."""
        unit, arm = self.board.tokens[who], arm_in_use(battle, who)
        ranges = {foe.number: feet_between(self.board, unit, foe) for foe in self._foes(who)}
        return [foe for foe, feet in ranges.items() if feet is not None and range_band(arm, feet) >= 0]

    def feet(self, battle: Battle, who: int, target: int) -> int:
        return feet_between(self.board, self.board.tokens[who], self.board.tokens[target]) or 0

    def others_on(self, battle: Battle, person: int, attacker: int) -> int:
        """HS5 for a swarm. HB7 for a person, who counts only if engaged with nobody else."""
        people = 0
        for foe in self.touching(battle, person):
            if foe != attacker and not battle.is_swarm(foe):
                people += self.touching(battle, foe) == [person]
            elif foe != attacker and (members := self.members_on(battle, foe, person)):
                people += as_people(battle.fighters[foe], members)
        return people


def party_of(board: HarnBoard) -> list[Unit]:
    """The players' people or, if they have none, those of the first side that has any."""
    people = [unit for unit in board.tokens if in_play(unit) and not is_swarm(unit)]
    side = min((unit.side for unit in people), default=PLAYERS)
    return [unit for unit in people if unit.side == side]


class MapBattle(Battle):
    contact: MapContact

    def side(self, side: Side) -> list[Fighter]:
        """Anyone in view who is not of the party counts with the swarms, for the order of turns and the fight's end."""
        board = self.contact.board
        party = party_of(board)
        units = party if side == "party" else [unit for unit in board.tokens if in_play(unit) and unit not in party]
        return [self.fighters[unit.number] for unit in units]


def battle_of(board: HarnBoard) -> MapBattle:
    """It shares the board's fighters and seats. Its clock is a copy, so a turn stays put while a roll is awaited."""
    return MapBattle(
        rulings=board.rulings,
        contact=MapContact(board),
        creatures=[creature_of(unit) for unit in board.tokens],
        seats=[unit.seat for unit in board.tokens],
        fighters=[unit.fighter for unit in board.tokens],
        clock=board.clock.model_copy(deep=True),
    )


def call_by_name(board: HarnBoard) -> None:
    """The rules word their traces with a fighter's name, and the GM renames tokens."""
    for unit in board.tokens:
        unit.fighter.name = unit.seat.name = unit.name


def carry_out(dice: Dice, battle: MapBattle, command: Command) -> str:
    board = battle.contact.board
    call_by_name(board)
    said = perform(dice, battle, command)
    if board.round:
        board.clock = battle.clock
    return " ".join(f"{line}." for line in said)
