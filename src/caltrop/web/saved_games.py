"""Saved games on the home page: resume, rename, export, import and delete."""

import re
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import RedirectResponse
from markupsafe import Markup

from caltrop.names import slug
from caltrop.table import journal_shelf as shelf
from caltrop.table.journal import SUFFIX, Journal
from caltrop.web.pages import download, render

router = APIRouter(prefix="/saved", include_in_schema=False)
PLACES = {"fight": "/fight", "scene": "/table"}
SHOWN = 5  # The rest are folded away.


def section(request: Request) -> Markup:
    return render("saved_games.html", saved=shelf.saved_games(), places=PLACES, most=SHOWN, when=_when)


def _when(seconds: float) -> str:
    then = datetime.fromtimestamp(seconds)
    day = "today" if then.date() == datetime.now().date() else f"{then.day} {then:%b %Y}"
    return f"{day}, {then:%H:%M}"


def file_name(title: str, suffix: str) -> str:
    return (re.sub(r"[^a-z0-9]+", "-", slug(title)).strip("-") or "game") + suffix


@router.post("/upload")
def bring_in(file: UploadFile) -> Response:
    shelf.bring_in(file.file.read())
    return RedirectResponse("/", 303)


@router.get("/{id}/export")
def export(id: str) -> Response:
    journal = Journal(id)
    return download(file_name(journal.about().title, SUFFIX), shelf.export(journal), "application/vnd.sqlite3")


@router.post("/{id}/rename")
def rename(id: str, title: Annotated[str, Form()] = "") -> Response:
    Journal(id).rename(title)
    return RedirectResponse("/", 303)


@router.post("/{id}/delete")
def delete(id: str) -> Response:
    shelf.delete(Journal(id))
    return RedirectResponse("/", 303)
