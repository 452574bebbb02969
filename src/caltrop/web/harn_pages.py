"""HârnMaster's own pages: the shortcut against the long way, and stat blocks."""

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from caltrop.errors import BadInput
from caltrop.games.harn import block_text
from caltrop.games.harn.game import GAME
from caltrop.kit.kept_rulings import kept
from caltrop.odds import harn_shortcut
from caltrop.odds.reckon import Progress
from caltrop.web import forms, work
from caltrop.web.pages import page, render

router = APIRouter(prefix="/games/harn")


@router.get("/shortcut")
def shortcut_page(request: Request) -> Response:
    given = forms.given(request.query_params, harn_shortcut.ShortcutOptions)
    return page(request, "harn_shortcut.html", game=GAME, given=given, shortcut=harn_shortcut)


@router.get("/shortcut/comparison")
async def comparison_part(request: Request) -> Response:
    given = forms.given(request.query_params, harn_shortcut.ShortcutOptions)

    def comparison(progress: Progress) -> Markup:
        rulings = kept(GAME)
        found = harn_shortcut.compare(given, rulings, progress)
        adopted = [name for name in found.rulings if name in GAME.ledger.changed(rulings)]
        return render("harn_comparison.html", found=found, figures=harn_shortcut.FIGURES, adopted=adopted)

    return work.stream(comparison)


def _printed(request: Request) -> dict[str, str]:
    text = block_text.block_for(forms.given(request.query_params, block_text.BlockOptions), kept(GAME))
    return {"text": text, "for_chat": block_text.fenced(text)}


@router.get("/block")
def block_page(request: Request) -> Response:
    printed, refused = {"text": ""}, None
    try:
        printed = _printed(request)
    except BadInput as error:
        refused = error
    given = forms.given(request.query_params, block_text.BlockOptions)
    context = {"game": GAME, "given": given, "blocks": block_text, "refused": refused, **printed}
    return page(request, "harn_block.html", 400 if refused else 200, **context)


@router.get("/block/text")
async def block_part(request: Request) -> Response:
    return work.stream(lambda progress: render("harn_block_text.html", **_printed(request)))
