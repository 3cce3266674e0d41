"""Rows from a spreadsheet are the rows that the same cards in YAML give."""

import datetime
import io
import json
import pickle
import warnings
import zipfile
from pathlib import Path

import openpyxl
import pytest

import coloma
from coloma.document import limits
from coloma.engine import rules_of
from coloma.engine.saves import checksum
from tests.authoring.authoring_support import run, write
from tests.installed import need

pytestmark = pytest.mark.filterwarnings("error")

GAME = """\
game: fair
source: stand-in
players: {min: 2, max: 2}
tables:
  goods: {}
  cards:
    sheet: cards.csv
    columns:
      cost: amounts of goods
      victory_points: number
      rare: {type: flag, default: false}
      ability: {type: effects, default: []}
      next: {type: one of cards, default: none}
      prizes: {type: list of numbers, default: []}
      foes: {type: list of cards, default: []}
      worth: {type: number formula, default: 0}
goods: {coins: {name: coin, prefix: $}, wood: {}}
state: {players: {coins: number}}
verbs:
  earn:
    takes: {count: number, times: {type: number, default: 1}}
    does: [change: {me.coins: count * times}]
  take_five: {does: [earn: 5]}
play:
  - in_turn: players
    do: [{choose: card, from: cards}, run: card.ability]
result: {score: me.coins}
"""
CLEAN = """\
Name,Cost,Victory Points,Rare,Ability
Axe,2 wood,1,,
Café Noir,1 coin + 3 wood,-2,yes,earn: 2
"""
ROWS = {
    "axe": {"name": "Axe", "cost": {"wood": 2}, "victory_points": 1},
    "café_noir": {
        "name": "Café Noir",
        "cost": {"coins": 1, "wood": 3},
        "victory_points": -2,
        "rare": True,
        "ability": [{"earn": 2}],
    },
}
SPREAD = "Axe,,2,1,,\nCafé Noir,1,3,-2,yes,earn: 2\n"
HEAD, AXE, CAFE = CLEAN.splitlines()


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def loaded(sheet, game=GAME, variants=()):
    name = "cards.xlsx" if sheet[:2] == b"PK" else "cards.csv"
    return coloma.loads({"game.yaml": game.replace("cards.csv", name), name: sheet}, variants)


def rows(*given, **options):
    return rules_of(loaded(*given, **options)).plain()["cards"]


def faults(*given, **options):
    with pytest.raises(coloma.RulesError) as caught:
        loaded(*given, **options)
    return str(caught.value).split("\n")


def with_cell(heading, text):
    cells = {"Name": "Axe", "Cost": "", "Victory Points": "1"} | {heading: text.replace('"', '""')}
    return "\t".join(cells) + "\n" + "\t".join(f'"{cell}"' for cell in cells.values())


def workbook(*lines, change=None, **parts):
    """`parts` replace text in the first tab's XML, to give what a spreadsheet program saves."""
    book, saved, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for line in lines:
        book.active.append(line.split(",") if isinstance(line, str) else line)
    if change:
        change(book)
    book.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            text = old.read(name).decode()
            for before, after in parts.values() if name.endswith("sheet1.xml") else ():
                assert before in text
                text = text.replace(before, after)
            new.writestr(name, text)
    return changed.getvalue()


