"""Books for games that have no chapters of their own."""

import re
from xml.etree import ElementTree

import pytest
from rulebook_support import docs, origin, prose, shipped, written

import coloma
from coloma.document import files
from coloma.document.merge import ANNEXES
from coloma.rulebook.book import write_book
from coloma.rulebook.edition import Edition
from coloma.rulebook.pictures import Pictures

GAME = """
game: fair
name: Fair
source: rulebook
players: {min: 2, max: 3}
tables:
  cards:
    columns:
      cost: number
      vp: {type: number formula, default: 0}
      ability: {type: effects, default: []}
cards:
  axe: {cost: 0}
  orchard: {cost: 4, vp: len(me.hand) // 3}
  inn: {cost: 2, ability: [{earn: len(me.hand) * 2}]}
state:
  game:
    deck: {type: list of cards, start: cards * 4, seen_by: nobody}
    leader: player
    dam_broken: flag
  players:
    hand: {type: list of cards, seen_by: owner}
    played: list of cards
    coins: number
    out: flag
verbs:
  earn: {says: "earn {count|coin}", takes: {count: number}, does: [{change: {me.coins: count}}]}
  gain: {says: "gain a {card}", takes: {card: one of cards}, does: [{add: card, to: me.hand}]}
  knock_out:
    says: "{who} is out of the round and loses their coins"
    takes: {who: player}
    does: [{set: {who.out: true, who.coins: 0}}]
  take_turn:
    does: STEPS
play:
  - shuffle: deck
  - in_turn: players
    do: [{deal: 2, from: deck, to: me.hand}]
  - times: 3
    do: [{in_turn: players, do: [take_turn]}]
result: {score: me.coins}
"""
CHOICE = "{menu: {work: {do: [{earn: 1}]}, rest: {}}}"
TEACHING = ("index", "components", "setup", "play", "scoring", "lists", "terms", "aid")
CODE = re.compile(r"\b[a-z]+_[a-z]+\b|[=\[\]%]|\b(modulo|len|me)\b|not been put into words")
BAD_GRAMMAR = re.compile(
    r"\b([Yy]ou (is|has|does)|you's|(an?|the) (an?|the|that|your)|a [AEIOaeio]\w+|(\w+) \5)\b"
)


def book_of(folder, steps=CHOICE, more="", result=None):
    text = GAME.replace("STEPS", f"[{steps}]") + more
    text = text.replace("{score: me.coins}", result) if result else text
    return write_book(origin(written(folder, text)))


def read(book, page):
    text = re.sub(r'<div class="rules".*| \{#.*?\}', "", book.files.get(f"{page}.md", ""))
    return prose(text)


def without_chapters():
    games = files.shipped_games()
    return [
        pytest.param(name, marks=pytest.mark.slow)
        for name in games
        if not (games[name] / "rulebook").is_dir()
    ]


@pytest.mark.parametrize("game", without_chapters())
def test_a_shipped_games_book_is_all_in_plain_words(game):
    book = shipped(game)
    assert book.unworded == []
    for page in TEACHING:
        text = re.sub(r"(?s)^---.*?---|## Where the rules come.*", "", read(book, page))
        assert not CODE.findall(text), page
        assert not BAD_GRAMMAR.findall(re.sub(r"(?m)^[|#].*|!.*", "", text)), page


@pytest.mark.parametrize(
    ("steps", "english"),
    [
        ("{knock_out: me}", "You are out of the round and lose your coins."),
        ("{knock_out: leader}", "The leader is out of the round and loses their coins."),
        ("{gain: axe}", "Gain an Axe."),
        ("{choose: prize, from: cards}", "Choose a prize from the cards."),
        (
            "{choose: card, from: deck}, {chain: c, from: card, do: [{earn: c.cost}]}",
            "the current card's cost",
        ),
        ("{choose: c, from: deck}, {gain: c}", "Gain that card."),
        ("{set: {me.out: true}}", "You are now out."),
        ("{set: {dam_broken: false}}", "The dam is no longer broken."),
        ("{set: {leader: me}}", "You become the leader."),
        ("{earn: len(me.played) * 2}", "Earn 2 coins for each of your played cards."),
        (
            "{set: {deck: deck + me.played + me.hand, me.played: [], me.hand: []}}",
            "Move your played cards and your hand to the deck.",
        ),
        (
            "{set: {deck: '[c for c in cards for n in range(c.cost)]'}}",
            "Make the deck from as many of each card as that card's cost.",
        ),
        (
            "{choose: card, from: me.hand, where: card.ability and card.cost < 3}",
            "Choose a card from your hand that has an ability, and whose cost is less than 3.",
        ),
        (
            "{if: any(c == axe for p in players for c in p.hand), then: [{earn: 1}]}",
            "If there is a card in any player's hand that is the Axe, earn",
        ),
        (
            "{if: all(c.cost for p in players for c in p.hand), then: [{earn: 1}]}",
            "If every card in every player's hand has some cost, earn",
        ),
        (
            "{if: not any(c.cost > p.coins for p in players for c in p.hand), then: [{earn: 1}]}",
            "If there is no player for whom there is a card in that player's hand whose",
        ),
        (
            "{let: {had: me.coins}}, {earn: 1}, {earn: had}",
            "Note your coins.\n1. Earn 1 coin.\n1. Earn as many coins as the number you noted.",
        ),
        (
            "{chance: a, from: d6}, {chance: b, from: d6}, {earn: a - b}",
            "Earn as many coins as the first roll less the second roll.",
        ),
        (
            "{if: me.coins % 2, says: 'If your coins are odd:', then: [{earn: 1}]}",
            "If your coins are odd, earn 1 coin.",
        ),
        (
            "{choose: c, from: deck}, {earn: c.cost % 2, says: 'haggle over a {c}'}",
            "over that card.",
        ),
    ],
)
def test_a_step_in_a_book(tmp_path, steps, english):
    book = book_of(tmp_path, f"{CHOICE}, {steps}")
    assert english in read(book, "play")
    assert book.unworded == []


