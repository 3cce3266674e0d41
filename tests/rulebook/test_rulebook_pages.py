"""The shipped games' rulebooks. Expected values are the rule sheets', or the variant's own."""

import re
from xml.etree import ElementTree

import pytest
from rulebook_support import ROOT, origin, prose, shipped, written

from coloma.document import files
from coloma.document.marks import marked_entries
from coloma.document.nodes import Node
from coloma.language.syntax import split_text
from coloma.rulebook.book import write_book
from tests.engine.support import VARIANTS

GAMES = ("coloma", "carson-city")


def everything(book):
    return "\n".join(prose(text) for name, text in book.files.items() if name.endswith(".md"))


@pytest.mark.slow
@pytest.mark.parametrize("edition", [(game,) for game in files.shipped_games()] + VARIANTS, ids=str)
def test_nothing_is_left_out_or_unfilled(edition):
    book = shipped(*edition)
    assert not book.left_out
    for name, text in book.files.items():
        if name.endswith(".svg"):
            assert "…" not in "".join(ElementTree.fromstring(text).itertext()), name
        elif not name.startswith("examples-"):
            words = re.sub(r"\{#[\w-]+\}", "", prose(text))
            assert not re.search(r"[{}\0]|\bme\.\w|\w_\w", words), name


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_order_of_teaching(game):
    [chapters] = shipped(game).nav[0].values()
    titles = [title for chapter in chapters for title in chapter]
    assert titles[1:4] == ["Components", "Set-up", "A round"]
    assert "The actions" in titles
    assert titles[-2:] == ["Final scoring", "Special cases"]


def test_set_up_by_player_count():
    page = prose(shipped("coloma").files["setup.md"])
    assert "| Players | 2 | 3 | 4 | 5 |" in page
    assert "| Barrels at the Hideout | 4 | 4 | 4 | 5 |" in page
    assert "| Hotels | 4 | 6 | 8 | 10 |" in page
    assert "| Bridges of each kind | 1 | 2 | 2 | 3 |" in page


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "table", "page"),
    [
        ("coloma", "sites", "sites"),
        ("coloma", "buildings", "buildings"),
        ("coloma", "bridges", "bridges"),
        ("coloma", "barrels", "barrels"),
        ("coloma", "spaces", "frontier"),
        ("coloma", "lands", "frontier"),
        ("coloma", "shootout_charts", "charts"),
        ("carson-city", "personalities", "personalities"),
        ("carson-city", "actions", "squares"),
        ("carson-city", "buildings", "buildings"),
    ],
)
def test_the_reference_has_every_row(game, table, page):
    text = prose(shipped(game).files[f"{page}.md"])
    names = origin(game).read().words.tables[table].columns["name"].values
    assert [name for name in names if name not in text] == []


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_ruling_is_listed_with_its_reason(game):
    reasons = [
        (node.get("reason") if node.option("source") == "ruling" else node["ruling"]).text
        for _, entry in marked_entries(origin(game).read().document)
        for node in entry.walk()
        if node.option("source") == "ruling" or "ruling" in node
    ]
    page = prose(shipped(game).files["rulings.md"])
    assert len(reasons) > 15
    assert [reason for reason in reasons if reason not in page] == []


def test_stand_ins_are_told_from_printed_values():
    page = prose(shipped("carson-city").files["stand-ins.md"])
    assert "| Worker | Name: Worker. |" in page
    assert "Banker" not in page


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_invariant_and_example_is_told(game):
    rules, book = origin(game).read(["examples"]), shipped(game)
    truths, text = prose(book.files["always-true.md"]), everything(book)
    assert all(invariant.says in truths for invariant in rules.invariants)
    assert all(e["name"].text in text for e in rules.document.section("examples").values())


def test_the_readmes_picture_is_what_the_rules_draw():
    drawn = shipped("coloma").files["pictures/frontier.svg"]
    is_current = (ROOT / "docs/images/frontier.svg").read_text(encoding="utf-8") == drawn
    assert is_current, "Redraw it with: python scripts/build_site.py --picture"


def test_the_text_links_to_the_glossary():
    assert "[Signpost](glossary.md#signpost)" in shipped("coloma").files["round.md"]


