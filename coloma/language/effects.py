"""Check effects and write their verbs out, leaving only core steps."""

from __future__ import annotations

import math
from collections.abc import Callable

from coloma.document import limits
from coloma.document.errors import Location, RulesError, error, suggest
from coloma.document.marks import MARKS, check_reason
from coloma.document.nodes import Node
from coloma.language import steps, terms
from coloma.language.expressions import Expression
from coloma.language.functions import need
from coloma.language.hooks import verb_bodies
from coloma.language.scope import FAULTY, WHO_ACTS, Passed, Scope
from coloma.language.steps import ActionKind, Block, Procedures
from coloma.language.syntax import (
    BLOCK_KEYS,
    CORE_EFFECTS,
    OPTION_KEYS,
    parse_expression,
    read_step,
)
from coloma.language.tables import Column, literal
from coloma.language.terms import Local, Term, const, make
from coloma.language.types import ANY, EFFECTS, FLAG, LIST, NUMBER, PLACE, PLAYER, TEXT, Type
from coloma.language.values import Blaming, Values, bindable
from coloma.language.variables import SNAPSHOT
from coloma.language.vocabulary import capitalised

Keys = dict[str, Node]
_DEFAULT_UP_TO = 100


class Effects:
    def __init__(self, values: Values) -> None:
        self.values, self.words, self.faults = values, values.words, values.faults
        document = self.words.document
        self.verbs = document.section("verbs")
        self.reactions = document.section("reactions").values()
        self.bodies = verb_bodies(document)
        self.watched = {i.option("across") for i in document.section("invariants").values()}
        self.used: dict[str, list[Scope]] = {}
        """For each verb, the scope inside it at each place where it was written out."""
        self.procedures: dict[Column, Procedures] = {}
        self.action_kinds: dict[object, ActionKind] = {}
        self.action_count = 0
        self._checked_unreached: set[Node | None] = set()
        self._unfilled: list[tuple[Procedures, Scope, list[Node]]] = []
        self._core: dict[str, Callable[[Keys, Scope, Location, Block], Scope | None]] = {
            name: getattr(self, f"_{name}") for name in CORE_EFFECTS if name != "choose"
        }

    def block(self, node: Node | None, scope: Scope) -> Block:
        """Faults are gathered, so one run reports them all."""
        out: Block = []
        if node is not None and not isinstance(node.value, list):
            self.faults.add(node.at, "Expected a list of effects, each starting with '- '.")
            return out
        into = out
        if self.values.traced and node and node.value:
            out.append(self.values.branch(node))
        for step in node.items if node else []:
            at = scope.locate(step)
            self.values.spend(1, at)
            try:
                name, keys = read_step(step, self.values.wording.signatures)
                self._check_notes(step)
                if name not in CORE_EFFECTS:
                    self._verb(name, keys, scope, at, into)
                elif (name in keys) == (name == "stop"):
                    form = "stands alone: write '- stop'" if name == "stop" else "needs a value"
                    raise error(at, f"'{name}' {form}.")
                elif name == "choose":
                    scope, into = self._choose(keys, scope, at, into)
                else:
                    scope = self._core[name](keys, scope, at, into) or scope
            except RulesError as problem:
                self.faults.absorb(problem)
                scope = scope.binding(dict.fromkeys(_names_made(step), FAULTY))
                self._check_inside(step, scope)
        return out

    def _check_inside(self, faulty: Node, scope: Scope) -> None:
        """Check the steps under a faulty one, which may have given them a player or a loop."""
        inner = scope._replace(me=scope.me or terms.name(Local("me", PLAYER)), loop=(faulty, 0))
        if item := faulty.get("for_each"):
            inner = inner.binding({str(item.value): FAULTY})
        for key in BLOCK_KEYS:
            if key in faulty and isinstance(faulty[key].value, list):
                self.block(faulty[key], inner)

    def _check_notes(self, entry: Node) -> None:
        if (source := entry.get("source")) and source.value not in MARKS:
            raise error(source.at, f"'source' is one of: {', '.join(MARKS)}.")
        check_reason(entry, self.faults)

    def _bind(self, name: str, term: Term, at: Location, into: Block) -> Term:
        """Fix a value now. One that cannot change is simply used in place."""
        self._trace_row(term, at, into)
        if (not term.reads and term.size <= 12 and term.op not in terms.LOOPS) or term.op == "text":
            return term
        if term.op == "amounts":
            counts = (self._bind(name, count, at, into) for count in term.args)
            return make("amounts", term.type, *counts)
        local = Local(name, term.type, secret=any(bound.secret for bound in term.names))
        if (term.type.item or term.type).kind == "row":
            local.taken_from = term.reads
        into.append(steps.Let(at, local, term))
        return terms.name(local)

    def _trace_row(self, term: Term, at: Location, into: Block) -> None:
        if self.values.traced and term.type.kind == "row":
            into.append(steps.Trace(at, "row", term))

    def _store(self, place: Term, value: Term, scope: Scope, at: Location, into: Block) -> None:
        self._trace_row(value, at, into)
        into.append(steps.Set(at, place, value))
        if self.values.traced:
            into.append(steps.Trace(at, "change", scope.row, place.data.key, scope.within))

    def _place(self, key: str, node: Node, scope: Scope) -> Term:
        return self.values.value(Node(key, node.start), scope, PLACE, f"'{key}'")

    def _set(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        for key, node in keys["set"].entries.items():
            place = self._place(key, node, scope)
            value = self.values.value(node, scope, place.type, f"The new value of '{key}'")
            self._store(place, value, scope, scope.locate(node), into)

    def _change(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        for key, node in keys["change"].entries.items():
            with Blaming(scope.locate(node)):
                place = need(self._place(key, node, scope), NUMBER, f"To be changed, '{key}'")
            by = self.values.value(node, scope, NUMBER, f"The change in '{key}'")
            if (value := make("+", NUMBER, place, by)) is not place:
                self._store(place, value, scope, scope.locate(node), into)

    def _let(self, keys: Keys, scope: Scope, at: Location, into: Block) -> Scope:
        for name, node in keys["let"].entries.items():
            term = self._bind(bindable(name, node.start), self.values.value(node, scope), at, into)
            scope = scope.binding({name: term})
        return scope

    def _if(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        test = self.values.test(keys["if"], scope)
        branches = keys["then"], keys.get("else")
        if not test.constant:
            into.append(steps.If(at, test, *(self.block(branch, scope) for branch in branches)))
            return
        taken, skipped = branches if test.data else branches[::-1]
        into += self.block(taken, scope)
        if skipped not in self._checked_unreached:
            self._checked_unreached.add(skipped)
            self.block(skipped, scope)

    def _item_of(self, name: str, at: Location, items: Node, scope: Scope) -> tuple[Local, Term]:
        term = self.values.value(items, scope, LIST)
        return Local(bindable(name, at), term.type.item or NUMBER), term

    def _for_each(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        local, items = self._item_of(keys["for_each"].text, at, keys["in"], scope)
        local.taken_from = items.reads
        inner = scope.binding({local.name: terms.name(local)})
        where = self.values.test(keys.get("where"), inner)
        body = self.block(keys["do"], inner)
        if where is not terms.TRUE:
            body = [steps.If(at, where, body, [])]
        into.append(steps.ForEach(at, local, items, body))

    def _repeat(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        loop = object()
        test = self.values.test(keys.get("while"), scope)
        body = self.block(keys["repeat"], scope._replace(loop=(loop, scope.turns)))
        into.append(steps.Repeat(at, loop, test, body))

    def _stop(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        if scope.loop is None:
            raise error(at, "'stop' leaves a 'repeat', and there is none round it.")
        into.append(steps.Stop(at, scope.loop[0], scope.turns - scope.loop[1]))

    def _require(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        test = self.values.test(keys["require"], scope)
        because = self.values.text(keys.get("because"), scope)
        if not (test.constant and test.data):
            into.append(steps.Require(at, test, because))

    def _chance(self, keys: Keys, scope: Scope, at: Location, into: Block) -> Scope:
        local, items = self._item_of(keys["chance"].text, at, keys["from"], scope)
        self._choices(local, keys, scope, at)
        local.taken_from = items.reads
        into.append(steps.Chance(at, local, items))
        return scope.binding({local.name: terms.name(local)})

    def _as(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        player = self.values.value(keys["as"], scope, PLAYER, "Whoever acts")
        if player.op != "local":
            into.append(steps.Let(at, me := Local("me", PLAYER), player))
            player = terms.name(me)
        inner = scope._replace(me=player, turns=scope.turns + 1)
        into.append(steps.Turn(at, self.block(keys["do"], inner)))

    def _say(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        _needs("others_hear", "to", keys)
        to = self.values.value(keys["to"], scope, PLAYER) if "to" in keys else const(None, PLAYER)
        texts = [self.values.text(keys.get(key), scope) for key in ("say", "others_hear")]
        into.append(steps.Say(at, texts[0], to, texts[1]))

    def _run(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        with Blaming(at):
            tree = parse_expression(keys["run"].text, at)
            effects = need(Expression(self.values, scope, at).check(tree), EFFECTS, "What is run")
        if isinstance(effects.data, Passed):
            written = effects.data.scope._replace(me=scope.me, turns=scope.turns)
            into += self.block(effects.data.effects, written)
            return
        procedures = self.procedures_of(effects.args[0].type.table, effects.data)
        if len(effects.args) != len(procedures.parameters):
            names = ", ".join(local.name for local in procedures.parameters[2:])
            raise error(at, f"Write it as '{keys['run'].text}({names})'.")
        self._trace_row(effects.args[0], at, into)
        into.append(steps.Run(at, procedures, effects.args))

    def procedures_of(self, table: str, column: Column) -> Procedures:
        """Filled in later, because a row's effects may run other rows'."""
        if column not in self.procedures:
            key = next(k for k, c in self.words.tables[table].columns.items() if c is column)
            self._unfilled.append(self.values.procedures(table, key))
            self.procedures[column] = self._unfilled[-1][0]
        return self.procedures[column]

    def fill_procedures(self) -> None:
        while self._unfilled:
            procedures, scope, bodies = self._unfilled.pop(0)
            procedures.blocks = [self.block(body, scope) for body in bodies]

    def _verb(self, name: str, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        verb = self.verbs[name]
        types = self.values.parameters(verb)
        if name in keys and not types:
            raise error(at, f"'{name}' takes nothing. Write just '- {name}'.")
        written = {next(iter(types)) if key == name else key: node for key, node in keys.items()}
        inner = scope.entering(name, verb, at)
        for key, type_ in types.items():
            node = written.get(key) or verb["takes"][key].get("default")
            if node is None:
                raise error(at, f"'{name}' needs its {key}: write '{name}: ...'.")
            where, what = scope if key in written else inner, f"The {key} of '{name}'"
            inner = inner.binding({key: self._argument(key, node, type_, where, what, into)})
        self.expand(name, inner, at, into)

    def _argument(
        self, name: str, node: Node, type_: Type, scope: Scope, what: str, into: Block
    ) -> Term | Passed:
        if type_ == EFFECTS:
            passed_on = scope.names.get(node.value) if isinstance(node.value, str) else None
            return passed_on if isinstance(passed_on, Passed) else Passed(node, scope)
        term, at = self.values.value(node, scope, type_, what), scope.locate(node)
        if type_ != PLACE:
            return self._bind(name, term, at, into)
        owner = tuple(self._bind(name, arg, at, into) for arg in term.args)
        return Term("state", term.type, owner, term.data)

    def expand(self, name: str, scope: Scope, at: Location, into: Block) -> None:
        """A verb's own effects, between the reactions to it."""
        self.used.setdefault(name, []).append(scope)
        before = Local("before", ANY)
        if name in self.watched:
            into.append(steps.Let(at, before, Term("engine", ANY, data=SNAPSHOT)))
        for body in self.bodies[name]:
            into += self.block(body, scope)
        if name in self.watched:
            into.append(steps.Watch(at, name, terms.name(before)))

    def _choose(self, keys: Keys, scope: Scope, at: Location, into: Block) -> tuple[Scope, Block]:
        """A menu of one option, whose effects are the rest of the block."""
        option, inner = self._option("", keys, scope, at)
        self._decide([option], keys, scope, at, into)
        return inner, option.body

    def _menu(self, keys: Keys, scope: Scope, at: Location, into: Block) -> None:
        options = []
        for name, node in keys["menu"].entries.items():
            with self.faults.gathering():
                for key, child in node.entries.items():
                    if key not in OPTION_KEYS:
                        cause = f"An option does not take '{key}'.{suggest(key, OPTION_KEYS)}"
                        raise error(child.start, cause)
                self._check_notes(node)
                where = scope.locate(Node(None, node.start))
                option, inner = self._option(name, node.entries, scope, where)
                option.body += self.block(node.get("do"), inner)
                options.append(option)
        if not keys["menu"].entries:
            raise error(at, "A menu needs at least one option.")
        self._decide(options, keys, scope, at, into)

    def _decide(
        self, options: list[steps.Option], keys: Keys, scope: Scope, at: Location, into: Block
    ) -> None:
        if scope.me is None:
            raise error(at, f"No player is acting here, so nobody can choose. {WHO_ACTS}")
        question = self.values.text(keys.get("ask"), scope)
        into.append(steps.Decision(at, scope.me, question, options, _flag(keys, "automatic")))

    def _option(
        self, name: str, keys: Keys, scope: Scope, at: Location
    ) -> tuple[steps.Option, Scope]:
        _needs("up_to", "choose", keys)
        _needs("because", "where", keys)
        secret, quiet = _flag(keys, "secretly"), _flag(keys, "quietly")
        picks = []
        for pick, items_node in _picks(keys, at).items():
            local, items = self._item_of(pick, at, items_node, scope)
            local.secret, local.taken_from = secret, items.reads
            picks.append((local, items))
            scope = scope.binding({pick: terms.name(local)})
        where = self.values.test(keys.get("where"), scope)
        label = self.values.text(keys["label"], scope) if "label" in keys else None
        if label is None and not picks and self._is_one_verb(keys.get("do")):
            label = const(self.values.wording.effects(keys["do"]), TEXT)
        label = label or self._plain_label(name, [local for local, _ in picks], at)
        types = tuple(local.type for local, _ in picks)
        sizes = tuple(self._choices(local, keys, scope, at) for local, _ in picks)
        # Options that read the same are the same action, wherever the rules offer them.
        identity = name, types, sizes, label.data
        if identity not in self.action_kinds:
            self.action_kinds[identity] = ActionKind(name, types, sizes, self.action_count)
            self.action_count += math.prod(sizes)
            if self.action_count > limits.ACTIONS:
                most = f"{limits.ACTIONS:,} different actions"
                raise error(at, f"This makes more than {most}. Ask several smaller questions.")
        kind = self.action_kinds[identity]
        body: Block = []
        for local, _ in picks:
            self._trace_row(terms.name(local), at, body)
        why = keys.get("where"), self.values.text(keys.get("because"), scope)
        return steps.Option(at, kind, picks, where, label, body, secret, quiet, *why), scope

    def _is_one_verb(self, effects: Node | None) -> bool:
        """Whether the effects are one verb with a sentence, which then labels their option."""
        if effects is None or not isinstance(effects.value, list) or len(effects.value) != 1:
            return False
        name, _ = read_step(effects.value[0], self.values.wording.signatures)
        return name in self.verbs and "says" in self.verbs[name]

    def _plain_label(self, name: str, picks: list[Local], at: Location) -> Term:
        pieces: list[str | tuple[Term, tuple[str, ...]]] = [capitalised(name.replace("_", " "))]
        for number, local in enumerate(picks):
            pieces += [", " if number else ": " * bool(name), (terms.name(local), ())]
        return self.values.compose(pieces, at)

    def _choices(self, local: Local, keys: Keys, scope: Scope, at: Location) -> int:
        """How many different values a pick could ever have."""
        if local.type.kind == "row":
            return len(self.words.tables[local.type.table].ids)
        if local.type in (PLAYER, FLAG):
            return len(self.words.player_names) if local.type == PLAYER else 2
        if local.type != NUMBER:
            cause = "rows of a table, players or numbers"
            raise error(at, f"A choice is among {cause}; this one would give {_noun(local.type)}.")
        if "up_to" not in keys:
            return _DEFAULT_UP_TO + 1
        most = self.values.value(keys["up_to"], scope, NUMBER, "'up_to'")
        if not most.constant or most.data < 0:
            raise error(keys["up_to"].at, "'up_to' is a number, 0 or more, that never changes.")
        return int(most.data) + 1


def _names_made(step: Node) -> list[str]:
    """The names that a step would give to the steps after it."""
    heads = [step[key] for key in ("let", "choose", "chance") if key in step]
    return [str(n) for h in heads for n in (h.value if isinstance(h.value, dict) else [h.value])]


def _flag(keys: Keys, key: str) -> bool:
    return key in keys and literal(keys[key], FLAG, {})


def _needs(key: str, needed: str, keys: Keys) -> None:
    if key in keys and needed not in keys:
        raise error(keys[key].start, f"'{key}' does nothing without '{needed}'.")


def _noun(type_: Type) -> str:
    return "a text" if type_ == TEXT else str(type_)


def _picks(keys: Keys, at: Location) -> Keys:
    """`choose: name` with `from`, or `choose: {name: list, ...}`."""
    several = "choose" in keys and isinstance(keys["choose"].value, dict)
    if ("from" in keys) != ("choose" in keys and not several):
        raise error(at, "Write 'choose: NAME' with 'from: LIST', or 'choose: {NAME: LIST, ...}'.")
    if several:
        return keys["choose"].entries
    return {keys["choose"].text: keys["from"]} if "choose" in keys else {}
