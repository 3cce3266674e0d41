"""Random steps over the tables and state of `generator`, which always let a game go on.

Whatever can fail stands in an option of a menu that has a way out. Chance is kept out of the loops
of a turn, so that looking ahead stays within the limit below which it tries every outcome.
"""

from typing import NamedTuple

from tests.reference.expression_writer import GOODS

_LISTS = {"number": "numbers", "card": "cards", "player": "players"}
_SURE = {"number": "1", "card": "drum", "player": "me"}
_CHANGES = [
    ("a", "<number> % 5"),
    ("a", "<number> % 5"),
    ("b", "<number> % 5"),
    ("debt", "max(-3, min(3, <number>))"),
    ("me.n", "<number> % 5"),
    ("me.bid", "<number> % 4"),
    ("me.pick", "<card>"),
    ("<player.>.n", "<number> % 5"),
    ("xs", "<numbers>[:4]"),
    ("xs", "xs[-2:] + [<number> % 5]"),
    ("shop", "<cards>[-3:]"),
    ("open", "not <flag>"),
    ("held", "<card> if <flag> else none"),
    ("leader", "<player> if <flag> else none"),
    ("<card.>.owner", "<player>"),
    ("<card.>.wear", "<number> % 3"),
    ("<card.>.marked", "not <flag>"),
    ("me.purse[<good.>]", "<number> % 4"),
    ("bank.wood", "<number> % 4"),
    ("bank", "min(<amounts>, axe.gift + boat.gift + goods)"),
    ("<player.>.kit[0].dents", "<number> % 3"),
]


class Callee(NamedTuple):
    """A verb or a column of effects, and what must be allowed where it is used."""

    name: str
    needs: frozenset
    takes: tuple = ()


