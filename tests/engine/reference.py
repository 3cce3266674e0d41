"""Random small games, and a slow, plain interpreter of them that shares no code with the engine.

Expressions are handed to Python's own `eval`. An option is legal if some line of play from it
reaches the end of the turn whatever chance gives, found by trying them all.
"""

from types import SimpleNamespace

ROWS = ("r0", "r1", "r2")


class Writer:
    def __init__(self, rng):
        self.rng, self.count = rng, 0

    def name(self):
        self.count += 1
        return f"v{self.count}"

    def number(self, names, depth=2):
        pick = self.rng.choice
        if depth == 0 or self.rng.random() < 0.2:
            return pick(["a", "b", "me.n", "len(xs)", "0", "1", "2", "3", *names, *names])
        x, y = self.number(names, depth - 1), self.number(names, depth - 1)
        v, w = self.name(), self.name()

        def inner(*more):
            return self.number([*names, *more], depth - 1)

        def test(*more):
            return self.test([*names, *more], depth - 1)

        return pick(
            [
                lambda: f"({x} {pick('+-*')} {y})",
                lambda: f"{pick(['min', 'max'])}({x}, {y})",
                lambda: f"({x} if {test()} else {y} + {x})",
                lambda: f"({x} // {y} if {y} else {x})",
                lambda: f"(xs[0] + {x} if xs else {x})",
                lambda: f"sum({inner(v)} + {x} for {v} in {self.items(names)} if {test(v)})",
                lambda: f"sum({inner(v, w)} for {v} in xs for {w} in {self.items([*names, v])})",
                lambda: f"len([{inner(w)} for {v} in [1, 2] for {w} in xs if {test(v, w)}])",
                lambda: f"sum(p.n * {x} for p in players if p != me)",
            ]
        )()

    def test(self, names, depth=2):
        pick, x = self.rng.choice, self.number(names, max(depth - 1, 0))
        plain = f"{x} {pick(['<', '<=', '==', '!=', '>', '>='])} {self.number(names, 0)}"
        if depth == 0 or self.rng.random() < 0.5:
            return plain
        v = self.name()
        inner = self.test([*names, v], depth - 1)
        return pick(
            [
                f"({plain} {pick(['and', 'or'])} {self.test(names, depth - 1)})",
                f"(({plain} and {x} > 0) or {x} == 1)",
                f"(not {plain})",
                f"({x} in xs)",
                f"{pick(['any', 'all'])}({inner} for {v} in {self.items(names)})",
            ]
        )

    def items(self, names):
        v = self.name()
        return self.rng.choice(
            [
                "xs",
                "[0, 2, 2]",
                f"range({self.number(names, 0)} % 3)",
                f"range({self.rng.choice(['a', 'min(b, 3)', 'b % 2, a'])})",
                f"[{v} for {v} in [0, 1, 2, 3] if {v} != 1 and {v} <= {self.number(names, 0)}]",
            ]
        )

    def block(self, names, depth, in_loop=False, runs=True):
        block, names = [], list(names)
        for _ in range(self.rng.randint(1, 3)):
            block.append(self.step(names, depth, in_loop, runs))
        return block

    def step(self, names, depth, in_loop, runs):
        """A step that binds a name adds it to `names`."""
        pick, v = self.rng.choice, self.name()
        kinds = ["set", "set", "list", "let", "require", "choose"] + ["stop"] * in_loop
        kinds += ["chance"] * (depth * runs)  # Not deep in loops, where trying all is too slow.
        kind = pick(kinds + ["if", "if", "for_each", "menu", "repeat", "as", "run"] * bool(depth))

        def inner(*more, in_loop=in_loop):
            return self.block([*names, *more], depth - 1, in_loop, runs)

        if kind == "list":
            return {"set": {"xs": pick([f"xs[-2:] + [{self.number(names)} % 4]", "xs[1:]"])}}
        if kind == "require":
            return {"require": self.test(names)}
        if kind in ("let", "choose", "chance"):
            where = self.test([*names, v])
            steps = {
                "let": {"let": {v: f"{self.number(names)} % 7"}},
                "choose": {"choose": v, "from": self.items(names), "where": where, "up_to": 4},
                "chance": {"chance": v, "from": f"[1, {self.number(names, 0)} % 4]"},
            }
            names.append(v)
            return steps[kind]
        if kind == "if":
            return {"if": self.test(names), "then": inner(), "else": inner()}
        if kind == "for_each":
            return {"for_each": v, "in": self.items(names), "do": inner(v)}
        if kind == "menu":
            options = {f"{v}{k}": {"where": self.test(names), "do": inner()} for k in "ab"}
            return {"menu": options | pick([{}, {f"{v}c": {}}]), "automatic": pick([True, False])}
        if kind == "repeat":
            body = [{"set": {"laps": "laps + 1"}}, *inner(in_loop=True)]
            return {"repeat": body, "while": "laps < 3"}
        if kind == "as":
            # A choice looks ahead only to the end of its own turn, so this one must not matter.
            change = [{"set": {"aside": f"{self.number(names)} % 5"}}]
            options = {f"{v}a": {"do": change}, f"{v}b": {}}
            options = {key: {"where": self.test(names)} | rest for key, rest in options.items()}
            return {"as": "players[1]", "do": [{"menu": options}]}
        if kind == "run" and runs:
            return {"run": f"rows[{self.number(names, 0)} % 3].does"}
        if kind == "stop":
            return {"if": self.test(names), "then": ["stop"], "else": []}
        return {"set": {pick(["a", "b", "me.n"]): f"{self.number(names)} % 5"}}

    def game(self):
        def turn(seat):
            options = {f"go{k}": {"do": self.block([], 2)} for k in "ab"} | {"rest": {}}
            return {"as": f"players[{seat}]", "do": [{"set": {"laps": "0"}}, {"menu": options}]}

        numbers = {
            "a": {"type": "number", "start": 2, "max": 4},
            "b": {"type": "number", "max": 4},
            "laps": "number",
            "aside": "number",
        }
        return {
            "game": "random",
            "source": "stand-in",
            "players": {"min": 2, "max": 2},
            "tables": {"rows": {"columns": {"does": "effects"}}},
            "rows": {row: {"does": self.block([], 1, runs=False)} for row in ROWS},
            "state": {
                "game": numbers | {"xs": {"type": "list of numbers", "start": [1, 3]}},
                "players": {"n": {"type": "number", "start": 1}},
            },
            "play": [turn(0), turn(1)],
            "result": {"score": "me.n"},
        }


