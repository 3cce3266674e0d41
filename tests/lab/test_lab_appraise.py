import csv
import json

import pytest

import coloma
from coloma.lab.pricing import next_price
from coloma.lab.taking import Taking
from tests.lab.lab_support import holds, invoke, results, write

# Each player may buy one ware. Money is points, so a ware gains its worth less its cost.
SHOP = """\
game: shop
source: stand-in
players: {min: 1, max: 4}
tables:
  wares: {columns: {cost: number, worth: number, tax: {type: number, default: 0}}}
wares:
  lamp: {cost: 2, worth: 3}
  vase: {cost: 3, worth: 4}
  rug: {cost: 4, worth: 5}
  gem: {cost: 2, worth: 9}
  dust: {cost: 3, worth: 0}
  yacht: {cost: 99, worth: 1}
state:
  players:
    money: {type: number, start: 20}
    owned: list of wares
play:
  - in_turn: players
    do:
      - menu:
          buy:
            choose: ware
            from: wares
            where: ware.cost <= me.money
            do: [{change: {me.money: -ware.cost}}, {add: ware, to: me.owned}]
          leave: {}
  - in_turn: players
    do:
      - chance: die
        from: d6
      - change: {me.money: die - sum(ware.tax for ware in me.owned)}
result: {score: me.money + sum(ware.worth for ware in me.owned)}
"""
BUYING = SHOP[SHOP.index("            choose: ware") : SHOP.index("          leave")]
BY_PILE = (
    SHOP.replace("tables:\n", "tables:\n  shelves: {}\n")
    .replace(
        BUYING,
        """\
            choose: shelf
            from: shelves
            where: shelf.pile[0].cost <= me.money
            do:
              - change: {me.money: "-shelf.pile[0].cost"}
              - {deal: 1, from: shelf.pile, to: me.owned}
""",
    )
    .replace(
        "state:\n",
        "shelves: {a: {}, b: {}, c: {}, d: {}, e: {}, f: {}}\nstate:\n"
        '  shelves: {pile: {type: list of wares, start: "[wares[this.number - 1]] * 4"}}\n',
    )
)
BY_COPY = (
    SHOP.replace("wares: {columns", "wares: {copies: 2, pieces: boxes, columns")
    .replace("from: wares", "from: boxes")
    .replace("list of wares", "list of boxes")
    .replace("ware.", "ware.copy_of.")
)
# The ware is picked in a second decision, which a seat that must take it has to go into.
IN_TWO_STEPS = SHOP.replace(
    BUYING,
    """\
            do:
              - choose: ware
                from: wares
                where: ware.cost <= me.money
              - change: {me.money: -ware.cost}
              - {add: ware, to: me.owned}
""",
)
# One more round of decisions keeps what follows out of greedy's sight.
WITH_A_PAUSE = SHOP.replace(
    "leave: {}\n", "leave: {}\n  - {in_turn: players, do: [menu: {nod: {}, bow: {}}]}\n"
)
GEM_AGAINST_THE_NEXT_BEST = {
    "gem": 6,
    "lamp": -6,
    "vase": -6,
    "rug": -6,
    "dust": -10,
    "yacht": None,
}

pytestmark = pytest.mark.slow


