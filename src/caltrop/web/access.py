"""Who may open what. The keys are new each time the app starts."""

import secrets
from dataclasses import dataclass, field

from starlette.requests import HTTPConnection


def _key() -> str:
    return secrets.token_urlsafe(16)


def same_key(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), key.encode())


@dataclass(frozen=True)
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


def access_of(request: HTTPConnection) -> Access:
    access: Access = request.app.state.access
    return access