@pytest.mark.parametrize(
    ("result", "english"),
    [
        ("{score: -me.coins}", "The player with the fewest coins wins."),
        (
            "{score: me.coins // 3 + len(me.hand) - len(me.played)}",
            "start with your coins divided by 3, rounded down. Add the number of cards in your"
            " hand. Take away the number of your played cards. The highest score wins.",
        ),
        ("{score: me.coins, tie_breaks: [-me.seat]}", "who comes earliest in the order of turns"),
        ("{won: not deck}", "You win if, at the end, the deck is empty"),
        ("{score: me.coins, team: me.seat % 2}", "seats 1 and 3 against seat 2"),
        ("{won: not me.out, team: me.seat % 2}", "against seat 2. A team wins or loses whole."),
        ("{score: me.coins % 7, says: Luck decides.}", "Luck decides."),
    ],
)
def test_who_wins_comes_first(tmp_path, result, english):
    assert english in read(book_of(tmp_path, result=result), "index")


def test_a_book_teaches_in_order(tmp_path):
    book = book_of(tmp_path, f"{{chance: a, from: d6}}, {{chance: b, from: d6}}, {CHOICE}")
    [learn, reference, *_] = (next(iter(group.values())) for group in book.nav)
    files_of = [next(iter(page.values())).removesuffix(".md") for page in learn]
    assert files_of == ["index", "components", "setup", "play", "scoring", "example"]
    assert {"Player aid": "aid.md"} in reference
    assert "- 12 cards, of 3 kinds.\n- 2 six-sided dice." in read(book, "components")
    assert "Deal 2 cards from the deck to your hand" not in read(book, "play")
    assert "deal 2 cards from the deck to your hand." in read(book, "setup")
    assert "Play ends after 3 rounds." in read(book, "scoring")
    assert "1. Do one of these:\n    - Work. Earn 1 coin.\n    - Rest." in read(book, "play")
    assert all(part in read(book, "aid") for part in ("Fair: player aid", "Work.", "3 rounds"))


def test_a_reaction_is_in_the_turn_that_it_belongs_to(tmp_path):
    reactions = """
reactions:
  wages: {before: take_turn, does: [{earn: 5}]}
  gift: {after: take_turn, does: [{gain: inn}]}
"""
    page = read(book_of(tmp_path, more=reactions), "play")
    assert re.search(r"(?s)## Take turn\s+1. Earn 5 coins.*Rest.*\n1. Gain an Inn.", page)


def test_a_position_keeps_secrets(tmp_path):
    page = read(book_of(tmp_path), "setup")
    assert re.search(r"\| Hand \| [^|]*(Axe|Orchard|Inn)[^|]* \| 2, face down \|", page)
    assert "| Deck | 8, face down |" in page


def test_the_board_is_pictured_in_play():
    files_ = shipped("othello").files
    opening, later = (
        files_[f"pictures/position-{when}-squares.svg"] for when in ("opening", "later")
    )
    assert opening.count("<circle") < later.count("<circle")
    assert "position-later-squares.svg" in files_["index.md"]


def test_what_a_card_says(tmp_path):
    book = book_of(tmp_path)

    def face(card):
        svg = ElementTree.fromstring(book.files[f"pictures/cards-{card}.svg"])
        return " ".join(" ".join(text.itertext()) for text in svg.findall(".//{*}text"))

    assert face("axe") == "Axe COST 0"
    assert face("orchard") == "Orchard COST 4 VP 1 for every 3 cards in your hand"
    assert face("inn") == "Inn COST 2 ABILITY Earn 2 coins for each card in your hand"