FORMS = {
    "clean": CLEAN,
    **{f"separator {s!r}": CLEAN.replace(",", s) for s in (";", "\t", "|", ", ")},
    **{e: CLEAN.encode(e) for e in ("utf-8-sig", "utf-16", "cp1252", "mac-roman", "cp850")},
    "line endings": CLEAN.replace("\n", "\r\n") + "\x1a",
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "separate accents": CLEAN.replace("é", "e\u0301"),
    "capitals": CLEAN.replace(HEAD, " NAME ,cost,victory_points,RARE?,Ability "),
    "loose headings": CLEAN.replace(HEAD, "Card name,Costs,Victory points (VP),Rare,Ability"),
    "title": f"Cards\nDraft 2; by Ann, for Bo\n,,,,\n{CLEAN}",
    "empty rows": f"\n{HEAD}\n\n{AXE}\n,,,,\n{HEAD}\n# Buildings\n{CAFE}\n,,0,FALSE,\n",
    "margin": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "notes": f'Notes,{HEAD},Source\n"a, ""b""\nc",{AXE},Base\n#REF!,{CAFE},\nLater\n',
    "colours first": f"Colour,{HEAD}\n#ff0000,{AXE}\n# todo,{CAFE}\n# Later,,,3\n",
    "numbers": CLEAN.replace(",1,", ",+1.0,").replace("-2", '"\u22122,00"'),
    "spread": f"Name,Cost: coins,Wood cost,Victory Points,Rare,Ability\n{SPREAD}",
    "spread, bare": f"Name,Coin,WOOD,Victory Points,Rare,Ability\n{SPREAD}",
    "spread, under": f"Name,Cost,,Victory Points,Rare,Ability\n,Coins,Wood,,,\n{SPREAD}",
    "spread, over": f",Cost,,,,\nName,Coins,Wood,Victory Points,Rare,Ability\n{SPREAD}",
    "workbook": workbook("Title", "", HEAD, ["Axe", "2 wood", 1.0], CAFE),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_sheet_gives_the_same_rows_however_it_was_saved(form):
    assert rows(FORMS[form]) == ROWS


@pytest.mark.parametrize(
    ("heading", "text", "value"),
    [
        *[("name", text, text) for text in ("007", "1.10", "TRUE", "Axe #2", "No", "山の斧")],
        ("name", '="007"', "007"),
        *[("cost", text, {"wood": 2}) for text in ("wood: 2", "{wood: 2}", "Wood x2", "2x Wood")],
        *[("cost", text, {"wood": 2}) for text in ("wood, wood", "2\xa0woods", "2wood")],
        *[("cost", text, {}) for text in ("", "0", "-", "free")],
        ("cost", "$4; 1 Wood", {"coins": 4, "wood": 1}),
        *[
            ("victory_points", text, 1000)
            for text in ("1 000", "1'000", "1,000.00", "$1000", "1E+03")
        ],
        ("victory_points", "1.000.000", 1_000_000),
        ("rare", "X", True),
        ("rare", "No", False),
        ("next", "AXE", "axe"),
        ("prizes", "5, 3; 1", [5, 3, 1]),
        ("foes", "Axe, axe", ["axe", "axe"]),
        ("worth", "3", 3),
        ("worth", "min(me.coins, 2)", "min(me.coins, 2)"),
        ("ability", "Earn 2; Take five", [{"earn": 2}, "take_five"]),
        ("ability", "earn: 2\nearn: min(1, 2)", [{"earn": 2}, {"earn": "min(1, 2)"}]),
        ("ability", "earn: 2, times: 3, earn: 1", [{"earn": 2, "times": 3}, {"earn": 1}]),
        (
            "ability",
            "say: Hello, Ann's here; say: 007",
            [{"say": "Hello, Ann's here"}, {"say": "007"}],
        ),
        ("ability", "[{earn: 2}, take_five]", [{"earn": 2}, "take_five"]),
        ("ability", "- earn: 2\n  times: 2", [{"earn": 2, "times": 2}]),
        ("ability", "if: me.coins, then: [take_five]", [{"if": "me.coins", "then": ["take_five"]}]),
    ],
)
def test_a_cell_has_its_value(heading, text, value):
    (row,) = rows(with_cell(heading.replace("_", " ").title(), text)).values()
    assert row[heading] == value


def test_ids_are_given_or_made_from_names():
    names = ["Miner's Pick", "007", "None", "Gold-Rush!", "सिक्के"]
    sheet = "ID,Name,Cost,Victory points\nX1,Axe,,1\n2,Axe,,1\n"
    sheet += "".join(f",{name},,1\n" for name in names)
    made = ["X1", "card_2", "miners_pick", "card_007", "card_none", "gold_rush", "सिक्के"]
    assert list(rows(sheet)) == made


@pytest.mark.parametrize(
    ("sheet", "fault"),
    [
        (
            with_cell("Victory Points", "1.000"),
            "2:3: Row 2, column C (Victory Points): 1.000 could",
        ),
        (with_cell("Victory Points", "1,000"), "1,000 could be 1000 or 1."),
        (with_cell("Victory Points", "2,5"), "Expected a whole number, but found 2.5."),
        (with_cell("Victory Points", "9" * 12), "beyond the limit"),
        (with_cell("Victory Points", ""), "This is empty."),
        (with_cell("About", "#NAME?"), "column D (About): This cell shows the error #NAME?."),
        (with_cell("About", "a\x1b[2J"), "control character"),
        (with_cell("Cost", "2 wod"), "There is no 'wod' in goods. Did you mean 'wood'?"),
        (with_cell("Cost", "2"), "Say what there is 2 of"),
        (with_cell("Cost", "-2 wood"), "0 or more"),
        (with_cell("Rare", "maybe"), "Expected yes or no"),
        (with_cell("Next", "Ax"), "Did you mean 'axe'?"),
        (with_cell("Ability", "ern: 2"), "2:4: Row 2, column D (Ability): Unknown verb 'ern'."),
        (with_cell("Ability", "[earn: 2"), "(Ability): This is not valid YAML"),
        (with_cell("Worth", "me.cions"), "(Worth): A player has no 'cions'."),
        (with_cell("Name", ""), "This row needs a name or an id"),
        (with_cell("cost ", "1 wood"), "1:4: Row 1, column D (cost): Column B also gives 'cost'."),
        (f"{CLEAN}AXE,,1", "4:1: Row 4, column A (Name): Row 2 is also 'axe'."),
        (f'{CLEAN}"Saw,,1\nAwl,,1', "4:1: A quote in this row is not closed"),
        (f"{CLEAN}Saw,,1,,say: a, b", "4:6: Row 4, column F: This row has more cells"),
        (CLEAN.replace("Victory Points", "VP"), "1:1: No column is headed 'victory_points'."),
        (CLEAN.replace("Cost", "Cots"), "(Cots): No column is headed 'cost'. Is this it?"),
        (CLEAN.replace("Name", "Thing"), "needs a column headed 'Name' or 'Id'"),
        (CLEAN.replace("Café", "Кафе").encode("cp1251"), "3:1: Cannot tell this file's encoding."),
        ("a,b\n1,2", "No row near the top has the headings of cards"),
        ("", "This sheet is empty."),
        (b"\xd0\xcf\x11\xe0 old", "Save it again, as XLSX or CSV."),
        (f"{HEAD}\n" + "a,,1\n" * 40_000, "more than 100,000 values"),
        (b"x" * (limits.FILE_BYTES + 1), "larger than the limit"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_fault_names_its_place(sheet, fault):
    (found,) = faults(sheet)
    assert found.startswith("cards.csv:")
    assert fault in found


@pytest.mark.parametrize(
    ("points", "ability", "count"), [("x", "", 1), (1, "ern: 1", 1), ("x", "[", 2)]
)
def test_one_bad_column_is_one_fault(points, ability, count):
    found = faults(HEAD + "".join(f"\nCard {n},,{points},,{ability}" for n in range(150)))
    assert len(found) == count
    assert found[0].endswith("in rows 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 and 139 more.")


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        (CLEAN.replace("Rare", "Rar"), r"column D \(Rar\): This column is not read. .* 'rare'"),
        (f"Name,Coins,Wod,Victory Points,Rare,Ability\n{SPREAD}", "not read.* 'cost: wood'"),
        (with_cell("Wood", "2"), "not read.* 'cost: wood'"),
        (HEAD, "No row follows"),
        (f"{CLEAN}Total,,-1,,", "a row of totals"),
        (with_cell("Worth", "min(3, 1,000)"), "separate numbers"),
        (with_cell("Ability", "say: We are #1"), "starts a comment"),
    ],
)
def test_a_doubt_is_a_warning(sheet, warning):
    with pytest.warns(UserWarning, match=warning):
        assert "total" not in rows(sheet)


@pytest.mark.parametrize(("encoding", "name"), [("cp1251", "Кафе"), ("", "きれいな斧")])
def test_other_code_pages(encoding, name):
    game = GAME.replace("csv\n", f"csv\n    encoding: {encoding}\n") if encoding else GAME
    sheet = CLEAN.replace("Café Noir", name).encode(encoding or "shift_jis")
    assert rows(sheet, game)[name.lower()]["name"] == name


def test_a_heading_that_fits_two_amounts_is_a_fault():
    game = GAME.replace("      rare:", "      gift: amounts of goods\n      rare:")
    assert "Head it 'cost wood' or 'gift wood'." in faults("Name,Wood\nAxe,1", game)[0]


def test_columns_need_not_be_declared():
    game = "game: g\nsource: stand-in\nplayers: {min: 1, max: 1}\nplay: []\nresult: {score: 0}\n"
    game += "tables: {cards: {sheet: cards.csv, copies: quantity}}"
    sheet = "Name,Qty,Hit Points,Flying,Code,Notes\nBat,2,3,x,007,Hm\nRat,,,,12,\n"
    state = loaded(sheet, game).new()
    assert state.evaluate("[len(copies(cards)), bat.hit_points, rat.hit_points]") == [3, 3, 0]
    assert state.evaluate("bat.flying and not rat.flying and bat.code == '007'")
    assert "Row 4, column C" in faults(f"{sheet}Cat,1,3o", game)[0]


def test_yaml_adds_rows_and_columns_and_sheets_refer_to_each_other():
    game = GAME.replace("  goods: {}\n", "").replace("goods: {coins", "#")
    files = {
        "game.yaml": game + "cards: {axe: {victory_points: 4}, saw: {cost: {}, victory_points: 0}}",
        "more.yaml": "tables: {goods: {sheet: data/goods.tsv}}",
        "cards.csv": "Name,Pine Logs\nAxe,2",
        "data/goods.tsv": "Id\tName\nwood\tPine Log",
    }
    state = coloma.loads(files).new()
    assert state.evaluate("[axe.cost.wood, axe.victory_points, saw.number]") == [2, 4, 2]
    (fault,) = faults(CLEAN, GAME + "cards: {axe: {victory_points: 4}}")
    assert "'victory_points' of 'axe' is already given at cards.csv:2:3." in fault


def test_saves_and_pickles_carry_the_rows_and_name_no_file():
    write("fair/game.yaml", GAME)
    write("fair/cards.csv", CLEAN)
    state = coloma.load("fair").new()
    state.save("save.json")
    write("fair/cards.csv", CLEAN.replace("-2", "7"))
    assert coloma.load("fair").new().evaluate("café_noir.victory_points") == 7
    Path("fair/cards.csv").unlink()
    for again in (coloma.resume("save.json"), pickle.loads(pickle.dumps(state))):
        again.apply(again.legal_actions()[1])
        assert again.evaluate("[players[0].coins, café_noir.victory_points]") == [2, -2]
    saved = json.loads(Path("save.json").read_text(encoding="utf-8"))
    assert "cards.csv" not in str(saved)
    saved["rules"]["tables"]["cards"]["sheet"] = write("cards.csv", CLEAN)
    write("save.json", json.dumps(saved | {"checksum": checksum(saved)}))
    with pytest.raises(coloma.RulesError, match="cannot name a sheet"):
        coloma.resume("save.json")


@pytest.mark.parametrize(
    "name",
    ["../out.csv", "a/../../out.csv", "..\\out.csv", "FULL", "C:out.csv", "to.csv", "up/out.csv"],
)
def test_a_sheet_is_never_read_from_outside_its_folder(name):
    outside = Path(write("out.csv", CLEAN)).resolve()
    write("fair/game.yaml", GAME.replace("cards.csv", name.replace("FULL", str(outside))))
    Path("fair/to.csv").symlink_to(outside)
    Path("fair/up").symlink_to(outside.parent)
    with pytest.raises(coloma.RulesError, match=r"game.yaml:7:12: A sheet must lie in the folder"):
        coloma.load("fair")


def test_rules_given_as_text_read_no_sheet_from_disk():
    write("cards.csv", CLEAN)
    with pytest.raises(coloma.RulesError, match=r"There is no file 'cards.csv'"):
        coloma.loads(GAME)
    with pytest.raises(coloma.RulesError, match=r"There is no file 'cards.csv'"):
        coloma.loads("tinkers", ["variant: V\ntables: {cards: {sheet: cards.csv}}"])


def varied(sheet):
    return {"v.yaml": "variant: V\ntables: {cards: {sheet: v.csv}}", "v.csv": sheet}


def test_a_variant_is_credited_with_only_what_its_sheet_changes():
    marked = GAME.replace("csv\n", "csv\n    source: rulebook\n")
    edited = CLEAN.replace("1 coin + 3 wood", "3 wood") + "Saw,,4,no,"
    found = rows(CLEAN, marked, varied(edited))
    assert found["axe"] == ROWS["axe"] | {"source": "rulebook"}
    assert found["café_noir"]["cost"] == {"coins": 0, "wood": 3}
    assert found["café_noir"]["sources"] == {"cost.coins": {"variant": "V"}}
    assert found["saw"]["source"] == {"variant": "V"}


def test_an_empty_cell_in_a_variant_keeps_the_value_and_a_dash_clears_it():
    with pytest.warns(UserWarning, match="keeps the old value"):
        found = rows(CLEAN, GAME, varied("Name,Victory Points,Ability\ncafé noir,,-"))
    assert (found["café_noir"]["victory_points"], found["café_noir"]["ability"]) == (-2, [])


def test_that_holds_for_each_column_of_amounts():
    with pytest.warns(UserWarning, match="column C .* keeps the old value"):
        assert rows(CLEAN, GAME, varied("Name,Coins,Wood\nCafé Noir,5,"))["café_noir"]["cost"] == {
            "coins": 5,
            "wood": 3,
        }
    found = rows(CLEAN, GAME, varied("Name,Coins,Wood\nCafé Noir,5,0\nAxe,,-"))
    assert [row["cost"] for row in found.values()] == [{"wood": 0}, {"coins": 5, "wood": 0}]


def test_a_variant_changes_rows_that_are_in_yaml():
    variant = {"v.yaml": "variant: V\ntables: {cards: {sheet: v.csv}}", "v.csv": "Name\nAce\nKing"}
    state = coloma.loads("kuhn-poker", variant).new()
    assert state.evaluate("[card.name for card in cards]") == ["Jack", "Queen", "King", "Ace"]


def test_marks_diff_and_the_worksheet():
    write("fair/game.yaml", GAME)
    write("fair/cards.csv", f"{HEAD},Source,Reason\n{AXE},Ruling,Smudged\n{CAFE},Stand in,\n")
    assert run("coloma new box.yaml --of fair --from-box").status == 0
    box = Path("box.yaml").read_text(encoding="utf-8")
    assert "café_noir:" in box
    assert "axe:" not in box
    write("box.yaml", box.replace("victory_points: -2", "victory_points: 6"))
    assert "-2 → 6" in run("coloma diff fair --variant box.yaml").out


def test_check_warns_of_a_sheet_that_nothing_names():
    write("fair/game.yaml", GAME)
    for name in ("cards.csv", "cards.xlsx", "~$events.xlsx", "events.csv", "variants/v.csv"):
        write(f"fair/{name}", CLEAN)
    write("fair/variants/v.yaml", varied("")["v.yaml"])
    ran = run("coloma check fair")
    assert (ran.status, ran.err.count("No table names")) == (0, 1)
    assert "events.csv:1:1: Warning: No table names this sheet" in ran.err


def test_the_served_rulebook_notices_a_changed_sheet():
    need("mkdocs")
    from coloma.loading.origin import find_origin
    from coloma.rulebook.serving import Server

    write("cards.csv", CLEAN)
    rebuilt = []
    origin = find_origin(write("fair.yaml", GAME))
    with warnings.catch_warnings(action="ignore"):
        server = Server(origin, Path("site"), 0, lambda: rebuilt.append(True), print)
    server._rebuild_if_saved()
    write("cards.csv", f"{CLEAN}Saw,,1")
    server._rebuild_if_saved()
    server.server_close()
    assert rebuilt == [True]


def test_a_workbook_gives_what_it_shows():
    def change(book):
        book.active["A2"].number_format = "000"
        book.active["C2"].number_format = "0.000"
        book.active.merge_cells("B2:B3")

    lines = [HEAD, [7, "2 wood", 1, True], ["Saw", None, "=C2*3", None, None, "=1/0"]]
    found = rows(workbook(*lines, change=change, saved=("C2*3</f><v />", "C2*3</f><v>3</v>")))
    assert found == {
        "card_007": {"name": "007", "cost": {"wood": 2}, "victory_points": 1, "rare": True},
        "saw": {"name": "Saw", "cost": {"wood": 2}, "victory_points": 3},
    }


def test_a_tab_is_chosen_by_its_name_or_its_headings():
    def add(title):
        return lambda book: [
            tab.append(line.split(","))
            for tab in [book.create_sheet(title)]
            for line in (HEAD, AXE)
        ]

    assert list(rows(workbook("Read me", change=add("Deck")))) == ["axe"]
    assert list(rows(workbook(HEAD, CAFE, change=add("Cards")))) == ["axe"]
    two = workbook(HEAD, "Saw,,x", change=add("Deck"))
    assert "'Sheet' and 'Deck' could both hold cards" in faults(two)[0]
    assert list(rows(two, GAME.replace("csv\n", "csv\n    tab: Deck\n"))) == ["axe"]
    (fault,) = faults(two, GAME.replace("csv\n", "csv\n    tab: Sheet\n"))
    assert fault.startswith("cards.xlsx[Sheet]:2:3: Row 2, column C")


@pytest.mark.parametrize(
    ("cell", "parts", "fault"),
    [
        ("=1+1", {}, "2:3: Row 2, column C (Victory Points): This formula has no saved value"),
        ("=1+1", {"zero": ("<v />", "<v>0</v>")}, "This formula has no saved value"),
        (datetime.date(2024, 1, 2), {}, "has made a date"),
        (1.5, {}, "Expected a whole number, but found 1.5."),
        (1, {"bomb": ("<sheetData>", "<sheetData>" + " " * 11_000_000)}, "Unpacked, this"),
        (1, {"many": ("</sheetData>", "<row/>" * 400_000 + "</sheetData>")}, "Unpacked, this"),
        (1, {"far": ('<row r="2"', '<row r="99999999999"')}, "counting empty ones"),
        (1, {"entity": ("<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet')}, "not a whole"),
        (1, {"cut": ("</sheetData>", "<")}, "not a whole XLSX file"),
    ],
)
def test_a_faulty_workbook_is_named(cell, parts, fault):
    (found,) = faults(workbook(HEAD, ["Axe", "", cell], **parts))
    assert fault in found
