"""The rulings that the GM has chosen to keep. The terminal and the browser share them."""

import threading
from collections.abc import Mapping
from pathlib import Path

from caltrop.errors import BadInput
from caltrop.home import home
from caltrop.kit import stored
from caltrop.kit.situation import Game

_lock = threading.Lock()


def _path(game: Game) -> Path:
    return home() / "rulings" / f"{game.name}.json"


def kept(game: Game) -> dict[str, str]:
    """Every ruling of the game, as the GM has it."""
    path = _path(game)
    chosen = stored.read(path, "rulings") if path.exists() else {}
    try:
        return game.ledger.in_force(chosen)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


def keep(game: Game, choices: Mapping[str, object]) -> None:
    with _lock:
        stored.write(_path(game), "rulings", game.ledger.changed(game.ledger.in_force(kept(game), choices)))


def forget(game: Game) -> None:
    _path(game).unlink(missing_ok=True)
