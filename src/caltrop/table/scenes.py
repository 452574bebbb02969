"""Scenes by name or by file: the user's own, the bundled ones, and new ones from a blank grid or a map."""

import io
import math
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from pydantic import ValidationError

from caltrop import games, names
from caltrop.errors import BadInput
from caltrop.files import text, typed_yaml
from caltrop.formats import pictures
from caltrop.formats.pictures import Picture
from caltrop.formats.uvtt import BattleMap
from caltrop.grid.cells import ROW_PITCH
from caltrop.grid.limits import MOST_SIDE, check_walls
from caltrop.home import home, write_whole
from caltrop.kit.library import MOST_FILE_NAME
from caltrop.table.registry import table_game
from caltrop.table.scene import FORMAT, Backdrop, Door, Scene
from caltrop.table.staging import stage_of

BUNDLED = Path(__file__).with_name("bundled")
SUFFIXES = (".yaml", ".yml", ".zip")
MOST_BYTES = pictures.MOST_BYTES + text.MOST_TEXT
ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks the others with no limit on their size.


@dataclass(frozen=True)
class SceneFile:
    scene: Scene
    picture: Picture | None = None


@dataclass(frozen=True)
class Listed:
    name: str  # For `find`.
    own: bool
    scene: Scene | None  # None if it cannot be read, and then `fault` says why.
    fault: str = ""


def folder() -> Path:
    return home() / "scenes"


def _in(directory: Path) -> dict[str, Path]:
    return {names.slug(unquote(path.stem)): path for path in sorted(directory.glob("*.yaml"))}


def listed() -> list[Listed]:
    """The user's own first. One of those hides a bundled scene of the same name."""
    own, found = _in(folder()), []
    for name, path in {**own, **_in(BUNDLED), **own}.items():
        try:
            found.append(Listed(name, name in own, typed_yaml.load(text.read_text(path), str(path), Scene)))
        except BadInput as error:
            found.append(Listed(name, name in own, None, str(error)))
    return found


def find(name: str) -> SceneFile:
    """Never reads a path that the name gives, so a page may call it."""
    return load(names.find(name, {**_in(BUNDLED), **_in(folder())}, "scene"))


def named_or_file(name: str) -> SceneFile:
    """For the command line."""
    return load(Path(name).expanduser()) if name.lower().endswith(SUFFIXES) or "/" in name else find(name)


def load(path: Path) -> SceneFile:
    content = text.read_bytes(path, MOST_BYTES)
    return read(content, str(path), lambda name: text.read_bytes(path.parent / name, pictures.MOST_BYTES))


def read(content: bytes, source: str, beside: Callable[[str], bytes] | None = None) -> SceneFile:
    """A YAML file, or a zip of one with its picture, checked in full. `beside` reads the picture of a YAML file."""
    text.check_size(len(content), MOST_BYTES, source)
    if content.startswith(b"PK\x03\x04"):
        return _unzip(content, source)
    return _read_yaml(content, source, beside)


def _read_yaml(content: bytes, source: str, beside: Callable[[str], bytes] | None) -> SceneFile:
    scene, lines = typed_yaml.load_with_lines(text.decode(content, source), source, Scene)
    stage_of(scene, lines=lines)
    if not scene.picture:
        return SceneFile(scene)
    try:
        if not beside:
            raise BadInput(f"the picture {names.quoted(scene.picture.file)} is missing. Zip the two files together.")
        return SceneFile(scene, pictures.check(beside(scene.picture.file), scene.picture.file))
    except BadInput as error:
        raise lines.fault(("picture", "file"), str(error)) from None


def _unzip(content: bytes, source: str) -> SceneFile:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = {name.rpartition("/")[2]: name for name in archive.namelist()}

            def member(name: str) -> bytes:
                if name not in members:
                    raise BadInput(f"{source} does not hold {names.quoted(name)}. Zip it with the scene.")
                if archive.getinfo(members[name]).compress_type not in ZIP_METHODS:
                    raise BadInput(f"{source} is packed in an unusual way. Zip it again with the usual one, Deflate.")
                with archive.open(members[name]) as file:
                    return file.read(MOST_BYTES + 1)

            found = [name for name in members if name.lower().endswith(SUFFIXES[:2]) and not name.startswith(".")]
            if len(found) != 1:
                raise BadInput(f"{source} holds {len(found)} YAML files. Zip one scene, with its picture.")
            return _read_yaml(member(found[0]), f"{source}: {names.quoted(found[0])}", member)
    except BadInput:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError):
        raise BadInput(f"{source} is a damaged or locked zip file. Export the scene again.") from None


def _stem(name: str) -> str:
    stem = quote(names.slug(name), safe="").replace(".", "%2E")
    if not 0 < len(stem) < MOST_FILE_NAME:
        raise BadInput(f"{names.quoted(name)} cannot name a scene. Give a short name with a letter in it.", "name")
    return stem


