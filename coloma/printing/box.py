"""Gather all that a game needs on the table, as it lists it or else from its rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from coloma.document.errors import error
from coloma.document.merge import ANNEXES
from coloma.document.nodes import Node
from coloma.language.terms import const
from coloma.language.types import NUMBER
from coloma.language.variables import GAME
from coloma.language.vocabulary import capitalised, listed
from coloma.loading.origin import Origin
from coloma.pictures.boards import bare_board, links_of
from coloma.pictures.canvas import COLOURS, Canvas
from coloma.pictures.cards import Size, draw_back
from coloma.pictures.figures import MOST_ITEMS, kind_of
from coloma.pictures.grid import CELL
from coloma.pictures.scenes import Memory, Scene
from coloma.printing import aid
from coloma.printing.parts import Box, Kit, Part
from coloma.printing.tokens import USUAL_MM, DerivedTokens, grid_under, token
from coloma.rulebook.book import title_of, write_aid
from coloma.rulebook.decks import copies_of, faces, size_of
from coloma.rulebook.derived_pieces import dice_needed
from coloma.rulebook.edition import Edition
from coloma.rulebook.faces import are_cards, derived_pictures
from coloma.rulebook.outdated import withhold_outdated

MOST_PARTS, MOST_CELLS = 5_000, 2_500
_BACKS = ("blue", "red", "green", "purple", "orange", "teal", "brown", "grey")
_MM_PER_UNIT = 0.32


def pack(origin: Origin, players: int | None = None, cards: Size | None = None) -> Box:
    """For the most players, unless told. `cards` replaces every deck's own size."""
    rules, outdated = origin.read(ANNEXES), []
    if origin.variants:
        outdated = withhold_outdated(origin._replace(variants=()).read(ANNEXES), rules)
    edition = Edition(rules, Memory() if origin.variants else None, players)
    packer = _Packer(edition, cards)
    kits = [*packer.decks(), *packer.boards(), *packer.tokens()]
    blocks = aid.blocks(write_aid(edition))
    edition.faults.check()
    kits = [replace(kit, parts=[p for p in kit.parts if p.copies > 0]) for kit in kits if kit.count]
    if (total := sum(kit.count for kit in kits)) > MOST_PARTS:
        most = max(kits, key=lambda kit: kit.count)
        cause = f"This game has {total:,} things to print, and at most {MOST_PARTS:,} can be."
        raise error(edition.rules.document.at, f"{cause} {most.count:,} are in '{most.name}'.")
    left_out = [f"Left out: {fault}" for fault in edition.left_out]
    warnings = [*left_out, *packer.warnings, *map(str, (*edition.unworded, *outdated))]
    return Box(title_of(rules), edition.quantities.players, kits, blocks, packer.notes(), warnings)


def changes(old: Box, new: Box) -> Box:
    """What must be printed to turn one into the other, and what must be taken out."""
    spare = Counter[object]()
    for kit in old.kits:
        for part in kit.parts:
            spare[kit.name, part.look] += part.copies
    kits, gone = [], []
    for kit in new.kits:
        parts = []
        for part in kit.parts:
            kept = min(part.copies, spare[kit.name, part.look])
            spare[kit.name, part.look] -= kept
            parts += [replace(part, copies=part.copies - kept)] * (part.copies > kept)
        kits += [replace(kit, parts=parts)] * bool(parts)
    for kit in old.kits:
        for part in kit.parts:
            if count := spare.pop((kit.name, part.look), 0):
                gone.append(f"{part.name} ({count})")
    notes = [f"Take out of the plain game: {listed(gone)}."] * bool(gone)
    return replace(new, kits=kits, aid=new.aid * (new.aid != old.aid), notes=notes)


