"""A game on a map, in play. This is all that a page needs.

    table = Table.start(scenes.find("trollkin-cave"))       # Or Table(id), for a saved game.
    table.do(table.revision, {"do": "move", "token": 0, "waypoints": [64]})
    table.gm_view(), table.player_view()

Each change takes the revision that the page last saw, raises `Stale` if the game has moved on and BadInput if it is
refused, and is on disk when it returns. Keep one `Table` for each open game: any thread may use it.
"""

import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict
from typing import Any

from caltrop import games
from caltrop.dice import answers as typed
from caltrop.dice import trace as traces
from caltrop.dice.stream import fresh_seed
from caltrop.errors import BadInput
from caltrop.formats import pictures
from caltrop.kit.kept_rulings import kept
from caltrop.table import journal_file, log
from caltrop.table.commands import Command, Move, SetPicture, read_command
from caltrop.table.drawing import ask_view
from caltrop.table.gm_view import GmEntry, GmView, gm_entry, gm_view
from caltrop.table.journal import Journal, Pending, Position, Stale, picture_name
from caltrop.table.player_view import PlayerView, player_view
from caltrop.table.playing import Attempt, Outcome, attempt, planned
from caltrop.table.scenes import SceneFile
from caltrop.table.stage import Stage
from caltrop.table.staging import scene_of, stage_of
from caltrop.table.table_dice import Context

LOG_ENTRIES = 40


