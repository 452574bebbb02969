"""Two games that differ only in what the players have not discovered give them the same views."""

from random import Random

import pytest

from caltrop.errors import BadInput
from caltrop.table import scenes
from caltrop.table.commands import read_command
from caltrop.table.playing import Attempt, attempt
from caltrop.table.staging import scene_of, stage_of
from caltrop.table.table import Table
from tests.table import lane
from tests.table import random_play as play

STEPS = 45


def tried(stage, command):
    """The state after a command, or None if it is refused."""
    try:
        return attempt(stage, 1, Attempt(command=read_command(command), asking=False)).stage
    except BadInput:
        return None


def secret_hazard(random, stage):
    """One that stays off the player screen, near enough to be walked over."""
    cell = play.near(random, stage, random.choice(stage.tokens()).cell, 4)
    if stage.game.hazards and not stage.board.hazards_at[cell]:
        command = play.new_hazard(random, stage, cell)
        after = tried(stage, command)
        if after and not any(hazard.shown for hazard in after.board.hazards[len(stage.board.hazards) :]):
            return command
    return None


def with_secrets(random, scene):
    """The secrets come first in their lists, so that every number differs between the two games."""
    stage = stage_of(scene)
    for _ in range(3):
        stage = tried(stage, play.new_token(random, stage, side=scene.sides[-1], hidden=True)) or stage
    for _ in range(25):
        if len(stage.board.hazards) < len(scene.hazards) + 40 and (command := secret_hazard(random, stage)):
            stage = tried(stage, command)
    plain, more = stage_of(scene), scene_of(stage)
    tokens, hazards = more.tokens[len(plain.board.tokens) :], more.hazards[len(plain.board.hazards) :]
    twin = scene.model_copy(update={"tokens": tokens + scene.tokens, "hazards": hazards + scene.hazards})
    return twin, set(range(len(tokens))), set(range(len(hazards)))


def views_through(table, command, luck):
    """Each new view that the players are sent while a command is played out. None if it is refused."""
    views = [table.player_view()]
    if not play.accepted(table.do, table, command):
        return None
    while True:
        if table.player_view() != views[-1]:
            views.append(table.player_view())
        if not (ask := table.gm_view()["ask"]):
            return views
        reply = play.reply(Random(f"{luck} {ask['id']}"), ask)
        if views[-1]["ask"]:
            table.answer_as_player(views[-1]["ask"]["id"], reply)
        else:
            table.answer(table.revision, reply)


class Twins:
    def __init__(self, random, scene):
        self.random = random
        twin, self.extra_tokens, self.extra_hazards = with_secrets(random, scene)
        self.plain, self.secret = (Table.start(scenes.SceneFile(each), seed=7) for each in (scene, twin))
        self.compared = self.secret_commands = 0

    def compare(self):
        assert self.secret.player_view() == self.plain.player_view()

    def translated(self, command):
        board = self.secret.stage.board
        tokens = [token.number for token in board.tokens if token.number not in self.extra_tokens]
        hazards = [hazard.number for hazard in board.hazards if hazard.number not in self.extra_hazards]
        numbers = {"token": tokens, "other": tokens, "hazard": hazards}
        return {name: numbers[name][value] if name in numbers else value for name, value in command.items()}

    def discovered(self):
        """By the GM's view, which owes nothing to the code under test."""
        view = self.secret.gm_view()
        return any(not token["hidden"] for token in view["tokens"] if token["id"] in self.extra_tokens) or any(
            hazard["shown"] or set(hazard["known_to"]) - self.extra_tokens
            for hazard in view["hazards"]
            if hazard["id"] in self.extra_hazards
        )

    def open_command(self):
        command, luck = play.command(self.random, self.plain.stage), self.random.random()
        both = {self.plain: command, self.secret: self.translated(command)}
        seen = {table: views_through(table, given, luck) for table, given in both.items()}
        done = [table for table in both if seen[table]]
        # An edit can be refused for what lies hidden in its way, and only the GM hears of that.
        parted = self.discovered() or (len(done) == 1 and command["do"] not in ("move", "act"))
        if not parted:
            assert seen[self.secret] == seen[self.plain]
        if parted or luck < 0.1:
            for table in done:
                table.undo(table.revision)
        self.compared += bool(done) and not parted
        self.compare()

    def secret_command(self):
        """One that leaves everything that the two games share as it was."""
        random, stage = self.random, self.secret.stage
        lurker = stage.board.tokens[random.choice(sorted(self.extra_tokens))]
        command = random.choice(
            [
                secret_hazard(random, stage),
                play.new_token(random, stage, side=stage.setting.sides[-1], hidden=True),
                play.move(random, stage, lurker),
                {"token": lurker.number} | play.act(random, stage, lurker),
            ]
        )
        if not command or (command["do"] == "act" and not stage.game.action(command["action"]).actor):
            return
        if not play.accepted(self.secret.do, self.secret, command):
            return
        while self.secret.gm_view()["ask"]:
            self.secret.answer(self.secret.revision, "", rest=True)
        after = self.secret.stage
        tokens, hazards = self.extra_tokens.copy(), self.extra_hazards.copy()
        self.extra_tokens.update(range(len(stage.board.tokens), len(after.board.tokens)))
        self.extra_hazards.update(range(len(stage.board.hazards), len(after.board.hazards)))
        if self.shared(after) == self.shared(stage) and not self.discovered():
            self.secret_commands += 1
        else:
            self.secret.undo(self.secret.revision)
            self.extra_tokens, self.extra_hazards = tokens, hazards
        self.compare()

    def shared(self, stage):
        state = {name: part for name, part in stage.json().items() if name.startswith("board.")}
        hazards = [number for number in range(len(stage.board.hazards)) if number not in self.extra_hazards]
        state["board.hazards"] = [state["board.hazards"][number] for number in hazards]
        state["board.tokens"] = [
            {**token, "knows": [token["knows"][number] for number in hazards]}
            for number, token in enumerate(state["board.tokens"])
            if number not in self.extra_tokens
        ]
        return state


