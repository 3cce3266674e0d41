"""`coloma print`: quantities from the rules by arithmetic, and sizes from the rendered pages."""

import base64
import io
import json
import math
import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest

from coloma import RulesError
from coloma.document.files import shipped_games
from coloma.loading.origin import find_origin
from coloma.pictures.canvas import Item, Style, set_lines
from coloma.pictures.cards import Design, Size, draw_card, named_sizes
from coloma.printing.box import changes, pack
from coloma.printing.sheets import MARGIN, PAPERS, Layout, card_places, lay_out
from coloma.rulebook.book import write_book
from tests.adapters.libraries import need
from tests.authoring.authoring_support import run

need("typst", "print")
Image = need("PIL.Image", "print")
pdfium = need("pypdfium2", "dev")

MM = 72 / 25.4
GAME = {
    "game": "fair",
    "source": "stand-in",
    "players": {"min": 2, "max": 3},
    "tables": {"cards": {"columns": {"cost": {"type": "number", "default": 1}}}},
    "cards": {"axe": {}, "boat": {"cost": 2}},
    "state": {"players": {"deck": {"type": "list of cards", "start": ["axe", "axe", "boat"]}}},
    "play": [{"in_turn": "players", "do": [{"menu": {"left": {}, "right": {}}}]}],
    "result": {"score": 0},
}
BUY = [
    {"choose": "card", "from": "cards", "where": "card.left"},
    {"change": {"card.left": -1}},
    {"add": "card", "to": "me.deck"},
]


@pytest.fixture(autouse=True)
def in_a_game_folder(tmp_path, monkeypatch):
    (tmp_path / "fair" / "art").mkdir(parents=True)
    monkeypatch.chdir(tmp_path)
    game()


def game(**parts):
    Path("fair/game.yaml").write_text(json.dumps(GAME | parts, ensure_ascii=False), "utf-8")
    return find_origin("fair")


def drawn(**keys):
    cards = {"for_each": "card", "in": "cards", "title": "{card}"} | keys
    return {"pictures": {"deck": {"cards": cards}}}


def counts(box):
    return {kit.name: {part.name: part.copies for part in kit.parts} for kit in box.kits}


def totals(*arguments, **options):
    return {kit.name: kit.count for kit in pack(find_origin(*arguments), **options).kits}


def printed(options="", name="fair"):
    ran = run(f"coloma print {name} --out out.pdf {options}")
    assert ran.status == 0, ran.err
    return pdfium.PdfDocument(Path("out.pdf").read_bytes())


def text_of(page):
    return page.get_textpage().get_text_range()


def extent(page, colour):
    """Left, top, right and bottom of all that has this colour, in millimetres."""
    image = page.render(scale=4 / MM).to_pil().convert("RGB")
    near = [
        band.point(lambda level, wanted=wanted: 255 * (abs(level - wanted) < 12))
        for band, wanted in zip(image.split(), colour, strict=True)
    ]
    darker = need("PIL.ImageChops", "print").darker
    return [pixels / 4 for pixels in darker(darker(near[0], near[1]), near[2]).getbbox()]


def save_art(name, colour=(255, 0, 255), size=(40, 40), **options):
    Image.new("RGB", size, colour).save(Path("fair") / name, **options)


# Quantities


def test_each_player_gets_a_deck():
    assert counts(pack(game())) == {"Cards": {"Axe": 3 * 2, "Boat": 3}}
    assert counts(pack(game(), players=2)) == {"Cards": {"Axe": 2 * 2, "Boat": 2}}


def test_a_supply_and_decks_that_set_up_makes_are_counted():
    origin = game(
        state={"cards": {"left": "number"}, "players": {"deck": "list of cards"}},
        play=[
            {"set": {"axe.left": 10, "boat.left": 4}},
            {"in_turn": "players", "do": [{"set": {"me.deck": "[axe] * 7"}}]},
            {"in_turn": "players", "do": BUY},
        ],
    )
    assert counts(pack(origin))["Cards"] == {"Axe": 10 + 3 * 7, "Boat": 4}
    assert write_book(origin).files["print-and-play.md"].count("cards-axe.svg") == 31


def test_a_price_on_a_card_is_no_supply():
    state = GAME["state"] | {"cards": {"price": {"type": "number", "start": 9}}}
    haggle = [{"choose": "card", "from": "cards"}, {"change": {"card.price": -1}}]
    origin = game(state=state, play=[{"in_turn": "players", "do": haggle}])
    assert counts(pack(origin))["Cards"] == {"Axe": 6, "Boat": 3}


@pytest.mark.slow
def test_pieces_are_those_of_the_real_games():
    assert totals("connect-four") == {"Slots": 1, "Disc": 7 * 6}
    chess = counts(pack(find_origin("chess")))["Piece"]
    assert (sum(chess.values()), chess["White Pawn"], chess["Black Rook"]) == (32, 8, 2)