class Table:
    def __init__(self, id: str) -> None:
        self.id, self.journal, self._lock = id, Journal(id), threading.RLock()
        self._load(self.journal.now())

    @classmethod
    def start(cls, file: SceneFile, title: str = "", seed: int | None = None) -> "Table":
        """A new saved game, under the rulings that the GM has kept and then the scene's own."""
        stage = stage_of(file.scene, kept(games.game(file.scene.game)))
        return cls.of_stage(stage, title, seed, file.picture)

    @classmethod
    def of_stage(
        cls, stage: Stage, title: str = "", seed: int | None = None, picture: pictures.Picture | None = None
    ) -> "Table":
        stage = stage.copy()
        backdrop = stage.layout.picture if picture else None
        stage.relay(picture=picture and backdrop and backdrop.model_copy(update={"file": picture_name(picture.data)}))
        opening = log.Happened(headline=f"{stage.setting.name} begins.", players_hear="", lines=[], house=[])
        journal = Journal.create(title or stage.setting.name, "scene", stage.game.name, stage.json(), [opening], seed)
        if picture:
            journal.add_picture(picture.data, picture.media_type)
        return cls(journal.id)

    @property
    def revision(self) -> int:
        with self._current():
            return self._at.revision

    @property
    def stage(self) -> Stage:
        """The present state, without any command that is waiting. Take a `copy()` to change it or forecast from it."""
        with self._current():
            return self._stage

    def gm_view(self) -> GmView:
        with self._current():
            return gm_view(self.id, self._at, self._stage, self._paused, self.log(LOG_ENTRIES))

    def player_view(self) -> PlayerView:
        with self._current():
            return player_view(self._stage, self._players_paused, self._players_paused is self._paused)

    def preview(self, move: Move | Mapping[str, Any]) -> dict[str, Any]:
        """For the GM alone: a move's `path` (the cells after the token's own) and the fields of `contract.Preview`."""
        stage, command = self.stage, read_command(move if isinstance(move, Move) else {**move, "do": "move"})
        assert isinstance(command, Move)
        token, path, options = planned(stage, command)
        return {"path": path, **asdict(stage.game.preview(stage.board, token, path, options))}

    def do(self, revision: int, command: Command | Mapping[str, Any], by_hand: bool = False) -> None:
        """Afterwards the GM's view may have an `ask`. `by_hand` asks the GM for every die, secret ones too."""
        with self._current(revision):
            if self._paused:
                raise BadInput("The table is waiting for a roll or a decision. Answer it, or undo to call it off.")
            command = read_command(command)
            if isinstance(command, SetPicture) and command.picture:
                self.journal.picture(command.picture.file)
            self._try(self._at, self._stage, Attempt(command=command, by_hand=by_hand))

    def answer(self, revision: int, reply: str, rest: bool = False) -> None:
        """Faces, a total or an option. Blank leaves this one to Caltrop, and `rest` all that follow it as well."""
        with self._current(revision):
            if not (self._paused and (question := self._paused.question)):
                raise BadInput("Nothing is waiting for an answer.")
            trying = _attempt_in(self._at)
            changes = {
                "given": {**trying.given, question.key: typed.reply(reply, question.request)},
                "asking": not rest,
                "players_saw": trying.given if question.for_players else trying.players_saw,
            }
            self._try(self._at, self._stage, trying.model_copy(update=changes))

    def answer_as_player(self, ask: str, reply: str) -> None:
        """`ask` is the `id` on the player screen. This is all that players can change."""
        with self._current():
            question = self._paused and self._paused.question
            if not (question and question.for_players and ask_view(self._stage, question)["id"] == ask):
                raise BadInput("That has been answered already.")
            self.answer(self._at.revision, reply)

    def overrule(self, revision: int, key: str, reply: str) -> None:
        """Sets a roll or decision of the last or the waiting command, and plays it again. Other dice fall the same."""
        with self._current(revision):
            at, stage, trying = self._again()
            happened = self._paused.happened if self._paused else self._at.last.lines[0]
            line = next((line for line in happened["lines"] if key and line["key"] == key), None)
            if line is None:
                raise BadInput("Only a roll or decision of the last command can be set. Undo back to it first.")
            given = {**trying.given, key: typed.reply(reply, _request_of(line))}
            changes = {"given": given, "overruled": (*trying.overruled, key), "players_saw": None}
            self._try(at, stage, trying.model_copy(update=changes))

    def reroll(self, revision: int) -> None:
        """Plays the last or the waiting command again, with new dice."""
        with self._current(revision):
            at, stage, old = self._again()
            self._try(at, stage, Attempt(command=old.command, by_hand=old.by_hand, salt=1 + fresh_seed()))

    def undo(self, revision: int) -> None:
        """Calls off the waiting command if there is one, and else takes back the last."""
        with self._current(revision):
            self._load(self.journal.undo(revision))

    def redo(self, revision: int) -> None:
        with self._current(revision):
            self._load(self.journal.redo(revision))

    def adopt(self, stage: Stage, headline: str, trace: Iterable[traces.Entry] = (), house: Iterable[str] = ()) -> None:
        """Records a step that was played elsewhere, as when a forecast's run is replayed. Players hear none of it.

        `stage` is the state after the step, and is copied. Each `who` in the trace is a token's number.
        """
        with self._current():
            stage, trace = stage.copy(), list(trace)
            stage.relay(picture=self._stage.layout.picture)
            stage.settle()
            whos = (_who(entry) for entry in trace)
            contexts = [Context(who if who < len(stage.board.tokens) else -1, False) for who in whos]
            lines = log.lines_of(stage.board.tokens, trace, contexts, secret=True)
            happened = log.Happened(headline=headline, players_hear="", lines=lines, house=list(house))
            self._load(self.journal.record(self._at, {}, stage.json(), [happened]), stage)

    def log(self, most: int | None = None, before: int | None = None) -> list[GmEntry]:
        """The GM's, oldest first. `before` is an entry's number, for reading further back."""
        with self._current(), journal_file.reading():
            return [gm_entry(entry, self._at) for entry in self.journal.log(most, before)]

    def markdown(self, for_players: bool) -> str:
        with self._current():
            title = self._stage.setting.name if for_players else self._at.title
            return log.markdown(title, ((entry, entry["undone"]) for entry in self.log()), for_players)

    def scene_file(self) -> SceneFile:
        """The map as it stands, for `scenes.save` or `scenes.export`."""
        scene = scene_of(self.stage)
        if not scene.picture:
            return SceneFile(scene)
        return SceneFile(scene, pictures.check(self.picture(scene.picture.file)[0], "The picture"))

    def add_picture(self, content: bytes, source: str) -> str:
        """Keeps an uploaded picture, and gives the name that `set-picture` takes."""
        picture = pictures.check(content, source)
        return self.journal.add_picture(picture.data, picture.media_type)

    def picture(self, name: str) -> tuple[bytes, str]:
        """Its content and media type. Give players only the one that their view names."""
        return self.journal.picture(name)

    @contextmanager
    def _current(self, revision: int | None = None) -> Iterator[None]:
        with self._lock:
            about = self.journal.about()
            if (about.revision, about.title) != (self._at.revision, self._at.title):  # By another process.
                self._load(self.journal.now())
            if revision not in (None, about.revision):
                raise Stale
            yield

    def _again(self) -> tuple[Position, Stage, Attempt]:
        if self._paused:
            return self._at, self._stage, _attempt_in(self._at)
        if not self._at.last.command:
            raise BadInput("The last entry was not played here, so it cannot be played again.")
        at = self.journal.before_last(self._at.revision)
        with journal_file.reading():
            return at, Stage.from_json(at.state), _attempt_in(self._at)

    def _try(self, at: Position, stage: Stage, trying: Attempt) -> None:
        outcome, command = attempt(stage, at.seed, trying, at.state), trying.model_dump(mode="json")
        if outcome.question:
            pending = Pending(command=command, answers=[], request=outcome.question.request, trace=[])
            self._load(self.journal.wait(at, pending), stage, outcome)
        else:
            self._load(self.journal.record(at, command, outcome.stage.json(), [outcome.happened]), outcome.stage)

    def _load(self, at: Position, stage: Stage | None = None, paused: Outcome | None = None) -> None:
        if at.kind != "scene":
            raise BadInput(f"{self.journal.name} is not on a map. Open it from the home page.")
        with journal_file.reading():
            stage = stage or Stage.from_json(at.state)
        players_paused = None
        if at.pending:
            trying = _attempt_in(at)
            with suppress(BadInput):
                paused = paused or attempt(stage, at.seed, trying)
            if not (paused and paused.question):  # The rules have changed since it was left waiting.
                self._load(self.journal.undo(at.revision))
                return
            if paused.question.for_players:
                players_paused = paused
            elif trying.players_saw is not None:
                players_paused = attempt(stage, at.seed, trying.model_copy(update={"given": trying.players_saw}))
        self._at, self._stage, self._paused, self._players_paused = at, stage, paused, players_paused


def _attempt_in(at: Position) -> Attempt:
    with journal_file.reading():
        return Attempt.model_validate(at.pending.command if at.pending else at.last.command)


def _request_of(line: log.Line) -> traces.Request:
    if not line["dice"]:
        return traces.Decision(tuple(line["options"]), 0, line["text"])
    count, sides = map(int, line["dice"].split("d"))
    return traces.Throw(count, sides, line["text"])


def _who(entry: traces.Entry) -> int:
    if isinstance(entry, traces.Note):
        return entry.who
    return entry.throw.who if isinstance(entry, traces.Roll) else entry.decision.who
