"""Drase as the table sees it."""

from caltrop.games.drase.rulings import ruled
from caltrop.table.contract import TableGame
from caltrop.table.drase.by_hand import EDITS
from caltrop.table.drase.casting import CASTING
from caltrop.table.drase.dragging import MoveOptions, move, preview
from caltrop.table.drase.field_work import FIELD_WORK
from caltrop.table.drase.fighters import TokenOptions, fighter_look, make_fighter, placed
from caltrop.table.drase.looks import areas, banner, piece_look
from caltrop.table.drase.pieces import HAZARDS, hazards_with
from caltrop.table.drase.records import DraseBoard, Fighter, Piece
from caltrop.table.drase.shelves import own_entries
from caltrop.table.drase.shooting import SHOOTING
from caltrop.table.drase.turns import TURNS

TABLE = TableGame[DraseBoard, Fighter, Piece](
    name="drase",
    hexes=False,
    scale="2 m tiles",
    board=DraseBoard,
    rulings=ruled,
    token_options=TokenOptions,
    make_token=make_fighter,
    hazards=HAZARDS,
    own_entries=own_entries,
    hazards_with=hazards_with,
    actions=(*TURNS, *SHOOTING, *CASTING, *FIELD_WORK, *EDITS),
    move_options=MoveOptions,
    move=move,
    preview=preview,
    token_look=fighter_look,
    hazard_look=piece_look,
    areas=areas,
    banner=banner,
    placed=placed,
)