START = {"a": 2, "b": 0, "laps": 0, "aside": 0, "xs": [1, 3], "n": (1, 1)}


class Interpreter:
    """Running stops to ask, for chance, where a turn or the game begins or ends, or to fail."""

    def __init__(self, rules):
        self.rules = rules

    def value(self, text, state, names):
        players = [SimpleNamespace(n=n, seat=seat) for seat, n in enumerate(state["n"])]
        rows = [SimpleNamespace(**self.rules["rows"][row]) for row in ROWS]
        me = players[names.get("me", 0)]
        return eval(text, {**state, **names, "players": players, "me": me, "rows": rows})

    def start(self):
        return self.run(self.rules["play"], START, {}, lambda state: ("end", state), None)

    def run(self, block, state, names, after, stop):
        if not block:
            return after(state)
        step, rest = block[0], block[1:]

        def value(text, state=state, **more):
            return self.value(text, state, names | more)

        def on(state, **more):
            return self.run(rest, state, names | more, after, stop)

        if step == "stop":
            return stop(state)
        kind, given = next(iter(step.items()))
        if kind == "set":
            [(place, text)] = given.items()
            if place != "me.n":
                return on(state | {place: value(text)})
            counts = [value(text) if s == names["me"] else n for s, n in enumerate(state["n"])]
            return on(state | {"n": tuple(counts)})
        if kind == "let":
            return on(state, **{name: value(text) for name, text in given.items()})
        if kind == "require":
            return on(state) if value(given) else None
        if kind == "chance":
            return "chance", [lambda i=i: on(state, **{given: i}) for i in value(step["from"])]
        if kind == "if":
            return self.run(step["then" if value(given) else "else"], state, names, on, stop)
        if kind == "run":
            return self.run(value(given), state, {"me": names["me"]}, on, None)
        if kind == "as":
            inside = names | {"me": value(given).seat}

            def ends(state):
                return "turn ends", lambda: on(state)

            return "turn begins", lambda: self.run(step["do"], state, inside, ends, None)
        if kind == "for_each":

            def each(state, items):
                if not items:
                    return on(state)
                inside = names | {given: items[0]}
                return self.run(step["do"], state, inside, lambda s: each(s, items[1:]), stop)

            return each(state, list(value(step["in"])))
        if kind == "repeat":

            def lap(state):
                going = value(step["while"], state)
                return self.run(given, state, names, lap, on) if going else on(state)

            return lap(state)
        if kind == "choose":
            options = {
                str(item): lambda item=item: on(state, **{given: item})
                for item in value(step["from"])
                if value(step["where"], **{given: item})
            }
        else:
            options = {
                key: lambda option=option: self.run(option.get("do"), state, names, on, stop)
                for key, option in given.items()
                if value(option.get("where", "True"))
            }
        return "ask", state, names["me"], options, step.get("automatic")

    def can_finish(self, stand, turns=1):
        if stand is None:
            return False
        if stand[0] == "ask":
            return any(self.can_finish(go(), turns) for go in stand[3].values())
        if stand[0] == "chance":
            return all(self.can_finish(go(), turns) for go in stand[1])
        if stand[0] == "turn begins":
            return self.can_finish(stand[1](), turns + 1)
        return turns == 1 or self.can_finish(stand[1](), turns - 1)

    def next_choice(self, stand, pick_by_chance):
        """The state, the seat and the legal options where a player next has a real choice."""
        while stand[0] != "end":
            if stand[0] != "ask":
                stand = (pick_by_chance(stand[1]) if stand[0] == "chance" else stand[1])()
                continue
            legal = {key: go for key, go in stand[3].items() if self.can_finish(go())}
            if len(legal) > 1 and not stand[4]:
                return stand[1], stand[2], legal
            stand = next(iter(legal.values()))()
        return stand[1], -1, {}
