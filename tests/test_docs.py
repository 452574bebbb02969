"""Runs the manual's examples, and follows its links."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda p: p.name
)


def test_examples_run(page, caltrop, tmp_path, monkeypatch):
    """A code block that follows a line ending in `NAME.EXT`: is saved under that name, for the commands after it."""
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"(?:`([\w.-]+\.\w+)`:\n\n)?```(\w+)\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    for number, (name, language, code) in enumerate(blocks):
        if name or language == "python":
            (path := tmp_path / (name or f"example_{number}.py")).write_text(code, encoding="utf-8")
        if language == "python":
            runpy.run_path(str(path))
        for line in code.replace("\\\n", " ").splitlines() if language == "sh" else ():
            program, *arguments = shlex.split(line, comments=True) or [""]
            if program == "caltrop" and arguments and arguments[0] not in ("serve", "--share"):
                arguments, _, target = (arguments[:-2], *arguments[-2:]) if ">" in arguments else (arguments, "", "")
                printed = caltrop.text(*arguments)
                if target:
                    Path(target).write_text(printed, encoding="utf-8")


def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
