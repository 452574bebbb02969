"""Who may open what. The GM's key is new at each start. The players' is kept, so that it outlasts a crash."""

import contextlib
import re
import secrets
from dataclasses import dataclass, field

from starlette.requests import HTTPConnection

from caltrop.errors import BadInput
from caltrop.home import home, write_whole

KEY_FILE = "players-key"  # `write_whole` makes it readable by the user alone.


def _key() -> str:
    return secrets.token_urlsafe(16)


def kept_players_key() -> str:
    """A new one if there is none. A disk that cannot keep it does not stop the game."""
    with contextlib.suppress(OSError):
        if found := re.fullmatch(rb"[\w-]{22}", (home() / KEY_FILE).read_bytes().strip()):
            return found[0].decode()
    key = _key()
    with contextlib.suppress(OSError):
        write_whole(home() / KEY_FILE, key.encode())
    return key


def same_key(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), key.encode())


@dataclass
class Access:
    origin: str = "http://127.0.0.1"  # Where the players' screens find the app.
    shared: bool = False
    gm_key: str = field(default_factory=_key, repr=False)
    players_key: str = field(default_factory=_key, repr=False)

    @property
    def gm_path(self) -> str:
        return f"/gm/{self.gm_key}" if self.shared else "/"

    @property
    def players_path(self) -> str:
        return f"/play/{self.players_key}/"

    @property
    def players_url(self) -> str:
        return self.origin + self.players_path

    def renew_players_key(self) -> None:
        key = _key()
        try:
            write_whole(home() / KEY_FILE, key.encode())
        except OSError as error:
            raise BadInput(f"A new link could not be saved: {error.strerror}. The old one still works.") from None
        self.players_key = key


def access_of(request: HTTPConnection) -> Access:
    access: Access = request.app.state.access
    return access