@pytest.mark.slow
def test_the_big_games_have_what_their_boxes_list():
    box = {"Barrel": 24, "Bridge": 18, "Horses": 20, "Camps": 40, "Hotels": 10, "Bucks": 40}
    assert totals("coloma").items() >= (box | {"Building": 16 * 5, "Wagons": 5}).items()
    box = {"Personality": 7, "Cowboys": 50, "Property tiles": 60, "Building tiles": 30}
    assert totals("carson-city").items() >= (box | {"Mountains": 9, "Houses": 20}).items()


def test_too_many_things_are_refused():
    with pytest.raises(RulesError, match="6,000 things to print, and at most 5,000"):
        pack(game(rulebook=drawn(copies=3000)))


@pytest.mark.slow
def test_only_what_a_variant_changes_is_printed():
    Path("dear.yaml").write_text("variant: Dear\ncards: {boat: {cost: 5}}")
    box = changes(pack(game()), pack(find_origin("fair", ["dear.yaml"])))
    assert counts(box) == {"Cards": {"Boat": 3}}
    assert box.notes == ["Take out of the plain game: Boat (3)."]
    sheet = text_of(printed("--variant dear.yaml --changed")[1])
    assert (sheet.count("Boat"), sheet.count("Axe")) == (3, 0)


def test_of_more_copies_only_the_extra_ones_are_printed():
    Path("more.yaml").write_text(
        "variant: More\nrulebook: {pictures: {deck: {cards: {copies: 5}}}}"
    )
    box = changes(pack(game(rulebook=drawn(copies=3))), pack(find_origin("fair", ["more.yaml"])))
    assert (counts(box), box.notes) == ({"Deck": {"Axe": 2, "Boat": 2}}, [])


# Sheets


@pytest.mark.parametrize("paper", PAPERS.values(), ids=str)
@pytest.mark.parametrize("size", [*named_sizes().values(), Size(180, 180), Size(88, 63)], ids=str)
@pytest.mark.parametrize("bleed", [0, 3, 6])
def test_cards_keep_their_size_and_stay_apart_inside_the_margins(paper, size, bleed):
    places, turn = card_places(size, Layout(paper, bleed))
    assert {area[2:] for area in places} == {size[::-1] if turn else size}
    inked = [area.grown(bleed) for area in places]
    for a in inked:
        assert min(a.x, a.y, paper.width - a.x - a.width, paper.height - a.y - a.height) >= MARGIN
        clear = [abs(a.x - b.x) > a.width - 1e-6 or abs(a.y - b.y) > a.height - 1e-6 for b in inked]
        assert clear.count(False) == 1


@pytest.mark.parametrize(("paper", "width", "height"), [("a4", 210, 297), ("Letter", 215.9, 279.4)])
def test_nine_cards_measure_189_by_264_millimetres(paper, width, height):
    game(rulebook=drawn(colour="red"))
    pdf = printed(f"--paper {paper}")
    assert [side / MM for side in pdf[1].get_size()] == pytest.approx([width, height], abs=0.01)
    block = [(width - 189) / 2, (height - 264) / 2, (width + 189) / 2, (height + 264) / 2]
    assert extent(pdf[1], (0xA8, 0x38, 0x2A)) == pytest.approx(block, abs=0.6)
    words = Counter(re.findall("Axe|Boat", text_of(pdf[1])))
    assert (words, len(pdf)) == ({"Axe": 6, "Boat": 3}, 3)
    assert "player aid" in text_of(pdf[2])


@pytest.mark.parametrize(("bleed", "front"), [(0, (10.5, 16.5, 63, 88)), (3, (14, 13.5, 88, 63))])
def test_a_back_lies_behind_its_front(bleed, front):
    """With bleed, two by four cards of 94 by 69 mm lie on their side."""
    origin = game(rulebook=drawn(colour="red", copies=1, where="card == axe"))
    face, back = (
        page.placed[0] for page in lay_out(pack(origin), Layout(PAPERS["a4"], bleed, True))
    )
    x, y, width, height = front
    assert (face.area, back.area) == (front, (210 - x - width, y, width, height))
    assert back.turn == -face.turn

    pdf = printed(f"--duplex --bleed {bleed}")
    assert text_of(pdf[1]) == ""
    left, top, right, bottom = extent(pdf[2], (0xA8, 0x38, 0x2A))
    inked = [x - bleed, y - bleed, x + width + bleed, y + height + bleed]
    assert [left, top, right, bottom] == pytest.approx(inked, abs=0.6)
    behind = extent(pdf[3], (0x2C, 0x60, 0x89))
    assert behind[0] + behind[2] == pytest.approx(2 * 210 - left - right, abs=0.8)
    assert behind[1] + behind[3] == pytest.approx(top + bottom, abs=0.8)


