"""The lowered form: all that a back end must know to run a game, as plain, typed data.

Arguments are worked out from left to right, and only `Logic` and `Cached` skip any. A row or a
player is its position, and lists and amounts never change once made. A value of type `ANY` is an
earlier state. Every node has its place in the rules, which is blamed if it fails.

`Text`, `Traced`, `Note`, `Fail.because`, `Store.name` and `Action.shown` serve only people. A
`source` numbers the checked step or option that such a node came from.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal, dataclass_transform

from coloma.document.errors import Location
from coloma.language.operations import Pure
from coloma.language.terms import Local
from coloma.language.types import Type
from coloma.language.vocabulary import Parts

POSITION, ACTION, NOTHING = Type("position"), Type("action"), Type("nothing")
CALLER = Local("caller", POSITION)
"""Where play goes on when a row's effects end. The code of every point has it."""

JUMP, DECISION, CHANCE, END = range(4)
THE_END: tuple[Any, ...] = (0, None)
SHORT_RANGE = 64


@dataclass_transform(eq_default=False, field_specifiers=(field,))
class _Data:
    """Each subclass is a dataclass that is compared by identity."""

    def __init_subclass__(cls) -> None:
        dataclass(eq=False)(cls)


class _Node(_Data):
    at: Location


class _Value(_Node):
    type: Type


class Const(_Value):
    value: Any
    """A number, a flag, a text, None, or a tuple of such values."""


class Read(_Value):
    local: Local


class Keep(_Value):
    """Gives the value, and assigns it. Reuse saves fuel, so it is not left to a back end."""

    local: Local
    value: Expression


class Cached(_Value):
    """Gives the local, first assigning the value if the local is forgotten or none."""

    local: Local
    value: Expression


class Slot(_Value):
    """Of the `count` slots from `first`, that of a player or row. It fails for none."""

    first: int
    count: int = 1
    owner: Expression | None = None


class Apply(_Value):
    """Means what the table of operations says. A slice may end at none."""

    op: Pure
    args: tuple[Expression, ...]
    checked: bool = True
    """If not, no limit is checked: a product is modest, a join is checked when it is stored, and
    a range runs from 0 to at most `SHORT_RANGE`."""


class Logic(_Value):
    op: Literal["and", "or", "if"]
    args: tuple[Expression, ...]


class Primitive(_Value):
    name: Literal[
        "position",  # Of a point, a caller and the values of the point's names.
        "can finish",  # Whether some choices lead from a position to the end of the turn.
        "snapshot",  # A copy of the state, or none while a move is being tried out.
        "growing",  # A new list, for `Add`.
        "grown",  # A growing list, as a value.
        "in order",  # A list, sorted by its own items.
        "not too bulky",  # A list of lists. It fails if it holds too many items in all.
    ]
    args: tuple[Expression, ...] = ()


class Call(_Value):
    callee: Function | Table
    """The first argument picks a table's function. Where there is none, the answer is true."""
    args: tuple[Expression, ...]
    state: Expression | None = None
    """An earlier state, to be read instead of the present one."""
    deep: bool = False
    """The outermost call of a function that calls itself. It may go `limits.DEPTH` deep."""


class Fixed(_Value):
    """Reads no state and no local, so it is worked out once, on loading."""

    value: Expression


class Action(_Value):
    """It fails if a pick is none, or not below its size."""

    offer: Offer
    picks: tuple[Expression, ...]
    shown: tuple[Expression, ...]
    """What the label shows that the picks alone do not settle."""


class Text(_Value):
    parts: Parts
    args: tuple[Expression, ...]


class Traced(_Value):
    """Gives the value. Real play notes that it came by."""

    source: int
    value: Expression


Expression = (
    Const | Read | Keep | Cached | Slot | Apply | Logic | Primitive | Call | Fixed | Action
    | Text | Traced
)  # fmt: skip


class Assign(_Node):
    local: Local
    value: Expression | None
    """Without one, the local is forgotten: see `Cached`."""


class Store(_Node):
    """The value is worked out first. It fails past a bound; those that must hold are left out."""

    slot: Slot
    value: Expression
    name: str
    low: int | None = None
    high: int | None = None