class _Packer:
    def __init__(self, edition: Edition, cards: Size | None) -> None:
        self.edition, self.cards, self.words = edition, cards, edition.rules.words
        self.written = edition.annex.get("print") or Node({}, edition.annex.at)
        self.opening = edition.quantities.opening
        self.warnings: list[str] = []
        self._carded: set[str] = set()
        self._cells: dict[str, float] = {}

    def notes(self) -> list[str]:
        if "note" in self.written:
            return [self.opening.text(self.written["note"])]
        needed = list(dice_needed(self.edition.rules))
        if any(v.type == NUMBER for v in self.words.variables[GAME].values()):
            needed.append("pencil and paper, to keep count")
        return [f"You also need {listed(needed)}."] * bool(needed)

    def decks(self) -> Iterator[Kit]:
        """Those that the rulebook draws, and the game's other cards unless it lists its tokens."""
        pictures = self.edition.annex.section("pictures")
        drawn = {name: picture for name, picture in pictures.items() if "cards" in picture}
        decks: list[tuple[Kit, str]] = []
        for name, picture in drawn.items():
            with self.edition.passage(picture):
                decks.append(self._deck(name, picture))
        if not (drawn and "tokens" in self.written):
            decks += [self._deck(name, picture) for name, picture in self._derived_decks()]
        for number, (kit, art) in enumerate(deck for deck in decks if deck[0].parts):
            paint, size = COLOURS[_BACKS[number % len(_BACKS)]], kit.parts[0].size
            back = draw_back(self.edition.rules.name, kit.name * bool(decks[1:]), paint, size, art)
            yield replace(kit, back=Part(kit.name, back, size, edge="" if art else paint.dark))

    def _derived_decks(self) -> Iterator[tuple[str, Node]]:
        rules = self.edition.rules
        for name, rows in self.words.tables.items():
            if len(rows.ids) > MOST_ITEMS and name not in self._carded and are_cards(rules, rows):
                cause = f"has more than {MOST_ITEMS:,} kinds of card, and is left out"
                self.warnings.append(f"The table '{name}' {cause}.")
                self._carded.add(name)
        for name, picture in derived_pictures(rules).items():
            if "cards" in picture and not (name in self._carded or grid_under(self.edition, name)):
                yield name, picture

    def _deck(self, name: str, picture: Node) -> tuple[Kit, str]:
        """Its faces, and the art for its back."""
        edition, size, parts = self.edition, self.cards or size_of(picture), []
        scene = edition.scene(picture) if "scene" in picture else self.opening
        for face in faces(edition, picture, scene, size):
            self._carded.add(face.scene.item.type.table)
            title, copies = face.item.title or face.item.id, copies_of(edition, face)
            parts.append(Part(title, face.canvas, size, copies, face.item.paint.dark))
            if face.canvas.cut_short:
                self.warnings.append(f"The text of '{title}' does not fit, and is cut short.")
        if written := picture["cards"].get("back"):
            art = edition.art.named(scene.text(written), written.at)
        else:
            art = edition.art.called([f"{name} back", "back"], picture.at)
        return Kit("cards", _title(name), parts), art

    def boards(self) -> Iterator[Kit]:
        if "boards" in self.written:
            for name, written in self.written.section("boards").items():
                with self.edition.passage(written):
                    yield self._listed_board(name, written)
            return
        tables = [self.words.tables[name] for name in self.edition.rules.document.section("tables")]
        tiled = {grid.name for rows in tables if (grid := grid_under(self.edition, rows.name))}
        for rows in (rows for rows in tables if rows.ids and (rows.plan or links_of(rows))):
            if len(rows.ids) > MOST_CELLS:
                cause = f"has more than {MOST_CELLS:,} spaces, and is left out"
                self.warnings.append(f"The board '{rows.name}' {cause}.")
                continue
            canvas, scale = self._own_picture(rows.name), _MM_PER_UNIT
            if rows.plan:
                self._cells[rows.name] = 30 if rows.name in tiled or len(rows.ids) <= 36 else 22
                scale = self._cells[rows.name] / CELL
            canvas = canvas or bare_board(self.words, rows).draw()
            yield _board(_title(rows.name), canvas, canvas.width * scale, 1)

    def _own_picture(self, table: str) -> Canvas | None:
        """A map that the rulebook draws has its author's layout."""
        for picture in self.edition.annex.section("pictures").values():
            if "graph" in picture and picture["graph"].option("in") == table:
                return self.edition.figures.drawn("graph", picture["graph"], self.opening)
        return None

    def _listed_board(self, name: str, written: Node) -> Kit:
        picture = self.edition.look_up("pictures", written["picture"])
        if (kind := kind_of(picture)) == "cards":
            raise error(written.start, "Cards are printed anyway. A board is another picture.")
        figure = self.edition.figures.figure(kind, picture[kind], self.opening)
        if not figure.items:
            return Kit("board", name, [])
        canvas, copies = figure.draw(), self.opening.number(written.get("copies"), 1)
        scale = written.option("cell", 30) / CELL if kind == "grid" else _MM_PER_UNIT
        return _board(_title(name), canvas, written.option("width", canvas.width * scale), copies)

    def tokens(self) -> Iterator[Kit]:
        if "tokens" not in self.written:
            yield from DerivedTokens(self.edition, self._cells, self._carded).kits()
        for name, written in self.written.section("tokens").items():
            with self.edition.passage(written):
                parts = [self._token(name, written, scene) for scene in self.opening.each(written)]
                yield Kit("tokens", _title(name), parts)

    def _token(self, name: str, written: Node, scene: Scene) -> Part:
        named = scene if scene.names else scene.naming("item", const(0, NUMBER))
        item = replace(self.edition.figures.item(written, named), id=name)
        pieces = scene.as_written(written["colour"]) if "colour" in written else []
        owner = "".join(piece.text for piece in pieces)  # 'Red' is a player, and 'red' is not.
        owner *= owner in self.words.player_names
        copies = max(0, scene.number(written.get("copies"), 1))
        return token(item, copies, written.option("size", USUAL_MM), owner)


def _title(name: str) -> str:
    return capitalised(name.replace("_", " "))


def _board(name: str, canvas: Canvas, width: float, copies: int) -> Kit:
    size = Size(width, width * canvas.height / canvas.width)
    return Kit("board", name, [Part(name, canvas, size, copies)])