def test_cut_marks_line_up_with_every_cut_and_touch_no_card():
    page = lay_out(pack(game()), Layout(PAPERS["a4"]))[0]
    assert {mark.x for mark in page.marks if not mark.width} == {10.5, 73.5, 136.5, 199.5}
    assert {mark.y for mark in page.marks if not mark.height} == {16.5, 104.5, 192.5, 280.5}
    for x, y, width, height in page.marks:
        assert x + width < 10.5 or x > 199.5 or y + height < 16.5 or y > 280.5


def test_a_board_is_tiled_without_gap_or_overlap():
    box = pack(game(tables=GAME["tables"] | {"land": {"grid": {"width": 20, "height": 14}}}))
    board = next(kit.parts[0] for kit in box.kits if kit.kind == "board")
    assert 20 * 22 < board.size.width < 21 * 22
    tiles = [one for page in lay_out(box, Layout()) for one in page.placed if one.part is board]
    assert len(tiles) == 4  # On its side, about 320 by 452 mm, on sheets that take 190 by 277.
    corners = [(t.window.x - t.area.x, t.window.y - t.area.y) for t in tiles]
    width, height = board.size.height / 2, board.size.width / 2
    assert corners == [pytest.approx((x, y)) for y in (0, height) for x in (0, width)]
    assert all(tile.window[2:] == pytest.approx((width, height)) for tile in tiles)


def test_a_tile_covers_one_hex():
    kits = {kit.name: kit for kit in pack(find_origin("lakeland")).kits}
    assert kits["Tiles"].count == 7 + 5 + 5 + 4 + 3
    assert kits["Tiles"].parts[0].size == pytest.approx((30, 30 * 2 / math.sqrt(3)))
    assert 7 * 30 < kits["Hexes"].parts[0].size.width < 7.5 * 30


@pytest.mark.slow
def test_sheets_for_a_virtual_tabletop_hold_69_cards_and_a_back():
    game(rulebook=drawn(colour="red", copies=36))
    assert run("coloma print fair --png sheets").status == 0
    names = ["deck-1-10x7-69-cards.png", "deck-2-3x2-3-cards.png", "deck-back.png"]
    assert sorted(path.name for path in Path("sheets").iterdir()) == names
    assert not list(Path().glob("*.pdf"))
    sheet = Image.open(f"sheets/{names[0]}").convert("RGB")
    assert sheet.size == (10 * 409, 7 * 572)  # A tenth of 4,096, and 88/63 of that.
    corners = [sheet.getpixel((n % 10 * 409 + 1, n // 10 * 572 + 1)) for n in range(70)]
    assert corners == [(0xA8, 0x38, 0x2A)] * 69 + [(0x2C, 0x60, 0x89)]


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in shipped_games() if name != "coloma"])
def test_a_shipped_game_prints_with_its_aid_and_no_warning(name):
    ran = run(f"coloma print {name} --out out.pdf")
    assert (ran.status, ran.err) == (0, "")
    pages = [text_of(page) for page in pdfium.PdfDocument(Path("out.pdf").read_bytes())]
    assert any("player aid" in text for text in pages[2:])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--paper a3", "a4 or letter"),
        ("--bleed nan", "from 0 to 6"),
        ("--card-size 500x88", "from 25 to 180"),
        ("--players 4", "for 2 or 3 players"),
        ("--changed", "needs a --variant"),
        ("--out fair/game.yaml", "names a PDF"),
        ("--out fair/game.yaml/out.pdf", "Cannot write"),
    ],
)
def test_a_wrong_call_is_explained(options, cause):
    ran = run(f"coloma print fair {options}")
    assert (ran.status, cause in ran.err) == (2, True)


# Text


def lines(text, width=200):
    return [(line, style.size) for line, style, _ in set_lines([(text, Style(20))], width, 400)]


def test_line_breaks_are_kept():
    origin = game(cards={"axe": {"about": "Chop.\nRest."}, "boat": {}})
    assert {"Chop.", "Rest."} <= {t.text for t in pack(origin).kits[0].parts[0].canvas.labels}


def test_japanese_breaks_between_characters_at_full_size():
    """Five fit on a line, but no line may start with a stop."""
    assert lines("カードを引。そして捨てる", 102) == [
        ("カードを", 20),
        ("引。そして", 20),
        ("捨てる", 20),
    ]


