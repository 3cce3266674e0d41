"""What an author can write under `rulebook`, and what a game gets without it."""

import itertools
import json
import re
from xml.etree import ElementTree

import pytest
from rulebook_support import HOSTILE, ROOT, prose, shipped, small_book

from coloma import RulesError
from coloma.pictures.placing import place_nodes


def chapter(section, more=""):
    return f"rulebook:\n  chapters:\n    one: {{title: One, sections: {{a: {section}}}}}\n{more}"


def test_a_game_without_a_rulebook_gets_one():
    book = shipped("tic-tac-toe")
    assert "Choose a square that has no mark." in book.files["play.md"]
    assert (
        "You win if there is a line in which every square has your mark."
        in book.files["scoring.md"]
    )
    assert ">B2<" in book.files["pictures/squares.svg"]


def test_rows_with_effects_become_cards(tmp_path):
    book = small_book(tmp_path)
    card = ElementTree.fromstring(book.files["pictures/cards-ace.svg"])
    assert (card.get("width"), card.get("height")) == ("63mm", "88mm")
    assert "Score 7 points" in "".join(card.itertext())
    assert "Wholly ours: Deuce." in prose(book.files["stand-ins.md"])


def test_a_derived_rulebook_marks_a_variants_changes(tmp_path):
    book = small_book(tmp_path, variant="prize: {points: 8}")
    assert "| Points | <mark>8</mark> |" in book.files["setup.md"]
    assert re.findall(r'"(card[ \w]*)"', book.files["components.md"])[1:] == [
        "card changed",
        "card",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"{ace.does}. Or {deuce.does}."', "Score 7 points. Or score 1 point."),
        ('"Play a {ace}, or a {deuce}."', "Play an Ace, or a Deuce."),
        ('{for_each: c, in: cards, text: "{c}", joined_by: " or "}', "Ace or Deuce"),
        ("[Always., {when: prize.points > 9, text: Never.}, Again.]", "Always. Again."),
        ('"{{braces}}"', "{braces}"),
    ],
)
def test_texts(tmp_path, text, expected):
    page = small_book(tmp_path, chapter(f"{{text: {text}}}")).files["index.md"]
    assert f"\n{expected}\n" in prose(page)


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ('{text: "{prize.pionts}"}', "Did you mean 'points'"),
        ('{text: "See [it](too)."}', "no page or section 'too'"),
        ("{txt: Hello}", "Unknown key 'txt'. Did you mean 'text'"),
        ("{pictures: [map]}", "no 'map' in pictures"),
        ("{examples: [first]}", "no example 'first'"),
        ("{rules: [scor]}", "no rule 'scor'. Did you mean 'score'"),
        ("{scene: later}", "no 'later' in scenes"),
        ("{after: b}", "no other 'b'"),
        ("{for_each: c}", "go together"),
        ("{when: 1 +}", "Cannot read the expression '1 +'"),
        ('{text: "{cards[5]}"}', ""),
    ],
)
def test_a_fault_names_its_line(tmp_path, section, cause):
    with pytest.raises(RulesError) as raised:
        small_book(tmp_path, chapter(section))
    [fault] = raised.value.faults
    line = (tmp_path / "game.yaml").read_text().splitlines()[fault.at.line - 1]
    assert cause in fault.cause
    assert section in line


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        ("{caption: Nothing}", "exactly one of"),
        ("{grid: {for_each: c, in: cards}}", "a grid's cells"),
        ("{wheel: {for_each: n, in: range(1001)}}", "at most 1,000 items"),
    ],
)
def test_a_faulty_picture(tmp_path, picture, cause):
    with pytest.raises(RulesError, match=cause):
        small_book(tmp_path, chapter("{pictures: [p]}", f"  pictures: {{p: {picture}}}"))


@pytest.mark.parametrize("kind", ["wheel", "graph", "tracks", "cards"])
@pytest.mark.parametrize("count", [1, 2, 40])
def test_any_number_of_items_draws(tmp_path, kind, count):
    picture = f'{{{kind}: {{for_each: n, in: range({count}), title: "N{{n}}"}}}}'
    book = small_book(tmp_path, chapter("{pictures: [p]}", f"  pictures: {{p: {picture}}}"))
    svgs = [text for name, text in book.files.items() if name.endswith(".svg")]
    assert ">N0<" in "".join(svgs)
    assert all(int(ElementTree.fromstring(svg).get("viewBox").split()[3]) > 50 for svg in svgs)


def test_an_icon_is_only_path_data(tmp_path):
    with pytest.raises(RulesError, match="SVG path data"):
        small_book(tmp_path, "rulebook: {icons: {x: 'M0 0\" onload=\"alert(1)'}}")