@pytest.fixture
def call(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def arguments(rules=SHOP, seats="greedy,greedy", games=20):
        game = write(tmp_path, "shop.yaml", rules)
        return ["appraise", game, "wares", "--seats", seats, "--games", games, "--seed", 1]

    return arguments


def by_id(data, key):
    return {row["id"]: row[key] for row in data["rows"]}


@pytest.mark.parametrize(
    "rules", [SHOP, BY_PILE, BY_COPY, IN_TWO_STEPS], ids=["pick", "pile", "copy", "steps"]
)
def test_values_are_those_of_arithmetic_however_a_row_is_taken(call, rules):
    data = results(*call(rules), "--no-price")
    assert by_id(data, "value") == GEM_AGAINST_THE_NEXT_BEST
    assert data["rows"][0]["value_ci"] == [6, 6] and data["rows"][-1]["id"] == "yacht"
    verdicts = by_id(data, "verdict")
    assert [verdicts[row] for row in ("gem", "dust", "yacht")] == [
        "too strong",
        "dead",
        "not judged",
    ]


def test_the_fair_price_leaves_the_same_gain_as_the_others(call):
    prices = by_id(results(*call(), "--price", "gem", "--price", "dust"), "price")
    assert (prices["gem"]["now"], prices["gem"]["fair"]) == (2, 8)
    assert prices["dust"]["fair"] is None and prices["dust"]["tried"][0]["price"] == 0


def test_a_row_that_the_bots_want_and_are_the_worse_for_is_a_trap(call):
    rules = WITH_A_PAUSE.replace("worth: 9}", "worth: 9, tax: 9}")
    data = results(*call(rules, "greedy,greedy", 30), "--no-price", "--row", "gem")
    assert by_id(data, "verdict") == {"gem": "trap"}


def test_equal_rows_get_no_verdict(call):
    rules = SHOP.replace("worth: 9", "worth: 3").replace("worth: 0", "worth: 4")
    verdicts = by_id(results(*call(rules, games=40)), "verdict")
    assert set(verdicts.values()) == {None, "not judged"}


@pytest.mark.parametrize(
    ("seats", "result", "value"),
    [
        ("greedy", "", 6),
        ("greedy,greedy,greedy,greedy", ", team: me.seat % 2", 12),
        ("greedy,greedy", ", team: 0", 12),
    ],
    ids=["solo", "teams", "together"],
)
def test_a_restriction_binds_the_whole_team(call, seats, result, value):
    rules = SHOP.removesuffix("}\n") + result + "}\n"
    assert by_id(results(*call(rules, seats, 12), "--no-price"), "value")["gem"] == value


def test_a_game_that_can_be_lost_is_valued_in_wins(call):
    # The gem wins on a 4 or more. Nothing else ever does.
    rules = SHOP.replace("result: {score:", "result: {won: 31 <=")
    data = results(*call(rules, "random", 60), "--row", "gem", "--no-price")
    assert data["unit"] == "wins" and holds(data["rows"][0], "value", 1 / 2)


def test_it_is_drawn_and_written_and_the_same_in_two_processes(call, tmp_path):
    said = invoke(*call(), "--jobs", 1, "--html", "a.html", "--csv", "a.csv").stdout
    assert "●" in said and "Gem is nearest to its peers with cost 8, not 2." in said
    assert "<polyline" in (tmp_path / "a.html").read_text(encoding="utf-8")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        assert {(r["points_gem"], r["points_yacht"]) for r in csv.DictReader(file)} == {("6.0", "")}
    arguments = [*call(seats="random,greedy"), "--no-price"]
    assert json.loads(invoke(*arguments, "--jobs", 2, "--json").stdout) == results(*arguments)


def test_a_row_that_breaks_a_rule_is_saved_and_costs_the_others_nothing(call):
    rules = WITH_A_PAUSE.replace("money: die -", "money: die + 0 // (me.money - 17) -")
    rules = rules.replace("vase: {cost: 3", "vase: {cost: 5").replace("worth: 4", "worth: 6")
    outcome = invoke(*call(rules), "--jobs", 1, "--json", "--no-price")
    data = json.loads(outcome.stdout)
    assert outcome.exit_code == 1 and data["games"] == 20
    assert (by_id(data, "value")["gem"], by_id(data, "verdict")["dust"]) == (6, "not judged")
    with pytest.raises(coloma.RulesError, match="divides by zero"):
        coloma.resume(data["failures"][0]["save"])


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["ware"], "Did you mean 'wares'"),
        (["wares", "--row", "gen"], "Did you mean 'gem'"),
        (["wares", "--move", "sell"], "These do"),
        (["wares", "--price-column", "fee"], "no column 'fee'"),
        (["moods"], "coloma compare"),
    ],
)
def test_a_wrong_call_is_explained(call, arguments, says):
    rules = SHOP.replace("tables:\n", "moods: {calm: {}}\ntables:\n  moods: {}\n")
    outcome = invoke(*call(rules)[:2], *arguments, "--seats", "random")
    assert outcome.exit_code == 2 and says in " ".join(outcome.stderr.split())


@pytest.mark.parametrize(
    ("game", "table", "move"),
    [("tinkers", "cards", "Buy"), ("coloma", "buildings", "Build"), ("hearts", "cards", "Play")],
)
def test_taking_is_told_from_using_and_discarding(game, table, move):
    [found] = Taking(coloma.load(game), table, 4).moves
    assert found.startswith(f'"{move} ')


@pytest.mark.parametrize("fair", range(16))
def test_a_few_tries_find_any_price_near_by(fair):
    excesses = {4: fair - 4}
    while (price := next_price(excesses)) is not None:
        excesses[price] = fair - price
    assert fair in excesses and len(excesses) <= 6
