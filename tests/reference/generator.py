"""A seed gives the document of a small, valid game that asks a question, ends and never faults.

All games have the same tables and state; their data and rules differ. Games of odd seeds have
secrets. Every invariant is true, but a game may hold rules that play never reaches.
"""

import json
import random

from tests.reference.boards import random_grid
from tests.reference.expression_writer import CARDS, GOODS, Context, ExpressionWriter
from tests.reference.step_writer import Callee, StepWriter

_TYPES = {
    "number": {"type": "number", "default": 1},
    "numbers": "list of numbers",
    "card": "one of cards",
    "amounts": "amounts of goods",
}
_ACTING = Context(frozenset(["me"]))


def generated_game(seed):
    return _GameWriter(random.Random(seed)).document(f"generated-{seed}", secrets=seed % 2 == 1)


def written_game(document, folder):
    """The path of a file in `folder` that holds the document."""
    path = folder / f"{document['game']}.yaml"
    path.write_text(json.dumps(document, indent=1), encoding="utf-8")
    return path


def _state(secrets):
    def hidden(seen_by, **keys):
        return {"seen_by": seen_by, **keys} if secrets else {}

    return {
        "game": {
            "a": {"type": "number", "start": 2, "max": 4},
            "b": {"type": "number", "max": 4},
            "debt": {"type": "number", "min": -3, "max": 3, "start": -1},
            "xs": {"type": "list of numbers", "start": [1, 3]},
            "open": "flag",
            "bank": {"type": "amounts of goods", "start": 2},
            "box": {"type": "list of goods", "start": "copies(goods)[sum(d6[1:3]) - 4 :]"},
            "held": "one of cards",
            "leader": "player",
            "shop": {"type": "list of cards", "start": ["boat", "cart"]},
            "deck": {"type": "list of cards", "start": "cards + [axe]"} | hidden("nobody"),
            # Each has one use, and random expressions do not read them.
            **dict.fromkeys(["rounds", "laps", "ticks", "aside"], "number"),
        },
        "players": {
            "n": {"type": "number", "start": 1},
            "hand": {"type": "list of cards"} | hidden("owner", drawn_from="deck"),
            "bid": {"type": "number", "start": 1, "max": 4} | hidden("owner", fits="me.bid < 4"),
            "purse": {"type": "amounts of goods", "start": {"coins": "me.seat"}, "max": 3}
            | hidden("owner"),
            "kit": {"type": "list of tokens", "start": ["coins"]},
            "pick": {"type": "one of cards"} | hidden("owner"),
        },
        "tokens": {"dents": {"type": "number", "start": "this.number % 2"}},
        "cards": {
            "owner": "player",
            "wear": {"type": "number", "max": 2},
            "marked": {"type": "flag"} | hidden("nobody"),
        },
    }


