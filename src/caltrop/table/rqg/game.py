"""RuneQuest as the table sees it."""

from caltrop.games.rqg.rulings import ruled
from caltrop.table.contract import TableGame
from caltrop.table.rqg.actions import ACTIONS
from caltrop.table.rqg.by_hand import EDITS
from caltrop.table.rqg.dragging import MoveOptions, move, preview
from caltrop.table.rqg.pieces import HAZARDS, TokenOptions, make_walker, spikes_look, walker_look
from caltrop.table.rqg.records import RqgBoard, Spikes, Walker


def _placed(board: RqgBoard, walker: Walker) -> None:
    walker.stopped = True


TABLE = TableGame[RqgBoard, Walker, Spikes](
    name="rqg",
    hexes=True,
    scale="1 m hexes",
    board=RqgBoard,
    rulings=ruled,
    token_options=TokenOptions,
    make_token=make_walker,
    hazards=HAZARDS,
    actions=(*ACTIONS, *EDITS),
    move_options=MoveOptions,
    move=move,
    preview=preview,
    private=("RB6", "RB7"),
    token_look=walker_look,
    hazard_look=spikes_look,
    placed=_placed,
)