@pytest.mark.slow
def test_many_cards_without_effects_are_drawn_and_printed(tmp_path):
    more = "tables: {tiles: {columns: {rank: number}}}\ntiles:\n"
    more += "".join(f"  t{n}: {{rank: {n}}}\n" for n in range(90))
    game = written(tmp_path, GAME.replace("STEPS", f"[{CHOICE}]"))
    book = write_book(origin(game, written(tmp_path, f"variant: V\n{more}", "v.yaml")))
    assert ">57<" in book.files["pictures/tiles-t57.svg"]
    assert book.files["print-and-play.md"].count("tiles-t") == 90
    assert book.files["lists.md"].count("pictures/tiles-t") == 90


@pytest.mark.parametrize(
    ("steps", "more", "marker"),
    [
        ("{earn: me.coins % 2}", "", "take_turn"),
        ("{if: 'deck[me.coins] == axe', then: [{earn: 1}]}", "", "take_turn"),
        ("{earn: 1, says: 'earn a {cion}'}", "", "take_turn"),
        ("{earn: luck}", "definitions:\n  luck: {is: me.coins % 2}\n", "definitions"),
    ],
)
def test_a_line_that_is_not_plain_is_named_and_not_printed(tmp_path, steps, more, marker):
    book = book_of(tmp_path, f"{CHOICE}, {steps}", more)
    [fault] = book.unworded
    lines = (tmp_path / "game.yaml").read_text(encoding="utf-8").splitlines()
    assert lines[fault.at.line - 2].strip() == f"{marker}:"
    assert "'says'" in fault.cause
    assert "not been put into words" in read(book, "play")
    assert not re.search("modulo|entry at|cion", read(book, "play"))


def test_only_what_the_book_speaks_of_needs_words(tmp_path):
    more = "definitions:\n  luck: {is: me.coins % 2, says: 'It is 1 if your coins are odd.'}\n"
    more += "  for_bots: {is: me.coins % 5}\n"
    book = book_of(tmp_path, f"{CHOICE}, {{earn: luck}}, {{earn: me.coins % 3, says: ''}}", more)
    assert book.unworded == []
    assert "### Your luck\n\nIt is 1 if your coins are odd." in read(book, "play")


@pytest.mark.slow
def test_the_command_names_the_line(tmp_path):
    game = written(tmp_path, GAME.replace("STEPS", f"[{CHOICE}, {{earn: me.coins % 2}}]"))
    done = docs(game, "--markdown", "--out", tmp_path / "site")
    assert done.returncode == 0
    assert re.search(r"game.yaml:\d+:\d+: This cannot be put plainly.*remainder", done.stderr)


def test_says_changes_no_play_and_yields_to_a_games_own_word():
    own = """
  says: {takes: {n: number}, does: [{earn: n}]}
  speak: {takes: {n: number, says: number}, does: [{earn: n * says}]}
  take_turn:
    does: [{says: 1}, {speak: 2, says: 5}, {earn: 100, says: be paid}]
"""
    text = GAME.replace("\n  take_turn:\n    does: STEPS\n", own)
    assert list(coloma.loads(text).new(2, 1).scores) == [333, 333]


@pytest.mark.slow
def test_a_building_shows_a_trigger_only_for_an_ability(tmp_path):
    variant = """
variant: V
buildings:
  shed: {cost: {bucks: 1}, saw_cost: {bucks: 1}, vp: 1, trigger: always}
  yard: {cost: {bucks: 1}, saw_cost: {bucks: 1}, vp: 1, trigger: bust, discount: 2}
"""
    edition = Edition(origin("coloma", written(tmp_path, variant, "v.yaml")).read(ANNEXES))
    cards = Pictures(edition).cards("card", edition.annex["pictures"]["building"])
    faces = {card.item.id: card.item.described() for card in cards}
    shed, yard = faces["shed"], faces["yard"]
    assert "Always" not in shed
    assert "Discount: Pay 2 Bucks less" in yard
    assert "When Bust" not in yard


@pytest.mark.parametrize("play", ["[]", "[{shuffle: deck}]"])
def test_a_game_with_no_decision_yet_has_a_book(tmp_path, play):
    text = re.sub(r"(?s)\nplay:.*", f"\nplay: {play}\nresult: {{score: me.coins}}\n", GAME)
    book = write_book(origin(written(tmp_path, text.replace("STEPS", "[]"))))
    assert "The player with the most coins wins." in read(book, "index")


def test_a_column_that_gives_the_copies_is_not_repeated(tmp_path):
    text = """
game: g
source: stand-in
players: {min: 1, max: 1}
tables: {cards: {columns: {many: number}}}
cards: {axe: {many: 2}, boat: {many: 3}}
state: {game: {deck: {type: list of cards, start: [axe, axe, boat, boat, boat]}}}
play: []
result: {score: 0}
"""
    assert "| Name | Many |" in read(write_book(origin(written(tmp_path, text))), "components")
