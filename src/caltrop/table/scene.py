"""A scene as its YAML file has it. docs/scenes.md describes each key."""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from caltrop.grid.limits import MOST_DOORS, MOST_SIDE, MOST_WALLS

FORMAT = 1
MOST_TOKENS, MOST_HAZARDS, MOST_SIDES = 300, 1000, 12
MOST_HEIGHT, MOST_HAZARD_CELLS = 20, 30_000
PRINTABLE = r"^[^\x00-\x1f\x7f]*$"

GroundName = Literal["firm", "stone", "sand", "grass", "soft", "forest", "solid"]
WaterName = Literal["dry", "shallow", "fast", "waist", "deep", "flooded"]
Name = Annotated[str, Field(min_length=1, max_length=80, pattern=PRINTABLE)]
Hint = Annotated[str, Field(max_length=300)]
About = Annotated[str, Field(max_length=4000)]
Cells = Annotated[str, Field(max_length=100_000, description="Cells and blocks of them, such as `C4 E2:G5`.")]
Cell = Annotated[str, Field(max_length=10, description="One cell, such as `C4`.")]
Height = Annotated[int, Field(ge=-MOST_HEIGHT, le=MOST_HEIGHT)]
Point = Annotated[float, Field(ge=-MOST_SIDE, le=2 * MOST_SIDE)]
Segment = tuple[Point, Point, Point, Point]
Span = Annotated[float, Field(gt=0, le=4 * MOST_SIDE)]
Amount = Annotated[float, Field(ge=0, le=10**7)]
Given = Annotated[dict[str, str | bool | int | float | None], Field(max_length=100)]  # For `kit.options.parse`.
Sides = Annotated[list[Name], Field(min_length=1, max_length=MOST_SIDES)]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)


class Door(Part):
    at: Segment
    open: bool = False


class Backdrop(Part):
    """A picture under the grid, placed in cell widths. Players see all of it."""

    file: str = Field(pattern=r"^[^/\\:\x00-\x1f]{1,200}$", description="A picture in the scene's own folder.")
    left: Point = 0
    top: Point = 0
    width: Span | None = Field(default=None, description="The map's own, if left out.")
    height: Span | None = None


class SceneToken(Part):
    name: Name | None = None
    at: Cell
    side: Name | None = Field(default=None, description="The first side, if left out.")
    hidden: bool = False
    dice: Literal["rolled", "real"] = "rolled"
    choices: Literal["asked", "auto"] | None = Field(default=None, description="Asked only of the players' side.")
    rides: Name | None = None
    options: Given = {}


class SceneHazard(Part):
    kind: Name
    at: Cells
    side: Name | None = Field(default=None, description="Who laid it. That side knows of it.")
    known_to: list[Name] = Field(default=[], max_length=MOST_TOKENS, description="Sides or tokens.")
    shown: bool = False
    hint: Hint = ""
    hint_at: Cell | None = None
    options: Given = {}


class Budget(Part):
    """What the defenders have to build with. Each game names its own tools and materials."""

    people: int = Field(default=1, ge=0, le=10_000)
    hours: float = Field(default=1, ge=0, le=10_000)
    silver: Amount = 0
    tools: dict[Name, Annotated[int, Field(ge=0, le=10_000)]] = Field(default={}, max_length=50)
    materials: dict[Name, Amount] = Field(default={}, max_length=50)
    builders: Given = Field(default={}, description="Options of `caltrop build`, such as `power`.")


class Aim(Part):
    """What a forecast of the scene asks."""

    attackers: Name | None = None
    goal: Cells = ""
    build_in: Cells = Field(default="", description="Where the defenders may build. Anywhere, if left out.")
    rounds: int = Field(default=30, ge=1, le=1000, description="A run that has not ended stops here.")
    budget: Budget | None = None


class Scene(Part):
    """A map for one game, with its hazards and tokens."""

    format: int = Field(default=FORMAT, ge=1)
    game: Name
    name: Name
    about: About = Field(default="", description="For the GM only.")
    columns: int = Field(ge=1, le=MOST_SIDE)
    rows: int = Field(ge=1, le=MOST_SIDE)
    picture: Backdrop | None = None
    ground: dict[GroundName, Cells] = Field(default={}, description="Firm, if left out. Later lines paint over.")
    water: dict[WaterName, Cells] = {}
    height: dict[Height, Cells] = {}
    walls: list[Segment] = Field(default=[], max_length=MOST_WALLS, description="Each is [x1, y1, x2, y2].")
    doors: list[Door] = Field(default=[], max_length=MOST_DOORS)
    sides: Sides = Field(default=["players", "foes"], description="The first is the players'.")
    rulings: Given = {}
    hazards: list[SceneHazard] = Field(default=[], max_length=MOST_HAZARDS)
    tokens: list[SceneToken] = Field(default=[], max_length=MOST_TOKENS)
    forecast: Aim = Aim()
    creatures: dict[Name, dict[str, Any]] = Field(
        default={}, max_length=MOST_TOKENS, description="By a token's `who`. They come before the library's."
    )
    entries: dict[Name, Annotated[dict[Name, dict[str, Any]], Field(max_length=MOST_HAZARDS)]] = Field(
        default={}, description="From data files, by section and name. They come before your own."
    )

    @model_validator(mode="before")
    @classmethod
    def _not_newer(cls, given: Any) -> Any:
        """Before all else, since a newer file will have keys that look like mistakes."""
        number = str(given.get("format", "")) if isinstance(given, dict) else ""
        if re.fullmatch(r"[0-9]{1,9}", number) and int(number) > FORMAT:
            raise ValueError(f"this scene was saved by a newer Caltrop (format {number}). Upgrade Caltrop to open it.")
        return given


def schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **Scene.model_json_schema()}
