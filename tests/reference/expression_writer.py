"""Random expressions over the tables and state of `generator`. None of them can fail in play.

Every item of a list of numbers is from 0 to 4, so that any such list can be stored or chosen from.
A card or a player is never none.
"""

import re
from dataclasses import dataclass, replace

CARDS = ("axe", "boat", "cart", "drum")
GOODS = ("coins", "wood")


@dataclass(frozen=True)
class Context:
    """What may be written at some place in the rules."""

    allowed: frozenset = frozenset()
    """Some of: me, fail, ask, chance and stop."""
    names: tuple = ()

    def binding(self, **kinds):
        return replace(self, names=(*self.names, *kinds.items()))

    def allowing(self, *more):
        return replace(self, allowed=self.allowed | set(more))

    def without(self, *less):
        return replace(self, allowed=self.allowed - set(less))


# For each kind of value, the forms that have no parts, then those that have. In a form, <kind> is
# a random part, and <kind1> is the same part wherever it stands. <kind v> may use the loop's name
# <v>. <kind.> has no parts of its own.
LEAVES = {
    "number": "a; b; a; debt; me.n; me.n; me.bid; len(xs); 0; 1; 2; 3; -1; limits.hand; me.seat",
    "flag": "open; not open; xs; held; not leader; me.hand; a < b; a > 1; me.n == 1; true; False",
    "numbers": "xs; xs; [0, 2, 2]; (1, 3); range(a); range(b % 2, a); range(3); limits.prizes",
    "card": "axe; boat; cards.cart; drum; cards[a % 4]; (held if held else boat)",
    "cards": "cards; shop; shop; deck; me.hand; [axe, boat, axe]",
    "player": "me; me; players[0]; players[1]; players[-1]; (leader if leader else players[0])",
    "players": "players; players[1:]; [me]; [players[1], players[0]]",
    "good": "coins; wood; goods[a % 2]; box[b % 2]; tokens[b % 4].copy_of",
    "amounts": "me.purse; bank; axe.gift; boat.gift; cards[b % 4].gift",
}
FORMS = {
    "number": """
        (<number> + <number>)
        (<number> - <number>)
        (<number> * <number>)
        (<number> + -<number>)
        (<number> // <number1> if <number1> else <number>)
        (<number> % <number1> if <number1> != 0 else <number>)
        (<number> // 2 + <number.> % -3)
        (<number1> if <flag> else <number> + <number1>)
        min(<number>, <number>)
        max(<number>, <number>, <number.>)
        min(<number.>, 0)
        abs(<number> - 2)
        (min(<numbers1>) if <numbers1> else <number>)
        max([<number>] + <numbers>)
        max([[<number>, <number.>], [<number.>, <number>]])[1]
        (<numbers1>[0] + <number> if <numbers1> else <number>)
        (<numbers1>[-1] if len(<numbers1>) > 0 else <number>)
        [0, 1, 2][<number> % 3]
        len(<numbers>)
        len(<cards>)
        sum(<numbers>)
        sum(<number v> + <number> for <v> in <numbers> if <flag v>)
        sum(<number v w> for <v> in xs for <w> in <numbers v>)
        sum(sum(<number v w> for <w> in <numbers.>) for <v> in <numbers>)
        len([<number w> for <v> in [1, 2] for <w> in xs if <flag v w>])
        sum(<p>.n * <number> for <p> in <players> if <flag p>)
        sum(<c>.price for <c> in <cards> if <flag c>)
        count(<numbers>, <number>)
        count(<cards>, <card>)
        position(cards, <card>)
        (position(<numbers1>, <number1>) if <number1> in <numbers1> else -1)
        min(distance(<cards>, [<card>], roads), 9)
        distance([<card>], <cards>, roads) % 7
        distance(<card>, <cards>, open_roads) % 7
        len(regions(<cards>, open_roads))
        sum(len(<v>) * <v>[-1].price for <v> in regions(<cards>, roads))
        longest_trip(<card>, <cards.>)
        sum(<v>.number * <v>.y for <v> in ray(land[<number> % 4], compass[<number> % 4]))
        sum(<v>.number for <w> in land[<number> % 4].rays for <v> in <w>[:2])
        sum(<v>.number for <v> in land[<number1> % 4].hops + land[<number1> % 4].column.cells)
        sum(<v>.x for <v> in path(b1, land[-1], beside) + land[<number> % 4].around)
        facing(d6, <number>, compass[<number> % 4].left.opposite)
        <card>.price
        <card>.number
        <card>.wear
        <player>.n
        <player>.seat
        <player>.bid
        <amounts>.coins
        <amounts>.wood
        <amounts>[<good>]
        sum(<amounts>)
        len(copies([<good>, <good>]))
        <player>.kit[0].dents
        tokens[<number> % 4].stock
        divided_up(<number>, 2)
        d6[<number> % 6]
    """,
    "flag": """
        <number> < <number>
        <number> <= <number.>
        <number> == <number.>
        <number> != <number>
        <number> > <number.>
        <number> >= <number.>
        <number.> >= 0
        <number.> < <number> <= 3
        (<flag> and <flag>)
        (<flag> or <flag>)
        ((<flag.> and <number1> > 0) or <number1> == 1)
        (not <flag>)
        (not <flag> if <flag> else <number> > 1)
        <number> in <numbers>
        <card> not in <cards>
        <player> in <players>
        <card> is held
        <card>.owner is not None
        <card>.owner == <player>
        <card>.marked
        step(land[<number> % 4], compass[<number> % 4].right) in [b1, b1.east]
        first(<c> for <c> in <cards> if <flag c>) == held
        first(<c>.owner for <c> in <cards>)
        first(<p> for <c> in <cards.> for <p> in players if <flag c p>) == leader
        not <card>.does
        me.pick != <card>
        <numbers> < <numbers>
        <cards> == <cards>
        <amounts> == <amounts>
        <amounts> >= <amounts>
        [<good>, <good>] <= <amounts>
        <numbers>
        <amounts>
        any(<flag v> for <v> in <numbers>)
        all(<flag v> for <v> in <numbers> if <flag v>)
        any(<flag v w> for <v> in <numbers> for <w> in <numbers. v>)
        all(<flag c> for <c> in <cards>)
        any(<numbers>)
    """,
    "numbers": """
        range(<number> % 4)
        range(<number> % 3, min(<number>, 4))
        range(a % 2, max(a % 2, b) + 1)
        [<number> % 5, <number.> % 5]
        [<v> for <v> in [0, 1, 2, 3] if <v> != 1 and <v> <= <number>]
        [<v> for <v> in range(a) if <v> * 2 < <number> and <flag v>]
        [<number v> % 5 for <v> in <numbers> if <flag v>]
        [<w> for <v> in <numbers.> for <w> in <numbers. v> if <flag v w>]
        [<c>.price for <c> in <cards>]
        (<numbers> + <numbers>)
        (<numbers> * (<number> % 3))
        <numbers>[<number>:]
        <numbers>[:<number>]
        <numbers>[1:<number.>]
        (<numbers> if <flag> else <numbers>)
        [<numbers>, <numbers.>][<number> % 2]
        sorted(<numbers>)
        reversed(<numbers>)
        unique(<numbers>)
        (without(<numbers1>, <number1>) if <number1> in <numbers1> else <numbers1>)
    """,
    "card": """
        cards[<number> % 4]
        (<cards1>[0] if <cards1> else <card>)
        (<card> if <flag> else <card>)
        (me.pick if me.pick else <card>)
        following(cards, <card>, <number>)
    """,
    "cards": """
        [<card>, <card>]
        [<c> for <c> in <cards> if <flag c>]
        (<cards> + [<card>])
        <cards>[:<number>]
        <card>.roads
        <player>.hand
        sorted(<cards1>, [<number c> for <c> in <cards1>])
        ranked(<cards1>, [[<c>.wear, <number. c>] for <c> in <cards1>])
        unique(<cards> + <cards.>)
        reversed(<cards>)
        without(cards, <card>)
        reach([<card>], <cards>, roads)
        reach(<cards>, cards, roads)
        reach(<cards>, <cards>, open_roads)
        region(<card>, open_roads)
        region(<cards>, roads)
        path(<cards>, <card>, open_roads)
        path(<card>, <cards>, roads)
        short_of(<cards>, <card>)
        as_far_as(<cards>, <card>)
    """,
    "player": """
        players[<number> % len(players)]
        (<player> if <flag> else <player>)
        (<card1>.owner if <card1>.owner else <player>)
    """,
    "players": """
        clockwise_from(<player>)
        [<p> for <p> in players if <flag p>]
        [<p> for <p> in <players> if <p> != <player>]
        sorted(players, [<number p> for <p> in players])
    """,
    "good": """
        goods[<number> % 2]
        <player>.kit[0].copy_of
    """,
    "amounts": """
        <player>.purse
        min(<amounts>, <amounts>)
        max(<amounts>, <amounts.>)
        (<amounts> + [<good>])
        sum(<p>.purse for <p> in players)
        <card>.gift
        (<amounts> + <amounts>)
        (<amounts> - <amounts>)
        (<amounts> * (<number> % 3))
        (<amounts> if <flag> else <amounts>)
    """,
}
_LOOP_NAMES = {"v": "number", "w": "number", "c": "card", "p": "player"}
_PART = re.compile(r"<([a-z]+)(\d?)(\.?)((?: [vwcp])*)>")
_LONGEST = 400