@pytest.mark.parametrize("seed", [1])
@pytest.mark.parametrize("name", play.BUNDLED)
def test_players_get_the_same_views_whatever_is_undiscovered(name, seed):
    random = Random(f"{name} {seed}")
    twins = Twins(random, scenes.find(name).scene)
    twins.compare()
    for _ in range(STEPS):
        if random.random() < 0.4:
            twins.secret_command()
        twins.open_command()
    assert twins.secret.markdown(for_players=True) == twins.plain.markdown(for_players=True)
    assert twins.secret.markdown(for_players=False) != twins.plain.markdown(for_players=False)
    assert twins.compared > STEPS // 4
    assert twins.secret_commands > 2


def test_secret_rolls_early_in_a_move_do_not_shift_its_open_ones():
    known, harmless = lane.field("E1:K1", known=True), lane.field("B1:F1", "stakes", count=0)
    tables = [lane.start(fields, [lane.RURIK | {"choices": "auto"}]) for fields in ([known], [harmless, known])]
    for table in tables:
        table.do(table.revision, lane.move(table, "L1", press_on=True))
    assert len(lane.rules(tables[1])) > len(lane.rules(tables[0])) > 0
    assert tables[0].player_view() == tables[1].player_view()


def test_every_registered_game_has_a_bundled_scene_to_be_tested_on():
    with_scenes, registered = play.games_with_scenes()
    assert with_scenes == registered


@pytest.mark.parametrize(
    ("game", "carrier", "rider", "hazard"),
    [
        ("drase", {}, {}, {"kind": "implanted-spikes", "at": "D1", "side": "foes"}),
        ("rqg", {"who": "horse"}, {"watch": "looking"}, lane.field("D1", count=0)),
    ],
)
def test_a_hidden_rider_changes_nothing_that_its_mount_is_seen_to_do(game, carrier, rider, hazard):
    mule = {"name": "Mule", "at": "A1", "side": "foes", "options": carrier}
    imp = {"name": "Imp", "at": "A1", "side": "foes", "hidden": True, "rides": "Mule", "options": rider}
    tables = [lane.start([hazard], tokens, game=game) for tokens in ([mule], [mule, imp])]
    for table in tables:
        table.do(table.revision, lane.move(table, "F1"))
    assert tables[0].player_view() == tables[1].player_view()
    assert tables[1].stage.label(tables[1].stage.token(1).cell) == "F1"


def test_players_hear_what_their_caltrops_do_to_a_foe_but_not_its_hp():
    for side in "foes", "players":
        table = lane.start([lane.field("B1:Z1") | {"side": "players"}], [{"at": "A1", "side": side, "choices": "auto"}])
        table.do(table.revision, lane.move(table, "Z1", press_on=True))
        assert " HP" in table.markdown(for_players=False)
        assert "through" in table.markdown(for_players=True)
        assert (" HP" in str(table.player_view()["log"])) == (side == "players")


def test_dragging_a_rider_does_not_name_its_hidden_mount():
    tokens = [{"name": "Nightmare", "at": "A1", "hidden": True}, {"name": "Ann", "at": "A1", "rides": "Nightmare"}]
    table = lane.start([], tokens, game="drase")
    table.do(table.revision, lane.move(table, "C1", token=1))
    assert "Nightmare moves" in table.markdown(for_players=False)
    assert "Nightmare" not in str(table.player_view())
