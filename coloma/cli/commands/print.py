from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from coloma.cli.options import GameName, Variants, find
from coloma.cli.terminal import complain, say, wrong_call
from coloma.language.vocabulary import counted, listed
from coloma.system import extras
from coloma.system.writing import cannot_write, write_file


def command(
    game: GameName = "coloma",
    variant: Variants = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE.pdf", help="Where the PDF goes.", show_default="GAME.pdf"),
    ] = None,
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The size of a sheet.")] = "a4",
    players: Annotated[
        int | None, typer.Option(metavar="N", help="Print for this many.", show_default="the most")
    ] = None,
    card_size: Annotated[
        str | None,
        typer.Option(metavar="SIZE", help="A name such as euro, or millimetres as 63x88."),
    ] = None,
    duplex: Annotated[
        bool, typer.Option("--duplex", help="Add the cards' backs, for printing on both sides.")
    ] = False,
    bleed: Annotated[
        float, typer.Option(metavar="MM", help="Colour beyond each card's edge, from 0 to 6.")
    ] = 0,
    changed: Annotated[
        bool, typer.Option("--changed", help="Print only what the variants change.")
    ] = False,
    png: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write card sheets for virtual tabletops.")
    ] = None,
    fonts: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", exists=True, file_okay=False, help="A folder of more fonts."),
    ] = None,
) -> None:
    """Write a prototype to print and cut out: cards, boards, tokens and the aid."""
    origin = find(game, variant)
    extras.require("print", "typst", "PIL", "markdown_it")
    from coloma.pictures import cards
    from coloma.printing.box import changes, pack
    from coloma.printing.press import Press
    from coloma.printing.sheets import PAPERS, Layout
    from coloma.printing.tabletop import tabletop_sheets

    size = cards.card_size(card_size) if card_size else None
    if card_size and not size:
        wrong_call(cards.size_advice())
    if paper.lower() not in PAPERS:
        wrong_call("--paper is a4 or letter.")
    if not 0 <= bleed <= 6:
        wrong_call("--bleed is from 0 to 6 millimetres.")
    if changed and not origin.variants:
        wrong_call("--changed needs a --variant to compare with the plain game.")
    if out and out.suffix.lower() != ".pdf":
        wrong_call(f"--out names a PDF file, as in {out.stem or 'game'}.pdf.")
    if players is not None and players not in (counts := origin.read().player_counts):
        wrong_call(f"This game is for {listed([str(n) for n in counts], 'or')} players.")

    box = pack(origin, players, size)
    if changed:
        box = changes(pack(origin._replace(variants=()), players, size), box)
        if not (box.kits or box.aid):
            return say(" ".join([f"{box.title}: there is nothing new to print.", *box.notes]))
    press = Press(fonts or ())
    for warning in (*box.warnings, *_fonts_needed(press.without_a_font(box))):
        complain(warning)
    try:
        if out or not png:
            out = out or Path(f"{origin.game.resolve().stem}.pdf")
            content = press.pdf(box, Layout(PAPERS[paper.lower()], bleed, duplex))
            out.parent.mkdir(parents=True, exist_ok=True)
            say(f"{box.title}: wrote {write_file(out, content, 'replace')}")
        if png:
            png.mkdir(parents=True, exist_ok=True)
            for name, page in (sheets := tabletop_sheets(box)).items():
                write_file(png / name, press.png(page), "replace")
            say(f"{box.title}: wrote {counted(len(sheets), 'image')} in {png}")
    except OSError as problem:
        wrong_call(cannot_write(problem))
    for kit in box.kits:
        say(f"  {kit.name}: {counted(kit.count, kit.kind.removesuffix('s'))}")
    for note in box.notes:
        say(note)
    return None


def _fonts_needed(missing: dict[str, str]) -> list[str]:
    if not missing:
        return []
    letters, first = list(missing), next(iter(missing))
    text = missing[first][max(0, missing[first].index(first) - 10) :][:30]
    return [
        f"This machine has no font for {' '.join(letters[:8])}{' …' * (len(letters) > 8)}"
        f" (U+{ord(first):04X}, in '{text}'), so {counted(len(letters), 'character')} will print"
        " as empty boxes. Install a font for that script, such as one of the Noto family, or"
        " name its folder with --fonts."
    ]
