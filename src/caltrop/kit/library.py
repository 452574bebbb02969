"""One game's creatures by name: the user's own first, then the bundled ones."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Generic, TypeVar
from urllib.parse import quote, unquote

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from caltrop.errors import BadInput
from caltrop.home import home
from caltrop.kit import stored
from caltrop.names import find, quoted, slug

MOST_FILE_NAME = 240


class Named(BaseModel):
    """The base of each game's creature as it is stored. The games share nothing else about creatures."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)
    name: str = Field(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f\x7f]*$")


Creature = TypeVar("Creature", bound=Named)


class Library(Generic[Creature]):
    def __init__(self, game: str, model: type[Creature], bundled: Callable[[], Mapping[str, Creature]]) -> None:
        self.game, self.model, self.bundled = game, model, bundled
        self._lent: dict[str, Creature] = {}
        self._brought = ContextVar[Mapping[str, Creature]](game)

    def _folder(self) -> Path:
        return home() / "library" / self.game

    def path(self, name: str) -> Path:
        return self._folder() / f"{quote(slug(name), safe='').replace('.', '%2E')}.json"

    def own(self) -> dict[str, Path]:
        return {slug(unquote(path.stem)): path for path in sorted(self._folder().glob("*.json"))}

    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.own(), *self.bundled()]))

    def find(self, name: str) -> Creature:
        if name in self._lent:
            return self._lent[name]
        if slug(name) in (brought := self._brought.get({})):
            return brought[slug(name)]
        own = self.own()
        key = find(name, {key: key for key in [*self.bundled(), *own]}, f"{self.game} creature")
        if key not in own:
            return self.bundled()[key]
        return self.load(own[key])

    def load(self, path: Path) -> Creature:
        try:
            return self.model.model_validate(stored.read(path, "creature"))
        except ValidationError as error:
            fault = error.errors()[0]
            raise BadInput(
                f"{path}: {'.'.join(map(str, fault['loc']))}: {fault['msg']}. Mend it or delete it."
            ) from None

    def lend(self, name: str, creature: Creature) -> None:
        """Makes a creature findable until this process ends, as when `--who` names a file."""
        self._lent[name] = creature

    @contextmanager
    def bringing(self, creatures: Mapping[str, Creature]) -> Iterator[None]:
        """Puts a scene's own creatures first, for this thread alone."""
        before = self._brought.set({slug(name): creature for name, creature in creatures.items()})
        try:
            yield
        finally:
            self._brought.reset(before)

    def save(self, creature: Creature, replace: bool = False) -> None:
        path = self.path(creature.name)
        if not slug(creature.name) or len(path.name) > MOST_FILE_NAME:
            raise BadInput(f"{quoted(creature.name)} cannot name a creature. Give a short name with a letter in it.")
        if path.exists() and not replace:
            raise BadInput(f"Your library already has {quoted(creature.name)}. Replace it, or choose another name.")
        stored.write(path, "creature", creature.model_dump(mode="json"))

    def delete(self, name: str) -> None:
        find(name, self.own(), "creature of your own").unlink()
