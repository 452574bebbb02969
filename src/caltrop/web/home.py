"""The home page."""

from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from caltrop import games
from caltrop.kit.kept_rulings import kept
from caltrop.kit.situation import Game
from caltrop.odds.question import Question
from caltrop.odds.reckon import odds
from caltrop.web import saved_games, work
from caltrop.web.answering import ODDS_SEED
from caltrop.web.pages import page, render

router = APIRouter()
# Parts of the page that other modules draw with `render`. They come above the games.
SECTIONS: list[Callable[[Request], Markup]] = [saved_games.section]


def _featured(game: Game) -> list[tuple[str, Question]]:
    """The game's first example, with its title."""
    examples = [(title, s.name, given) for s in game.situations for title, given in s.examples.items()]
    return [(title, Question.of(game, name, given)) for title, name, given in examples[:1]]


@router.get("/")
def home(request: Request) -> Response:
    featured = [example for game in games.every_game() for example in _featured(game)]
    return page(request, "home.html", featured=featured, sections=[section(request) for section in SECTIONS])


@router.get("/featured/{game}")
async def featured_part(game: str) -> Response:
    found = games.game(game)
    [(_, example)] = _featured(found)
    question = Question.of(found, example.situation.name, example.given, kept(found))
    return work.stream(
        lambda progress: render("live_featured.html", game=found, odds=odds(question, ODDS_SEED, None, progress))
    )
