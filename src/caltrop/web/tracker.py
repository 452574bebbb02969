"""The HârnMaster fight tracker's pages. Every form posts the revision that its page showed."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from caltrop import games
from caltrop.errors import BadInput
from caltrop.games.harn import modifiers, recovery, wording
from caltrop.games.harn.creature import LIBRARY
from caltrop.kit.kept_rulings import kept
from caltrop.table.fight import by_hand, commands, log, tracker, turns, view
from caltrop.table.fight.perform import checked
from caltrop.table.journal import Journal, Stale
from caltrop.web.pages import download, page
from caltrop.web.saved_games import file_name

router = APIRouter(prefix="/fight", include_in_schema=False)
LOGGED = 30  # The Markdown log has the rest.
MAY_BE_BLANK = ("wounds", "wounded")
HELPERS = {
    "by_hand": by_hand,
    "commands": commands,
    "modifiers": modifiers,
    "recovery": recovery,
    "turns": turns,
    "view": view,
    "wording": wording,
}


async def _form(request: Request) -> FormData:
    return await request.form(max_files=0)


Posted = Annotated[FormData, Depends(_form)]


def _filled(pairs: Any) -> dict[str, str]:
    """A blank field takes its default. Of a name given twice, the last counts."""
    return {name: value.strip() for name, value in pairs if value.strip() or name in MAY_BE_BLANK}


def _library() -> dict[str, Any]:
    found = {}
    for name in LIBRARY.names():
        try:
            found[name] = LIBRARY.find(name)
        except BadInput:  # One damaged file must not keep the GM from the rest. The library's page names it.
            continue
    return found


@router.get("")
def setup(request: Request, swarm: str = "rats", count: str = "") -> Response:
    game = games.game(tracker.GAME)
    rulings = game.ledger.changed(kept(game))
    return page(request, "tracker_setup.html", game=game, library=_library(), swarm=swarm, count=count, rulings=rulings)


@router.post("")
def start(form: Posted) -> Response:
    columns = ("creature", "name", "real_dice")
    rows = [_filled(zip(columns, row, strict=True)) for row in zip(*map(form.getlist, columns), strict=False)]
    given = {**_filled(form.multi_items()), "party": [row for row in rows if "creature" in row]}
    return RedirectResponse(f"/fight/{tracker.start(checked(tracker.Setup, given)).id}", 303)


@router.get("/{id}")
def fight(request: Request, id: str) -> Response:
    return _fight_page(request, Journal(id))


def _fight_page(request: Request, journal: Journal, message: str = "", status: int = 200) -> Response:
    now = journal.now()
    battle, last = tracker.battle_at(now), log.logged(now.last)
    return page(
        request,
        "tracker.html",
        status,
        game=games.game(tracker.GAME),
        path=f"/fight/{journal.id}",
        now=now,
        battle=battle,
        step=turns.next_step(battle),
        last=last,
        last_markdown="\n".join(log.markdown_lines(last)),
        so_far=log.details(now.pending.trace, now.pending.command) if now.pending else [],
        actions=[log.logged(entry) for entry in reversed(journal.log(LOGGED))],
        library=LIBRARY.names(),
        message=message,
        **HELPERS,
    )


@router.get("/{id}/log.md")
def markdown_log(id: str) -> Response:
    journal = Journal(id)
    now = journal.now()
    tracker.battle_at(now)
    return download(file_name(now.title, ".md"), log.as_markdown(now.title, journal.log()), "text/markdown")


def _overrule(journal: Journal, revision: int, given: dict[str, str]) -> None:
    places = {f"die-{place}": place for place in range(len(journal.now(revision).last.trace))}
    tracker.overrule(journal, revision, {places[name]: given[name] for name in given.keys() & places}, given)


ACTIONS: dict[str, Callable[[Journal, int, dict[str, str]], object]] = {
    "answer": lambda journal, revision, given: tracker.answer(journal, revision, given.get("reply", "")),
    "round": tracker.play_round,
    "undo": lambda journal, revision, given: journal.undo(revision),
    "redo": lambda journal, revision, given: journal.redo(revision),
    "again": lambda journal, revision, given: tracker.roll_again(journal, revision),
    "overrule": _overrule,
}


@router.post("/{id}/{do}")
def act(request: Request, id: str, do: str, revision: int, form: Posted) -> Response:
    journal, given = Journal(id), _filled([*form.multi_items(), *request.query_params.multi_items(), ("do", do)])
    try:
        ACTIONS.get(do, tracker.send)(journal, revision, given)
    except Stale as error:  # Show how things stand now, so that the next try works.
        return _fight_page(request, journal, str(error), 409)
    return RedirectResponse(f"/fight/{id}", 303)
