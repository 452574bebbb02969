"""What a form's blank fields come to, asked again as the form changes."""

from fastapi import APIRouter, Request

from caltrop import games
from caltrop.games.drase.armoury import ArmouryOptions
from caltrop.games.harn.block_text import BlockOptions
from caltrop.kit.options import Options, blanks
from caltrop.odds.harn_shortcut import ShortcutOptions
from caltrop.web import forms

router = APIRouter()
OTHER_FORMS: dict[tuple[str, str], type[Options]] = {
    ("harn", "shortcut"): ShortcutOptions,
    ("harn", "block"): BlockOptions,
    ("drase", "armoury"): ArmouryOptions,
}


@router.get("/games/{game}/{page}/blanks")
def blanks_part(request: Request, game: str, page: str) -> dict[str, str]:
    model = OTHER_FORMS.get((game, page)) or games.game(game).situation(page).options
    return {name: forms.shown(value) for name, value in blanks(model, forms.given(request.query_params, model)).items()}