class StepWriter:
    def __init__(self, expressions):
        self.rng, self.name = expressions.rng, expressions.name
        self.write, self.fill, self.text = expressions.write, expressions.fill, expressions.text
        self.verbs, self.columns = [], []

    def block(self, context, depth, most=3):
        steps = []
        for _ in range(self.rng.randint(1, most)):
            writer = self.rng.choice(self._writers(context, depth))
            for written in writer(context, depth - 1):
                if isinstance(written, tuple):  # A name for the rest of the block, and its kind.
                    context = context.binding(**dict([written]))
                else:
                    steps.append(written)
        return steps or ["tick"]

    def _writers(self, context, depth):
        flat = {
            "": [self._set, self._set, self._change, self._let, self._say, self._pieces],
            "fail": [self._require, self._require, self._pay],
            "ask": [self._choose, self._choose, self._choose_secretly, self._pick],
            "chance": [self._chance],
            "stop": [self._stop],
            "end": [self._end_game],
            "me": [self._run] * bool(self.columns),
        }
        nested = {
            "": [self._if, self._if, self._for_each, self._repeat, self._times, self._as],
            "me": [self._verb, self._verb, self._chain, self._if_possible],
            "ask": [self.menu, self.menu, self._may, self._ask_another],
        }
        groups = [*flat.items(), *(nested.items() if depth > 0 else [])]
        return [w for need, some in groups if not need or need in context.allowed for w in some]

    def _some(self, **keys):
        return {key: value for key, value in keys.items() if self.rng.random() < 0.5}

    def condition(self, context):
        if self.rng.random() < 0.15:
            return [self.write("flag", context, 1), self.write("flag", context, 1)]
        return self.write("flag", context)

    def _items(self, context):
        kind = self.rng.choice(["number", *_LISTS])
        items = self.write(_LISTS[kind], context, self.rng.randint(0, 1))
        return kind, items if kind == "player" or items.startswith("range") else f"{items}[:3]"

    def _set(self, context, depth):
        changes = [c for c in _CHANGES if "me" in context.allowed or not c[0].startswith("me.")]
        picked = self.rng.sample(changes, self.rng.choice([1, 1, 2]))
        yield {"set": {self.fill(k, context, 0): self.fill(v, context, 2) for k, v in picked}}

    def _pay(self, context, depth):
        price = self.rng.choice(
            [self.argument("amounts", context), self.fill("[<good>]", context, 1)]
        )
        good = self.write("good", context, 0)
        room = {"require": "sum(me.purse) <= 3"}
        steps = [
            [{"pay": price, "from": "bank"}],
            [{"pay": 1, "from": f"bank[{good}]"}],
            [{"gain": price, "to": "bank"}, {"set": {"bank": "min(bank, axe.gift + goods)"}}],
            [{"require": f"bank[{good}]"}, {"change": {"bank": f"-[{good}]"}}],
            [{"require": "bank.coins"}, {"change": {"bank": {"coins": -1, "wood": 1}}}],
            [{"pay": price, "from": "me.purse", "to": "bank"}],
            [
                room,
                {"require": f"me.purse[{good}] < 3"},
                {"gain": good, "to": "me.purse", "from": "bank"},
            ],
        ]
        yield from self.rng.choice(steps if "me" in context.allowed else steps[:-2])

    def _pick(self, context, depth):
        name, each, (kind, items) = self.name(), self.name(), self._items(context)
        if self.rng.random() < 0.15:
            kind, items = "good", "min(me.purse, axe.gift)"
        naming = self._some(each=each)
        inner = context.binding(**{naming.get("each", name): kind})
        count = self.rng.choice([1, 2, "a % 3", "me.bid % 3"])
        counts = [{}, {"up_to": count}]
        if "fail" in context.allowed:
            counts += [{"exactly": count}] * 3 + [{"at_least": count}] * 2
            counts += [{"at_least": 1, "up_to": count}]
        step = {"pick": name, "from": items} | self.rng.choice(counts) | naming | self._where(inner)
        label = f"take {{{naming.get('each', name)}}} ({name})"
        step |= self._some(label=label, done=f"enough {name}", quietly=True) | self._ask()
        if self.rng.random() < 0.3:
            # A question is masked, so it would not name what was picked from a pile nobody sees.
            yield step | {"secretly": True, "from": items.replace("deck", "shop")}
            yield {"set": {"me.bid": f"len({name}) % 4"}}
        else:
            yield step
            yield {"say": f"{{{name}}}"}
            yield from [(name, _LISTS[kind])] if kind in _LISTS else []

    def _change(self, context, depth):
        if {"fail", "me"} <= context.allowed and self.rng.random() < 0.7:
            price = self.fill("<number> % 3", context, 1)
            yield {"require": f"me.n >= {price}", "because": "You have {me.n|coin}."}
            yield {"change": {"me.n": f"-({price})"}}
        else:
            yield {"change": {"b": self.fill("min(<number> % 3, 4 - b)", context, 1)}}

    def _let(self, context, depth):
        names = {}
        for _ in range(self.rng.randint(1, 2)):
            name, kind = self.name(), self.rng.choice(["number", "numbers", "card", "amounts"])
            names[name] = self.argument(kind, context)
            context = context.binding(**{name: kind})
            yield name, kind
        yield {"let": names}

    def argument(self, kind, context):
        """A value that is small, however often it is passed on."""
        if kind == "amounts" and self.rng.random() < 0.5:
            return {good: self.fill("<number> % 3", context, 1) for good in GOODS}
        form = {"number": "<number> % 7", "numbers": "<numbers>[:4]"}.get(kind, f"<{kind}>")
        return self.fill(form, context, 1)

    def _say(self, context, depth):
        private = {"to": self.write("player", context, 1)}
        private |= self._some(others_hear=self.text(context))
        yield {"say": self.text(context)} | self.rng.choice([{}, private])
        audience = {"to": self.write(self.rng.choice(["player", "players"]), context, 1)}
        yield {"show": self.write("card", context, 1)} | self.rng.choice([{}, audience, audience])

    def _pieces(self, context, depth):
        card, hand = self.write("card", context, 1), self.fill("<player>.hand", context, 0)
        test, step = self.rng.choice(
            [
                ("len(shop) < 3", {"add": card, "to": "shop"}),
                (f"({card}) in shop", {"drop": card, "from": "shop"}),
                (f"len({hand}) < 2", {"deal": 1, "from": "deck", "to": hand}),
                (hand, {"move_all": f"{hand}[:2]", "from": hand, "to": "deck"}),
                (hand, {"move": f"{hand}[0]", "from": hand, "to": "deck"}),
            ]
        )
        yield {"if": test, "then": [step]}

    def _require(self, context, depth):
        yield {"require": self.condition(context)} | self._some(because=self.text(context))

    def _chance(self, context, depth):
        name, kind = self.name(), self.rng.choice(list(_LISTS))
        form = "[1, 1, <number> % 4]" if kind == "number" else f"[<{kind}>, <{kind}.>]"
        yield {"chance": name, "from": self.fill(form, context, 1)}
        yield name, kind

    def _stop(self, context, depth):
        yield {"if": self.condition(context), "then": ["stop"]}

    def _end_game(self, context, depth):
        """Not in the first round, so that most of a game is played."""
        yield {"if": ["rounds > 1", self.write("flag", context)], "then": ["end_game"]}

    def _if(self, context, depth):
        step = {"if": self.condition(context), "then": self.block(context, depth)}
        yield step | self._some(**{"else": self.block(context, depth)})

    def _if_possible(self, context, depth):
        inner = context.allowing("fail", "ask").without("stop", "chance")
        tried = [*self.block(inner, depth, most=2), *self._require(inner, depth)]
        ways = {way: self.block(context, depth, most=1) for way in ("then", "else")}
        yield {"if_possible": tried} | self._some(**ways)

    def _for_each(self, context, depth):
        name, (kind, items) = self.name(), self._items(context)
        inner = context.binding(**{name: kind}).without("chance")
        step = {"for_each": name, "in": items, "do": self.block(inner, depth)}
        yield step | self._some(where=self.condition(inner))

    def _repeat(self, context, depth):
        inner = context.allowing("stop").without("chance")
        body = [{"change": {"laps": 1}}, *self.block(inner, depth)]
        if self.rng.random() < 0.3:
            yield {"repeat": [{"if": "laps >= 3", "then": ["stop"]}, *body]}
        else:
            yield {"repeat": body, "while": ["laps < 3", self.fill("laps < 1 or <flag>", inner, 1)]}

    def _chain(self, context, depth):
        name, again = self.name(), self.rng.random() < 0.4
        inner = context.binding(**{name: "card"}).without("chance", "ask")
        # A chain that may come back to a card ends because it only goes up the table.
        onward = f"cards[{name}.number:][:2]" if again else self.fill("<cards>[:2]", inner, 1)
        spread = {"spread_to": onward if again or self.rng.random() < 0.6 else "cards[b % 4]"}
        steps = self.block(inner, depth, most=1)
        steps.insert(self.rng.randint(0, 1), {"if": self.condition(inner), "then": [spread]})
        starts = self.fill(self.rng.choice(["<card>", "<cards>[:2]"]), context, 1)
        yield {"chain": name, "from": starts, "do": steps} | ({"again": True} if again else {})

    def _times(self, context, depth):
        count = self.fill("<number> % 3", context, 1)
        yield {"times": count, "do": self.block(context.without("chance"), depth)}

    def _as(self, context, depth):
        """Nobody chooses inside, so what it changes may matter to the turn round it."""
        inner = context.allowing("me").without("ask")
        yield {"as": self.write("player", context, 1), "do": self.block(inner, depth)}

    def _ask_another(self, context, depth):
        """A choice looks ahead only to the end of its own turn, so this one must not matter."""
        options = {
            self.name(): {
                "where": self.condition(context),
                "do": [{"set": {"aside": self.fill("<number> % 5", context, 1)}}],
            }
            for _ in range(2)
        }
        options |= {} if "fail" in context.allowed else {self.name(): {}}
        yield {"as": self.write("player", context, 1), "do": [{"menu": options}]}

    def _picks(self, context):
        """The keys of a choice, and the names that it makes."""
        names, lists = {}, {}
        for _ in range(self.rng.choice([1, 1, 1, 2])):
            kind, items = self._items(context.binding(**names))
            name = self.name()
            names[name] = kind
            lists[name] = items if "fail" in context.allowed else f"{items} + [{_SURE[kind]}]"
        keys = {"choose": lists} if len(lists) > 1 else {"choose": name, "from": lists[name]}
        if "number" in names.values() and (len(names) > 1 or self.rng.random() < 0.8):
            keys["up_to"] = 6
        if "fail" in context.allowed:
            keys |= self._where(context.binding(**names))
        shown = " with ".join(f"{{{name}}}" for name in names)
        extra = self.rng.choice(["", " for {a|coin}", f" or {{[{name}, {name}]}}"])
        return keys | self._some(label=f"take {shown}{extra} ({name})", quietly=True), names

    def _where(self, context):
        where = {"where": self.condition(context)} | self._some(because=self.text(context))
        return self.rng.choice([{}, where, where])

    def _ask(self):
        return self._some(ask=f"What now, {{me}}, at {self.name()} with {{me.n}}?")

    def _choose(self, context, depth):
        keys, names = self._picks(context)
        yield keys | self._ask()
        yield from names.items()

    def _choose_secretly(self, context, depth):
        yield from self._secret_choice(self._ask())

    def _secret_choice(self, keys):
        name = self.name()
        items, place = self.rng.choice([("range(me.bid + 1)", "me.bid"), ("cards[1:]", "me.pick")])
        yield {"choose": name, "from": items, "secretly": True} | self._some(quietly=True) | keys
        yield {"set": {place: name}}

    def _option(self, context, depth):
        if (form := self.rng.random()) < 0.1:
            keys, store = self._secret_choice({})
            return keys | {"do": [store]}
        if form < 0.4:
            keys, names = self._picks(context)
        else:
            keys, names = self._where(context) | self._some(label=f"do {self.name()}"), {}
        steps = self.block(context.binding(**names), depth)
        if len(steps) == 1 and not names:  # A lone verb would lend its sentence, which is English.
            keys.setdefault("label", f"just {self.name()}")
        return keys | {"do": steps}

    def menu(self, context, depth, automatic=None):
        options = {f"go_{self.name()}": self._option(context.allowing("fail"), depth) for _ in "ab"}
        if "fail" not in context.allowed or self.rng.random() < 0.5:
            options[f"rest_{self.name()}"] = {}
        automatic = self.rng.random() < 0.3 if automatic is None else automatic
        yield {"menu": options} | ({"automatic": True} if automatic else self._ask())

    def choice_of_a(self):
        name = self.name()
        return [{"choose": name, "from": "range(4)"}, {"set": {"a": name}}]

    def menu_to_look_through(self, context):
        """Each option ends with a requirement that hangs on its steps, as random ones seldom do."""
        roll = self.name()
        openings = [
            self.choice_of_a(),
            [{"run": self.fill("<card>.haggle", context, 1)}],
            [{"chance": roll, "from": self.rng.sample(range(5), 2)}, {"set": {"a": roll}}],
            list(self._ask_another(context, 0)),
        ]
        # After a change in a loop, only trying a move out can tell whether it can be finished.
        loop = {"times": "len(xs)", "do": [{"set": {"a": "(a + 1) % 5"}}]}
        options = {}
        for _ in range(4):
            steps = [s for some in self.rng.sample(openings, self.rng.randint(1, 2)) for s in some]
            test = self.rng.choice(["==", "<=", ">", "!="]), self.rng.choice(["2", "b", "me.bid"])
            steps += [loop] * self.rng.randint(0, 1) + [{"require": " ".join(["a", *test])}]
            options[f"dare_{self.name()}"] = {"do": steps}
        return {"menu": options | {f"rest_{self.name()}": {}}}

    def _may(self, context, depth):
        steps = self.block(context.allowing("fail"), depth)
        may = {"may": steps, "label": f"try {self.name()} for {{b}}"} | self._ask()
        yield self.rng.choice([{"if_able": steps}, may | self._some(decline="go home")])

    def _usable(self, callees, context):
        usable = [callee for callee in callees if callee.needs <= context.allowed]
        return self.rng.sample(usable, min(len(usable), 1))

    def _run(self, context, depth):
        for column in self._usable(self.columns, context):
            given = "(<number> % 4)" if column.takes else ""
            yield {"run": self.fill(f"<card>.{column.name}{given}", context, 1)}

    def _verb(self, context, depth):
        for verb in self._usable(self.verbs, context):
            step = {}
            for key, kind in verb.takes:
                if kind == "effects":
                    step[key] = self.block(context, depth, most=2)
                elif kind == "place":
                    step[key] = self.fill(self.rng.choice(["a", "b", "<player>.n"]), context, 1)
                elif kind == "text":
                    step[key] = self.text(context)
                elif not step or kind != "number" or self.rng.random() < 0.5:  # It has a default.
                    step[key] = self.argument(kind, context)
            yield {verb.name if n == 0 else k: v for n, (k, v) in enumerate(step.items())}
        yield "tick"
