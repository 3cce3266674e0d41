from __future__ import annotations

from typing import Annotated

import typer

from coloma.cli.options import GameName, Variants, load
from coloma.cli.studying.flags import Asked, with_study_flags

_TABLE = "The table whose rows are valued, such as cards."
_ROW = "Value only this row. May be repeated."
_MOVE = "The move that takes a row: an option's name, or a word of its label. May be repeated."
_PRICE = "Find this row's fair price. May be repeated. Default: the strongest and the weakest."
_COLUMN = "The column that holds the price, unless it is called cost or price."
_NO_PRICE = "Look for no fair price, which is quicker."


@with_study_flags
def command(
    asked: Asked,
    game: GameName,
    table: Annotated[str, typer.Argument(metavar="TABLE", help=_TABLE)],
    variant: Variants = None,
    row: Annotated[list[str] | None, typer.Option(metavar="ID", help=_ROW)] = None,
    move: Annotated[list[str] | None, typer.Option(metavar="WORD", help=_MOVE)] = None,
    price: Annotated[list[str] | None, typer.Option(metavar="ID", help=_PRICE)] = None,
    price_column: Annotated[str | None, typer.Option(metavar="NAME", help=_COLUMN)] = None,
    no_price: Annotated[bool, typer.Option("--no-price", help=_NO_PRICE)] = False,
) -> None:
    """Value each row of a table by experiment, and name what is too strong, dead or a trap."""
    from coloma.cli.studying.appraising import appraise

    priced = None if not (price or no_price) else price or []
    appraise(load(game, variant), asked, table, row or [], move or [], priced, price_column)