def test_a_passage_about_what_a_variant_removed_is_left_out(tmp_path):
    more = chapter('{points: {kept: "Keep the {ace}.", lost: "Lose the {deuce}."}}')
    book = small_book(tmp_path, more, "cards: {deuce: remove}")
    assert "Keep the Ace." in book.files["index.md"]
    assert "Lose" not in book.files["index.md"]
    assert ["deuce" in fault.cause for fault in book.left_out] == [True]


def test_a_fault_in_a_variants_own_passage_is_a_fault(tmp_path):
    variant = 'rulebook: {chapters: {one: {sections: {a: {text: "{nonsense}"}}}}}'
    with pytest.raises(RulesError, match=r"v\.yaml:2:.*nonsense"):
        small_book(tmp_path, chapter("{text: Fine.}"), variant)


def test_a_variant_puts_a_step_where_it_belongs(tmp_path):
    variant = "rulebook: {chapters: {one: {sections: {a: {steps: {b: {after: a, text: B}}}}}}}"
    page = small_book(tmp_path, chapter("{steps: {a: A, c: C}}"), variant).files["index.md"]
    assert "1. A\n1. <mark>B</mark>\n1. C" in page


EXAMPLE = """
examples:
  ace:
    name: An Ace scores
    position: {me.points: 2}
    does: [{score: prize.points}]
    expect: {me.points: 9}
"""


def test_an_example_is_told_with_its_real_result(tmp_path):
    page = prose(small_book(tmp_path, EXAMPLE).files["examples-game.md"])
    assert "Player 1 has 2 points." in page
    assert "Player 1 is to score 7 points." in page
    assert "Result. Player 1 has 9 points." in page


def test_an_example_that_does_not_hold_is_never_told(tmp_path):
    varied = small_book(tmp_path, EXAMPLE, "prize: {points: 8}")
    assert "examples-game.md" not in varied.files
    assert "An Ace scores" in varied.files["differences.md"]
    wrong = small_book(tmp_path, EXAMPLE.replace("9", "10"))
    assert "examples-game.md" not in wrong.files
    assert "should be 10, but is 9" in wrong.left_out[0].cause


def test_an_explanation_goes_when_a_variant_changes_the_play_that_it_explains(tmp_path):
    example = """
examples:
  ace: {name: Ace, about: It is worth 7., position: {me.points: prize.points}, does: [],
        expect: [me.points > 0]}
"""
    for variant, kept in [("cards: {deuce: remove}", True), ("prize: {points: 8}", False)]:
        page = small_book(tmp_path, example, variant).files["examples-game.md"]
        assert ("It is worth 7." in prose(page)) is kept


def test_a_pile_says_how_many_cards_to_print(tmp_path):
    pile = "state: {game: {deck: {type: list of cards, start: [ace, deuce, deuce, deuce]}}}"
    book = small_book(tmp_path, variant=pile)
    sheets = book.files["print-and-play.md"]
    assert (sheets.count("cards-ace.svg"), sheets.count("cards-deuce.svg")) == (1, 3)
    assert "1 Ace and 3 Deuces" in book.files["setup.md"]


def test_a_verb_is_explained_for_any_number(tmp_path):
    page = prose(small_book(tmp_path).files["terms.md"])
    assert "## Score N points" in page
    assert "Gain N points." in page


def test_names_stay_text_in_svg(tmp_path):
    variant = "cards: {ace: {name: " + json.dumps(HOSTILE + "\x01") + "}}"
    card = ElementTree.fromstring(
        small_book(tmp_path, variant=variant).files["pictures/cards-ace.svg"]
    )
    assert {part.tag.partition("}")[2] for part in card.iter()} <= {
        "svg",
        "title",
        "rect",
        "path",
        "text",
    }
    assert HOSTILE in card[0].text


def test_automatic_places_keep_the_given_ones_and_do_not_collide():
    ring = {str(n): [str((n - 1) % 12), str((n + 1) % 12)] for n in range(12)}
    links = ring | {"island": [], "islet": []}
    places = place_nodes(links, {"0": (0, 0), "1": (2, 0)})
    assert (places["0"], places["1"]) == ((0, 0), (2, 0))
    for (ax, ay), (bx, by) in itertools.combinations(places.values(), 2):
        assert abs(ax - bx) >= 1.38 or abs(ay - by) >= 0.9


def test_the_manuals_example_builds(tmp_path):
    page = (ROOT / "docs/rulebook.md").read_text(encoding="utf-8")
    example = page.split("```yaml\n")[1].split("```")[0]
    book = small_book(tmp_path, example)
    assert "An Ace is worth 7 points." in prose(book.files["index.md"])
    assert "pictures/deck-deuce.svg" in book.files