def test_right_to_left_punctuation_is_on_the_left():
    word = "\u05e9\u05dc\u05d5\u05dd"
    origin = game(cards={"axe": {"about": f"{word}!"}, "boat": {}})
    assert f"&#x202b;{word}!&#x202c;" in write_book(origin).files["pictures/cards-axe.svg"]
    page = printed()[1].get_textpage()
    letters = [chr(pdfium.raw.FPDFText_GetUnicode(page, n)) for n in range(page.count_chars())]
    left = {letter: page.get_charbox(letters.index(letter))[0] for letter in f"{word}!"}
    assert min(left, key=left.get) == "!"


def test_an_icon_stands_between_its_words():
    canvas = draw_card(Item("", text="Pay [coin] or [gem]", inline={"coin": "M1 1h9"}), Design())
    pay, rest = canvas.labels
    middle = float(re.search(r"M1 1h9.*translate\((\S+)", canvas.svg(""))[1]) + 17 * 1.15 / 2
    assert (pay.text, pay.anchor, rest.text, rest.anchor) == ("Pay", "end", "or [gem]", "start")
    assert pay.x + 8 < middle < rest.x - 8


def test_a_text_is_never_typesetting_code():
    code = '#read("game.yaml") $x$'
    game(name=code, cards={"axe": {"about": code}, "boat": {}})
    pdf = printed()
    assert all("#read(" in text_of(page) for page in pdf)


def test_a_character_that_no_font_has_is_named():
    game(cards={"axe": {"name": "Hache é \U00030edd"}, "boat": {}})
    ran = run("coloma print fair")
    assert "no font for \U00030edd (U+30EDD" in ran.err
    assert Path("fair.pdf").exists()


def test_a_text_that_is_cut_short_is_named():
    box = pack(game(cards={"axe": {"about": "Chop wood. " * 300}, "boat": {"about": "Wait…"}}))
    assert box.warnings == ["The text of 'Axe' does not fit, and is cut short."]


@pytest.mark.slow
def test_a_discount_is_no_ability():
    files = write_book(find_origin("coloma")).files
    card = ElementTree.fromstring(files["pictures/building-lumber_yard.svg"])[0].text
    assert "Discount: Pay 1 Buck less" in card
    assert "Ability" not in card


# Art


def art_on_the_axe(origin):
    found = re.search(r"base64,([^\"]+)", write_book(origin).files["pictures/cards-axe.svg"])
    return base64.b64decode(found[1])


def with_art(name):
    tables = {"cards": {"columns": {"picture": {"type": "text", "default": ""}}}}
    return game(tables=tables, cards={"axe": {"picture": name}, "boat": {}})


def test_art_is_found_by_a_cards_name():
    save_art("art/Axe.JPG")
    save_art("art/back.png", (0, 255, 0))
    pdf = printed("--duplex")
    left, _, right, _ = extent(pdf[2], (255, 0, 255))
    assert (left, right) == pytest.approx((10.5 + 3, 199.5 - 3), abs=0.6)
    assert extent(pdf[3], (0, 255, 0)) == pytest.approx([8.5, 14.5, 201.5, 282.5], abs=0.6)


@pytest.mark.slow
def test_only_an_images_pixels_reach_a_page():
    save_art("art/a.jpg", size=(3000, 1500), comment=b"<script>alert(1)</script>")
    content = art_on_the_axe(origin := with_art("art\\a.jpg"))
    assert b"script" not in content
    assert Image.open(io.BytesIO(content)).size == (1200, 600)
    assert "a.jpg" not in write_book(origin).files["pictures/cards-axe.svg"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../outside.png", "must lie in the game's folder"),
        ("/outside.png", "must lie in the game's folder"),
        ("art/link.png", "a link that leads out"),
        ("art/drawing.png", "cannot be read as a PNG, JPEG or WebP"),
        ("art/cut.png", "cannot be read as a PNG, JPEG or WebP"),
        ("art/drawing.svg", "is not a PNG, JPEG or WebP"),
        ("art/huge.png", "more than 40,000,000 pixels"),
        ("art/heavy.png", "more than 20,000,000 bytes"),
        ("art/hugr.png", "There is no file .* Did you mean 'art/huge.png'"),
    ],
)
def test_a_bad_image_is_refused_at_the_line_that_names_it(name, cause):
    save_art("../outside.png")
    Path("fair/art/link.png").symlink_to(Path("outside.png").resolve())
    Path("fair/art/cut.png").write_bytes(Path("outside.png").read_bytes()[:60])
    for drawing in ("drawing.png", "drawing.svg"):
        Path("fair/art", drawing).write_text("<svg><script>alert(1)</script></svg>")
    Image.new("1", (8000, 5001) if name == "art/huge.png" else (1, 1)).save("fair/art/huge.png")
    with Path("fair/art/heavy.png").open("wb") as heavy:
        heavy.truncate(20_000_001)
    with pytest.raises(RulesError, match=cause) as raised:
        pack(game(rulebook=drawn(art=name)))
    assert raised.value.faults[0].at.file.endswith("game.yaml")
