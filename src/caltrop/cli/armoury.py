"""`caltrop armoury`"""

from caltrop.cli import show
from caltrop.cli.parsing import Parser, given, pairs
from caltrop.games.drase.armoury import ABOUT, ArmouryOptions, armoury, damage_words, properties
from caltrop.games.drase.game import GAME
from caltrop.games.drase.situations.shooting import RULINGS
from caltrop.kit.kept_rulings import kept
from caltrop.kit.options import parse
from caltrop.odds import markdown, words


def run(arguments: list[str]) -> None:
    parser = Parser("armoury", f"Drase. {ABOUT}")
    parser.add_options(ArmouryOptions)
    parser.add_rulings(RULINGS)
    parser.add_formats()
    found = parser.read(arguments)
    answer = armoury(parse(ArmouryOptions, given(found)), GAME.ledger.in_force(kept(GAME), pairs(found.ruling)))
    if found.json:
        show.as_json(answer.json())
    elif found.markdown:
        print(markdown.of_estimate(answer.for_chat()))
    else:
        rows = [["Weapon", "A round", "Hits", "Shots", "Damage", "sp", "kg"]]
        rows += [
            [row.entry.name, *row.figures, damage_words(row.entry), f"{row.entry.cost:,}", f"{row.entry.weight:,g}"]
            for row in answer.rows
        ]
        head, *body = show.table(rows, right=[1, 2, 3, 5, 6])
        lines = [head]
        for line, row in zip(body, answer.rows, strict=True):
            lines += [line, show.quiet(f"    {', '.join(properties(row.entry))}. {row.remark}".rstrip())]
        show.sections([show.bold(answer.summary)], lines, [*map(show.quiet, words.footnotes(answer))])