class Add(_Node):
    """Adds to a growing list."""

    local: Local
    value: Expression
    what: Literal["item", "item if new", "items"] = "item"


class CheckLength(_Node):
    """Fails if the list is longer than any may be."""

    local: Local


class If(_Node):
    test: Expression
    then: Block
    otherwise: Block = field(default_factory=list)


class For(_Node):
    """Play neither pauses nor jumps within it."""

    local: Local
    items: Expression
    body: Block


class Break(_Node):
    pass


class Return(_Node):
    value: Expression


class Jump(_Node):
    """Goes on from a position. Returning the position means the same, but is slower."""

    position: Expression
    point: int | None = None
    """If it is known. The position then holds just `CALLER` and that point's names."""


class RunRow(_Node):
    """If the row that is the first argument has a function, calls it and does `then`."""

    table: Table
    args: tuple[Expression, ...]
    then: Block


class Burn(_Node):
    """Takes fuel, and fails if less than `floor` is left."""

    fuel: Expression
    floor: int
    overcharge: Expression | None = None
    """What was charged for the lists in the slots `measured` being full: see `layout.refund`."""
    measured: tuple[range, ...] = ()


class Roll(_Node):
    """Assigns a random item and logs its place. Returns `pause` if there is none, or no log."""

    local: Local
    items: Expression
    pause: Expression


class Turn(_Node):
    """A move that is being tried out counts open turns, and returns `THE_END` when none is."""

    opens: bool


class Fail(_Node):
    """A requirement is not met."""

    because: Expression


class Note(_Node):
    """Real play records it. While a move is being tried out, its values are not worked out."""

    source: int
    values: tuple[Expression, ...]
    with_state: bool


Statement = (
    Assign | Store | Add | CheckLength | If | For | Break | Return | Jump | RunRow | Burn | Roll
    | Turn | Fail | Note
)  # fmt: skip
Block = list[Statement]


class Function(_Value):
    """It is given the state too."""

    parameters: tuple[Local, ...]
    body: Block


class Table(_Node):
    """A column of effects, formulas or tests: a function for each row."""

    functions: list[Function | None]


Definition = Function | Table | Fixed


class Offer(_Node):
    """An option. An action's index is `first_index` plus its picks, as digits in bases `sizes`."""

    source: int
    first_index: int
    sizes: tuple[int, ...]
    picks: tuple[Local, ...]
    doubtful: bool
    """Its actions pass their guards, but must still be tried out."""
    take: Block


class Point(_Node):
    """Where play can stand. A position is `(point, caller, *values of the names)`."""

    kind: int
    names: list[Local]
    safe: bool
    """Nothing can fail from here to the end of the turn, or of the row's effects."""
    enclosed: bool = False
    """Its turn ends before the row's effects do, so that the caller has no say in what is legal."""
    source: int | None = None
    player: int = 0
    """Where in the position the deciding player is."""
    doubtful: bool = False
    """Some actions that pass their guards must still be tried out."""
    reads_hidden: bool = False
    """Which actions are offered, or how they read, may depend on hidden state."""
    first_only: bool = False
    """Nobody is asked: the first possible option is taken, and it is no move."""
    plain: bool = False
    """A decision at which the player is offered just what its code lists."""
    automatic: bool = False
    """A lone action may be taken without asking, since that gives no secret away."""


class Code(_Data):
    """What is done at a point, with `CALLER` and the point's names assigned."""

    run: Block
    """Returns the next position, a growing list of the actions, or the outcomes of chance."""
    entered: bool = False
    """Play may come here by a position alone, and not only by a `Jump` that names the point."""
    offers: list[Offer] = field(default_factory=list)
    outcome: tuple[Local, Block] | None = None
    """At a chance: the name for an outcome, and how play goes on with it."""


class Unit(_Data):
    """A block of the rules, and all that it needs which no earlier unit had."""

    start: int
    definitions: list[Definition]
    """A `Fixed` value comes after all that it uses."""
    code: dict[int, Code]
    """By point."""
