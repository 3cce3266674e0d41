"""Tiny games with secrets, made of the things that card games do, in any order."""

import random

HEAD = """
game: secrets
source: stand-in
players: {min: %(players)d, max: %(players)d}
tables: {cards: {columns: {red: flag, points: number}}}
cards:
  ant: {red: true, points: 1}
  bee: {red: true, points: 2}
  cat: {red: false, points: 2}
  dog: {red: false, points: 3}
state:
  game:
    deck: {type: list of cards, start: "%(deck)s", seen_by: nobody}
    table: list of cards
    count: number
  players:
    hand: {type: list of cards, seen_by: %(seen_by)s}
    card: {type: one of cards, seen_by: owner}
    bid: {type: number, max: 99, seen_by: owner}
definitions:
  rival: {is: "following(players, me, 1)"}
  reds: {is: "[c for c in me.hand if c.red]"}
result: {score: 0}
play:
  - shuffle: deck
  - in_turn: players
    do: [{deal: %(dealt)d, from: deck, to: me.hand}]
"""
SECRETLY = "secretly: true"


def _given(test, *steps):
    return f"{{if: '{test}', then: [{', '.join(steps)}]}}"


def _from_hand(keys, *steps):
    return _given("me.hand", f"{{choose: x, {keys}}}", *steps)


PLAY = "{move: x, from: me.hand, to: table}"
MOVES = {
    "draw": "{deal: 1, from: deck, to: me.hand}",
    "flip": "{deal: 1, from: deck, to: table}",
    "peek": _given("deck", "{show: 'deck[0]', to: me}"),
    "hint": _given("deck", "{say: 'It is {deck[0].red}.', to: me, others_hear: Hm.}"),
    "show a hand": "{show: me.hand, to: rival}",
    "sort": "{set: {me.hand: sorted(me.hand)}}",
    "shuffle": "{shuffle: deck}",
    "reshuffle": "{set: {deck: deck + table, table: []}}, {shuffle: deck}",
    "play": _from_hand("from: me.hand", PLAY),
    "follow suit": _from_hand("from: me.hand, where: x.red or not reds", PLAY),
    "follow by list": _from_hand("from: reds if reds else me.hand", PLAY),
    "put on top": _from_hand(
        f"from: me.hand, {SECRETLY}", "{drop: x, from: me.hand}", "{set: {deck: '[x] + deck'}}"
    ),
    "top or bottom": _given(
        "me.hand",
        f"{{choose: {{x: me.hand, end: '[0, 1]'}}, {SECRETLY}}}",
        "{drop: x, from: me.hand}",
        "{set: {deck: '[x] + deck if end else deck + [x]'}}",
    ),
    "pass": _from_hand(f"from: me.hand, {SECRETLY}", "{move: x, from: me.hand, to: rival.hand}"),
    "lay face down": _from_hand(f"from: me.hand, {SECRETLY}", "{set: {me.card: x}}"),
    "turn up": _given("me.card", "{say: '{me} has the {me.card}.'}"),
    "keep one of two": _given(
        "deck", "{choose: x, from: 'deck[:2]'}", "{move: x, from: deck, to: table}"
    ),
    "draft": _given(
        "deck", f"{{choose: x, from: 'deck[:2]', {SECRETLY}}}", "{move: x, from: deck, to: me.hand}"
    ),
    "take from the table": _given(
        "table", "{choose: x, from: table}", "{move: x, from: table, to: me.hand}"
    ),
    "steal": _given(
        "rival.hand", "{chance: x, from: rival.hand}", "{move: x, from: rival.hand, to: me.hand}"
    ),
    "draw by lot": _given("deck", "{chance: x, from: deck}", "{move: x, from: deck, to: me.hand}"),
    "announce": "{set: {count: sum(c.points for c in me.hand)}}",
    "count reds": "{for_each: x, in: me.hand, where: x.red, do: [{change: {count: 1}}]}",
    "ask for red": "{if: reds, then: [say: 'Yes'], else: [say: 'No']}",
    "bid": f"{{choose: n, from: '[0, 1, 2]', {SECRETLY}}}, {{set: {{me.bid: n}}}}",
    "compare bids": "{if: me.bid > rival.bid, then: [{change: {count: 1}}]}",
    "roll": "{chance: n, from: '[1, 2]'}, {change: {me.bid: n}}",
    "roll again": "{chance: n, from: '[1, 2]'}, "
    + _given("n == 1", "{chance: m, from: '[0, 2]'}", "{set: {me.bid: m}}"),
    "secret menu": (
        f"{{menu: {{a: {{{SECRETLY}, do: [{{set: {{me.bid: 1}}}}]}}, b: {{{SECRETLY}}}}}}}"
    ),
    "act by role": (
        f"{{if: reds, then: [{{choose: n, from: '[1, 2]', {SECRETLY}}}, {{set: {{me.bid: n}}}}],"
        f" else: [{{choose: n, from: '[0, 1]', {SECRETLY}}}]}}"
    ),
    "gamble": _given(
        "deck",
        "{menu: {stay: {}, go: {do: [{let: {top: 'deck[0]'}},"
        " {require: top.points < 3, because: 'The {top} is too dear.'}]}}}",
    ),
    "draw if able": "{if_able: [{require: reds}, {change: {me.bid: 1}}]}",
    "spy": "{menu: {a: {}, b: {}, spy: {choose: x, from: rival.hand, do: [require: count > 50]}}}",
    "pick two": _given(
        "len(me.hand) > 1",
        f"{{pick: two, from: me.hand, exactly: 2, {SECRETLY}}}",
        "{move_all: two, from: me.hand, to: rival.hand}",
    ),
    "retry quietly": (
        f"{{repeat: [{{choose: n, from: '[0, 1]', {SECRETLY}, quietly: true}},"
        " {change: {me.bid: 1}}, {if: n, then: [stop]}], while: me.bid < 3}"
    ),
    "hold the top": _given(
        "deck", "{let: {top: 'deck[0]'}}", "{may: [{move: top, from: deck, to: table}]}"
    ),
}
LAST = "  - {as: 'players[0]', do: [{menu: {end: {}, stop: {}}}]}\n"


def rules_for(moves, players=2, deck="cards", dealt=1, seen_by="owner"):
    """`moves` are pairs of a seat and a name in `MOVES`."""
    head = HEAD % {"players": players, "deck": deck, "dealt": dealt, "seen_by": seen_by}
    turns = (f"  - {{as: 'players[{seat}]', do: [{MOVES[name]}]}}\n" for seat, name in moves)
    return head + "".join(turns) + LAST


def generated(seed):
    rng, names = random.Random(seed), list(MOVES)
    players = rng.choice([2, 2, 2, 3])
    chosen = [names[seed % len(names)], *rng.choices(names, k=rng.choice([2, 3]))]
    rng.shuffle(chosen)
    return {
        "moves": [(rng.randrange(players), name) for name in chosen],
        "players": players,
        "deck": rng.choice(["cards", "cards", "[ant, ant, cat, dog]", "cards + [ant]"]),
        "dealt": 1 if players == 3 else rng.choice([1, 2]),
        "seen_by": rng.choice(["owner"] * 5 + ["others"]),
    }