class ExpressionWriter:
    def __init__(self, rng):
        self.rng, self._names = rng, 0
        self.forms = {kind: [f.strip() for f in FORMS[kind].strip().splitlines()] for kind in FORMS}
        self._forms_with_me = []

    def name(self):
        self._names += 1
        return f"v{self._names}"

    def learn(self, form, needs_me=False):
        """Use a definition or a formula that gives a number from now on."""
        self.forms["number"] += [form] * 3
        self._forms_with_me += [form] * needs_me

    def write(self, kind, context, depth=2):
        """A `flag` is any value as a condition, so it may be a list or a number too."""
        while len(written := self._write(kind, context, depth)) > _LONGEST:
            pass
        return written

    def every_form(self, context):
        """One expression of each form, since a game plays only a few of its own."""
        for kind, forms in self.forms.items():
            for form in forms:
                yield self.fill(f"not ({form})" if kind == "flag" else form, context, 1)

    def _write(self, kind, context, depth):
        if depth == 0 or self.rng.random() < 0.2:
            names = [name for name, other in context.names if other == kind]
            if names and self.rng.random() < 0.6:
                return self.rng.choice(names)
            forms = LEAVES[kind].split("; ")
        else:
            forms = self.forms[kind]
        if "me" not in context.allowed:
            forms = [f for f in forms if not (re.search(r"\bme\b", f) or f in self._forms_with_me)]
        return self.fill(self.rng.choice(forms), context, depth - 1)

    def fill(self, form, context, depth):
        loops, same = {}, {}

        def loop_name(letter):
            return loops.get(letter) or loops.setdefault(letter, self.name())

        def part(match):
            kind, label, is_leaf, letters = match.groups()
            if kind in _LOOP_NAMES:
                return loop_name(kind)
            if not label or match[0] not in same:
                inner = context.binding(**{loop_name(x): _LOOP_NAMES[x] for x in letters.split()})
                written = self._write(kind, inner, 0 if is_leaf else depth)
                same[match[0]] = written if re.fullmatch(r"[\w.]+", written) else f"({written})"
            return same[match[0]]

        return _PART.sub(part, form)

    def text(self, context):
        blanks = [
            "{<number>}",
            "{<number>|coin}",
            "{<number>|ox|oxen}",
            "{not <flag>}",
            "{<card>}",
            "{<card>.plural}",
            "{<cards>}",
            "{<numbers>}",
            "{<player>}",
            "{<player>.name}",
            "{<amounts>}",
            "{held}",
            "{'rich' if <flag> else 'poor'}",
            "{{braces}}",
        ]
        return self.fill(f"{self.name()} is " + " or ".join(self.rng.sample(blanks, 2)), context, 1)
