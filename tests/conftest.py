import json
import random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from caltrop.cli.main import main

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, request):
    """Each test has its own CALTROP_HOME. Compiled rules are named by their content, so all tests share them."""
    monkeypatch.setenv("CALTROP_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("caltrop.dice.cache.home", lambda: request.config.rootpath / ".pytest_cache")
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    """Fresh seeds differ from each other, but are the same on every run of a test."""
    monkeypatch.setattr("caltrop.dice.stream.secrets", SimpleNamespace(randbelow=random.Random(1).randrange))


class Terminal:
    """Runs `caltrop ...` in this process. Give one string to split on spaces, or each argument apart."""

    def __init__(self, capsys):
        self.capsys = capsys

    def run(self, *arguments):
        try:
            code = main(arguments[0].split() + [str(argument) for argument in arguments[1:]])
        except SystemExit as stop:
            code = stop.code
        return (code, *self.capsys.readouterr())

    def text(self, *arguments):
        code, out, err = self.run(*arguments)
        assert code == 0, err
        return out

    def json(self, *arguments):
        return json.loads(self.text(*arguments, "--json"))

    def refusal(self, *arguments):
        code, out, err = self.run(*arguments)
        assert (code, out) == (2, "")
        assert err.count("\n") == 1, err
        return err


@pytest.fixture
def caltrop(capsys):
    return Terminal(capsys)