def to_yaml(file: SceneFile) -> str:
    data = file.scene.model_dump(mode="json", exclude_defaults=True)
    if file.picture:
        data["picture"]["file"] = file.picture.file_name
    return typed_yaml.dump({"format": FORMAT, **data})


def _whole(scene: Scene) -> Scene:
    """Whoever opens it will not have the user's own creatures and data files."""
    library = games.game(scene.game).library
    named = {names.slug(str(token.options.get("who") or "")) for token in scene.tokens}
    wanted = (named & library.own().keys()) - set(map(names.slug, scene.creatures))
    more = {name: library.find(name).model_dump(mode="json", exclude_defaults=True) for name in sorted(wanted)}
    entries = stage_of(scene).entries()
    return scene.model_copy(update={"creatures": {**scene.creatures, **more}, "entries": entries})


def _following_files(scene: Scene) -> Scene:
    """Without the entries that the user's own files have just so, so that a change to those reaches it."""
    own = table_game(scene.game).own_entries() if scene.entries else {}
    others = {
        section: {name: entry for name, entry in named.items() if entry != own.get(section, {}).get(name)}
        for section, named in scene.entries.items()
    }
    return scene.model_copy(update={"entries": {section: named for section, named in others.items() if named}})


def export(file: SceneFile) -> tuple[str, bytes]:
    """A file name and its content: YAML, or a zip if there is a picture."""
    stem, file = _stem(file.scene.name), SceneFile(_whole(file.scene), file.picture)
    if not file.picture:
        return f"{stem}.yaml", to_yaml(file).encode()
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(f"{stem}.yaml", to_yaml(file))
        archive.writestr(file.picture.file_name, file.picture.data)
    return f"{stem}.zip", content.getvalue()


def save(file: SceneFile, replace: bool = False) -> str:
    """Keeps it among the user's own, and gives its name for `find`."""
    name = names.slug(file.scene.name)
    path = _in(folder()).get(name, folder() / f"{_stem(file.scene.name)}.yaml")
    if path.exists() and not replace:
        raise BadInput(f"You already have a scene called {names.quoted(file.scene.name)}. Replace it, or rename this.")
    try:
        if file.picture:
            write_whole(folder() / file.picture.file_name, file.picture.data)
        write_whole(path, to_yaml(SceneFile(_following_files(file.scene), file.picture)).encode())
    except OSError as error:
        raise BadInput(f"{path} could not be saved: {error.strerror}. Nothing was changed.") from None
    return name


def delete(name: str) -> None:
    names.find(name, _in(folder()), "scene of your own").unlink()


def blank(game: str, name: str, columns: int, rows: int = 0, picture: Picture | None = None) -> SceneFile:
    """A picture spans the columns and keeps its shape. With one, `rows` may be left out."""
    backdrop = None
    if picture and 1 <= columns <= MOST_SIDE:
        height = columns * picture.height / picture.width
        rows = rows or _rows_for(game, height)
        backdrop = Backdrop(file=picture.file_name, width=columns, height=min(height, 4 * MOST_SIDE))
    return SceneFile(_scene(game, name, columns, rows, picture=backdrop), picture)


def from_map(game: str, name: str, found: BattleMap) -> SceneFile:
    """A Universal VTT map, at one cell across for each of its squares."""
    check_walls(found.walls, found.doors)
    width, height = found.extent
    rows = _rows_for(game, found.rows)
    if found.rows <= MOST_SIDE < rows:
        tallest = math.floor(MOST_SIDE * ROW_PITCH)
        raise BadInput(f"On hexes that map needs {rows} rows, of {MOST_SIDE}. Crop it to {tallest} squares high.")
    _scene(game, name, found.columns, rows)
    scene = _scene(
        game,
        name,
        found.columns,
        rows,
        picture=found.picture and Backdrop(file=found.picture.file_name, width=width, height=height),
        walls=[tuple(wall) for wall in found.walls],
        doors=[Door(at=door[:4], open=not door.closed) for door in found.doors],
    )
    return SceneFile(scene, found.picture)


def _rows_for(game: str, height: float) -> int:
    return max(1, math.floor(height / ROW_PITCH) if table_game(game).hexes else math.ceil(round(height, 6)))


def _scene(game: str, name: str, columns: int, rows: int, **more: object) -> Scene:
    if not (1 <= columns <= MOST_SIDE and 1 <= rows <= MOST_SIDE):
        raise BadInput(f"A scene cannot be {columns} × {rows} cells. Give 1 to {MOST_SIDE} a side.", "columns")
    try:
        given = {"game": table_game(game).name, "name": name.strip(), "columns": columns, "rows": rows}
        return Scene.model_validate({**given, **more})
    except ValidationError:
        raise BadInput(f"{names.quoted(name)} cannot name a scene. Give 1 to 80 characters.", "name") from None