class _GameWriter:
    """Each part may use those that were written before it, so none can call on itself."""

    def __init__(self, rng):
        self.rng, self.expressions = rng, ExpressionWriter(rng)
        self.steps, self.fill = StepWriter(self.expressions), self.expressions.fill

    def document(self, name, secrets):
        rng = self.rng
        columns = {"price": "number", "gift": "amounts of goods", "roads": "list of cards"}
        cards = {
            card: {
                "price": rng.randint(0, 4),
                "gift": {good: rng.randint(1, 2) for good in GOODS if rng.random() < 0.6},
                "roads": rng.sample(CARDS, rng.randint(0, 2)),
            }
            for card in CARDS
        }
        named_values = self._definitions()
        self._formulas(columns, cards)
        self._effects(columns, cards)
        return {
            "game": name,
            "source": "stand-in",
            "players": {"min": 2, "max": 3, "names": ["Ann", "Bo", "Cy"]},
            "tables": {
                "goods": {"copies": "stock", "pieces": "tokens"},
                "cards": {"columns": columns},
                "land": {"grid": random_grid(rng)},
            },
            "settings": {"limits": {"hand": "number", "prizes": "list of numbers"}},
            "goods": {"coins": {"prefix": "$", "stock": 3}, "wood": {"name": "log"}},
            "cards": cards,
            "limits": {"hand": rng.randint(0, 3), "prizes": rng.sample(range(5), 2)},
            "state": _state(secrets),
            **named_values,
            **self._verbs(),
            "play": self._play(),
            "result": {
                "score": self.fill("me.n + <number> % 2", _ACTING, 1),
                "tie_breaks": [self.fill("<number>", _ACTING, 1)],
                **self._outcomes(),
            },
            "invariants": {
                "cards_are_kept": {"holds": "len(deck) + sum(len(p.hand) for p in players) == 5"},
                "ticks_only_grow": {"holds": "ticks >= before(ticks)"},
                "a_tick_adds_one": {"across": "tick", "holds": "ticks == before(ticks) + 1"},
                "winners_come_last": {"holds": "over or not winners"},
                "a_round_is_played": {"at_end": True, "holds": "over and rounds > 0"},
            },
        }

    def _outcomes(self):
        sides = ["me.seat % 2", "<number> % 2", "<flag>", "<card>", "1"]
        written = {"won": "<flag>", "team": self.rng.choice(sides)}
        return {k: self.fill(v, _ACTING, 1) for k, v in written.items() if self.rng.random() < 0.5}

    def _definitions(self):
        given = Context().binding(card="card", count="number")
        cases = [
            {"if": self.fill("<flag>", given, 1), "then": self.fill("<number>", given, 1)}
            for _ in range(self.rng.randint(1, 2))
        ]
        definitions = {
            "longest_trip": {
                "takes": {"card": "one of cards", "seen": "list of cards"},
                "is": "max([card.wear] + [1 + longest_trip(c, seen + [c])"
                " for c in card.roads if c not in seen])",
            },
            "open_roads": {
                "takes": {"card": "one of cards"},
                "is": "[c for c in card.roads + shop if c.wear <= card.wear and c != held]",
            },
            "cost": {
                "takes": {"card": "one of cards", "count": "number"},
                "unless": cases,
                "is": self.fill("card.price + <number>", given, 1),
            },
            "wealth": {"is": self.fill("me.n + <number>", _ACTING, 1)},
        }
        modified = given.binding(value="number")
        modifiers = {
            "tax": {"of": "cost", "is": self.fill("value + <number>", modified, 0)},
            "sale": {"of": "cost", "is": self.fill("value // 2 if <flag> else value", modified, 0)},
        }
        self.expressions.learn("cost(<card.>, <number.>)")
        self.expressions.learn("<player>.wealth")
        return {"definitions": definitions, "modifiers": modifiers}

    def _formulas(self, columns, cards):
        row = Context().binding(this="card")
        columns["worth"] = {"type": "number formula", "default": "this.price + this.wear"}
        for card in self.rng.sample(CARDS, 2):
            cards[card]["worth"] = self.fill("<number> % 7", row, 1)
        self.expressions.learn("<card>.worth")
        resale = self.fill("(me.n - age + <number>) % 7", row.allowing("me"), 1)
        columns["resale"] = {
            "type": "number formula",
            "takes": {"age": "number"},
            "default": resale,
        }
        self.expressions.learn("<card>.resale(<number>)", needs_me=True)

    def _effects(self, columns, cards):
        columns["haggle"] = {"type": "effects", "default": self.steps.choice_of_a()}
        for name, needs, takes in [
            ("toll", ["fail"], {"count": "number"}),
            ("does", ["fail", "ask"], {}),
            ("gamble", [self.rng.choice(["fail", "ask"]), "chance"], {}),
        ]:
            context = _ACTING.allowing(*needs).binding(this="card", **takes)
            columns[name] = {"type": "effects", "default": []} | ({"takes": takes} if takes else {})
            for card in self.rng.sample(CARDS, 2):
                cards[card][name] = self.steps.block(
                    context.allowing("end"), self.rng.randint(0, 1), most=2
                )
            self.steps.columns.append(Callee(name, context.allowed, tuple(takes.items())))

    def _verbs(self):
        verbs, reactions = {"tick": {"does": [{"change": {"ticks": 1}}]}}, {}
        for name in ("trade", "build"):
            kinds = self.rng.sample([*_TYPES, "player", "place", "effects", "text"], 3)
            takes = {self.expressions.name(): kind for kind in kinds}
            needs = self.rng.sample(["fail", "ask", "chance"], self.rng.randint(0, 2))
            context = _ACTING.allowing(*needs).binding(**takes)
            does = self.steps.block(context.allowing("end"), 1, most=2)
            for key, kind in takes.items():
                if kind == "place":
                    does.append({"set": {key: self.fill(f"({key} + <number>) % 5", context, 1)}})
                elif kind == "effects":
                    does.insert(self.rng.choice([0, len(does)]), {"run": key})
            does += [{"say": f"{{{key}}}"} for key, kind in takes.items() if kind == "text"]
            verbs[name] = {"takes": {k: _TYPES.get(t, t) for k, t in takes.items()}, "does": does}
            hook = self.rng.choice(["before", "after"])
            reactions[f"on_{name}"] = {hook: name, "does": self.steps.block(context, 0, most=1)}
            self.steps.verbs.append(Callee(name, context.allowed, tuple(takes.items())))
        return {"verbs": verbs, "reactions": reactions}

    def _turn(self, *allowed):
        context = _ACTING.allowing("ask", "chance", "end", *allowed)
        menu = self.steps.menu(context, 2, automatic=False)
        return [{"set": {"laps": 0}}, *menu, *self.steps.block(context, 1, most=1)]

    def _play(self):
        nobody = Context(frozenset(["chance"]))
        each_round = [
            {"change": {"rounds": 1}},
            {"in_turn": self.fill("clockwise_from(<player>)", nobody, 1), "do": self._turn("stop")}
            | self.rng.choice([{}, {"skip_if": self.steps.condition(_ACTING)}]),
            *self.steps.block(nobody, 1, most=1),
        ]
        return [
            {"shuffle": "deck"},
            # Random options may all be impossible, so this makes sure of one real decision.
            {"as": "players[0]", "do": self.steps.choice_of_a()},
            {"in_turn": "players", "do": [{"deal": 1, "from": "deck", "to": "me.hand"}, "tick"]},
            *self.steps.block(nobody, 1),
            {"in_turn": "players", "do": [self.steps.menu_to_look_through(_ACTING)]},
            {"repeat": each_round, "while": "rounds < 2"},
            {"as": self.fill("<player>", nobody, 1), "do": self._turn()},
        ]
