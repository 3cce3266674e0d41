"""Have Typst shape the text and write the files. It is handed data, never a game's text as code."""

from __future__ import annotations

import json
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import typst

from coloma.language.vocabulary import counted
from coloma.pictures.canvas import Label
from coloma.printing.aid import words_in
from coloma.printing.parts import Box, Kit, Part
from coloma.printing.sheets import Layout, Page, Placed, lay_out
from coloma.system.text import one_line

_TEMPLATE = Path(__file__).with_name("pages.typ")
_UNASSIGNED = "\u0378"
_MOST_NAMED = 24


class Press:
    def __init__(self, font_folders: Sequence[Path] = ()) -> None:
        self._fonts = typst.Fonts(font_paths=list(font_folders))

    def pdf(self, box: Box, layout: Layout) -> bytes:
        pages = lay_out(box, layout)
        job = _job(pages, "mm") | {
            "title": one_line(box.title),
            "paper": layout.paper,
            "duplex": layout.duplex,
            "cover": _cover(box, layout, pages),
            "aid": box.aid,
        }
        return self._run(job, "pdf")[0]

    def png(self, page: Page) -> bytes:
        return self._run(_job([page], "px"), "png")[0]

    def without_a_font(self, box: Box) -> dict[str, str]:
        """Each character that would print as an empty box, with a text that has it."""
        texts = [box.title, *box.notes, words_in(box.aid)]
        parts = [part for kit in box.kits for part in (*kit.parts, kit.back) if part]
        texts += [label.text for part in parts for label in part.canvas.labels]
        found = {letter: text for text in texts if not text.isascii() for letter in text}
        letters = [c for c in found if not c.isascii() and unicodedata.category(c)[0] in "LNPS"]
        if not letters:
            return {}
        # Only Typst knows its own fonts, so each letter is drawn beside one that no font has.
        nothing, *drawn = self._run({"letters": [_UNASSIGNED, *letters]}, "png")
        return {c: found[c] for c, image in zip(letters, drawn, strict=True) if image == nothing}

    def _run(self, job: dict[str, Any], kind: Any) -> list[bytes]:
        data = json.dumps(job, ensure_ascii=False).encode(errors="replace").decode()
        compiler = typst.Compiler(_TEMPLATE, font_paths=self._fonts, sys_inputs={"job": data})
        made = compiler.compile(format=kind, ppi=72, pdf_tags=False)
        assert made
        return made if isinstance(made, list) else [made]


def _job(pages: list[Page], unit: str) -> dict[str, Any]:
    """A drawing is handed over once, however often it is placed."""
    drawings: dict[Part, int] = {}

    def placed(one: Placed) -> dict[str, Any]:
        number = drawings.setdefault(one.part, len(drawings))
        return {"drawing": number, "area": one.area, "turn": one.turn, "window": one.window}

    sheets = [
        {
            "size": page.size,
            "label": one_line(page.label),
            "placed": [placed(one) for one in (*page.under, *page.placed)],
            "grounds": page.grounds,
            "marks": page.marks,
            "seams": page.seams,
        }
        for page in pages
    ]
    return {"unit": unit, "pages": sheets, "drawings": [_drawing(part) for part in drawings]}


def _drawing(part: Part) -> dict[str, Any]:
    canvas = part.canvas
    return {
        "svg": canvas.svg("", lettered=False),
        "size": (canvas.width, canvas.height),
        "labels": [_label(label) for label in canvas.labels],
    }


def _label(label: Label) -> dict[str, Any]:
    """`room` is what the layout kept for it. A wider font is narrowed to that."""
    where = {"text": label.text, "x": label.x, "y": label.y, "anchor": label.anchor}
    return where | label.style._asdict() | {"room": label.style.width(label.text)}


def _cover(box: Box, layout: Layout, pages: list[Page]) -> dict[str, Any]:
    first = 3 if layout.duplex else 2
    rows = []
    for kit in box.kits:
        numbers = [first + n for n, page in enumerate(pages) if kit in page.kits]
        span = "\N{EN DASH}".join(dict.fromkeys([str(numbers[0]), str(numbers[-1])]))
        rows.append((numbers[0], [kit.name, _contents(kit), kit.count, kit.parts[0].size, span]))
    cells = [[one_line(str(cell)) for cell in row] for _, row in sorted(rows, key=lambda r: r[0])]
    cells += [["Player aid", "", "1", "", str(first + len(pages))]] * bool(box.aid)
    sides = "on both sides, flipped on the long edge" if layout.duplex else "on one side"
    advice = f"Print at 100% (actual size), {sides}. Cut in line with the marks."
    if any(one.window for page in pages for one in page.placed):
        advice += " Trim a board's sheets at their marks, and tape them edge to edge."
    return {
        "lead": f"A prototype for {counted(box.players, 'player')}.",
        "rows": cells,
        "notes": [*map(one_line, box.notes), advice],
    }


def _contents(kit: Kit) -> str:
    if kit.kind == "board" or len(kit.parts) == 1:
        return ""
    if len(counts := {part.copies for part in kit.parts}) == 1:
        return f"{counted(len(kit.parts), 'kind')}, {counts.pop()} of each"
    if len(kit.parts) > _MOST_NAMED:
        return counted(len(kit.parts), "kind")
    return ", ".join(f"{part.name} ({part.copies})" for part in kit.parts)
