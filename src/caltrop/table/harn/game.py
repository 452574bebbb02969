"""HârnMaster as the table sees it."""

from caltrop.table.board import Hazard
from caltrop.table.contract import TableGame
from caltrop.table.harn.actions import ACTIONS
from caltrop.table.harn.by_hand import EDITS
from caltrop.table.harn.dragging import MoveOptions, move, preview
from caltrop.table.harn.pieces import TokenOptions, banner, make_unit, unit_look
from caltrop.table.harn.records import HarnBoard, Unit
from caltrop.table.harn.upkeep import placed, tidy

TABLE = TableGame[HarnBoard, Unit, Hazard](
    name="harn",
    hexes=True,
    scale="5-foot hexes",
    board=HarnBoard,
    rulings=dict,
    token_options=TokenOptions,
    make_token=make_unit,
    actions=(*ACTIONS, *EDITS),
    move_options=MoveOptions,
    move=move,
    preview=preview,
    token_look=unit_look,
    banner=banner,
    placed=placed,
    tidy=tidy,
)