NOT_PROSE = {"icons", "phrases", "scenes", "at", "does", "rules", "pictures", "examples", "see"}
NOT_PROSE |= {"in", "where", "when", "spaces", "filled", "copies", "links", "edges", "after"}
NOT_PROSE |= {"print"}
NUMBER = re.compile(r"\d|\b(two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b", re.I)


def texts(node, depth=0):
    for key, child in node.children().items():
        if key not in NOT_PROSE or (key == "pictures" and depth == 0):
            yield Node(key, child.start) if isinstance(node.value, dict) and " " in key else child
            yield from texts(child, depth + 1)


@pytest.mark.slow
@pytest.mark.parametrize("edition", [(game,) for game in GAMES] + VARIANTS, ids=str)
def test_prose_holds_no_bare_number(edition):
    annex = origin(*edition).read(["rulebook"]).document["rulebook"]
    strings = [node for node in texts(annex) if isinstance(node.value, str | int)]
    bare = [
        f"{node.at}: {piece}"
        for node in strings
        for piece in split_text(node.text, node.at)
        if isinstance(piece, str) and NUMBER.search(re.sub("[Tt]wo.players", "", piece))
    ]
    assert len(strings) > 200
    assert bare == []


@pytest.mark.slow
def test_a_variant_changes_every_place_where_a_value_appears(tmp_path):
    variant = """
        variant: Odd numbers
        hotel: {at_most: 61}
        events: {site_4: {reward: [{gain: {bucks: 73}}]}}
        spaces: {uniontown: {reward: [{gain: {bucks: 89}}]}}
        buildings: {saloon: {ability: [{gain: {vp: 97}}]}}
    """
    book = write_book(origin("coloma", written(tmp_path, variant)))

    def places(number):
        found = {n for n, t in book.files.items() if re.search(number, prose(t))}
        return {name.partition(".")[0] for name in found} - {"differences", "stand-ins"}

    assert places(r"up to 61\b") == {"scoring", "aid"}
    assert places("ain 73 Bucks") >= {"round", "sites", "aid"}
    assert places("Gain 89 Bucks") >= {"frontier", "pictures/frontier"}
    assert places("97 VP") >= {"buildings", "pictures/building-saloon"}
    assert "up to 6 VP" in everything(shipped("coloma"))
    assert not re.search(r"up to 6\b", prose(book.files["scoring.md"] + book.files["aid.md"]))
    assert "<mark>61</mark>" in book.files["scoring.md"]
    assert book.files["buildings.md"].count("card changed") == 1
    assert "<mark>" not in book.files["setup.md"]
    assert "| Event 4 | Gain 2 Bucks | Gain 73 Bucks |" in prose(book.files["differences.md"])


@pytest.mark.slow
def test_a_variants_rulebook_teaches_its_rules():
    base, red = shipped("carson-city"), shipped("carson-city", "red-personalities")
    assert "differences.md" not in base.files
    assert "<mark>" not in "".join(base.files.values())
    assert "white cowboy" in prose(base.files["special_cases.md"] + base.files["components.md"])
    assert "white cowboy" not in prose(red.files["special_cases.md"] + red.files["components.md"])
    river = prose(shipped("carson-city", "carson-river").files["differences.md"])
    assert "Place 6 mountains" in river
    assert "It takes 2 roads" in river


@pytest.mark.slow
def test_all_of_a_games_variants_go_together():
    book = shipped("carson-city", "carson-river", "might-is-right", "red-personalities")
    assert not book.left_out
    assert all(word in prose(book.files["setup.md"]) for word in ("river", "duel tiles"))


@pytest.mark.slow
def test_a_rerouted_map_with_a_new_space_still_draws(tmp_path):
    variant = """
        variant: Shortcut
        spaces:
          lotus: {name: Lotus, kind: town, trails: [coloma, folsom], reward: [{gain: {vp: 1}}]}
    """
    svg = write_book(origin("coloma", written(tmp_path, variant))).files["pictures/frontier.svg"]
    assert ">Lotus<" in svg


def test_offers_and_refusals_in_real_examples_are_retold():
    text = everything(shipped("coloma"))
    assert "It is not allowed to build the " in text
    assert not re.search(r"may choose '|' is not allowed|It is not allowed\. ", text)
