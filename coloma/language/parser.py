"""Parse lists of steps into the tree. jsonschema validates each step against its effect's form."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from coloma.document import advice
from coloma.document.errors import Fault, RulesError, error, suggest, unknown
from coloma.document.nodes import Node, kind_of
from coloma.document.validation import validator, wrong_value
from coloma.language.effects import BLOCK_KEYS, CORE_EFFECTS, Verb
from coloma.language.effects.menu import OPTION
from coloma.language.schema import GameSchema
from coloma.language.tree import SAYS, STEP_NOTES, Effect, Faulty, Form, Key, Sequence

if TYPE_CHECKING:
    from jsonschema import ValidationError

_NO_FORM = Form("", {})
_NOT_A_LIST = "Expected a list of effects, each starting with '- '."


class Parser:
    def __init__(self, schema: GameSchema) -> None:
        self._schema, self._forms = schema, schema.forms
        self._sequences: dict[Node, Sequence] = {}
        self._validators: dict[str | None, Any] = {}
        self._problems: dict[tuple[str | None, str], list[ValidationError]] = {}

    def sequence(self, node: Node) -> Sequence:
        if node not in self._sequences:
            if isinstance(node.value, list):
                effects = [self.step(step) for step in node.value]
            else:
                effects = [Faulty(node, _NO_FORM, {}, problem=error(node.at, _NOT_A_LIST))]
            self._sequences[node] = Sequence(node, effects)
        return self._sequences[node]

    def step(self, node: Node) -> Effect:
        word = self._word(node)
        form = self._forms.get(word, _NO_FORM)
        core = CORE_EFFECTS.get(word)
        return self._parsed(node, word, form, core if core and core.FORM is form else Verb)

    def _word(self, step: Node) -> str:
        """Which effect a step names. Its keys may be in any order."""
        if not isinstance(step.value, dict):
            return step.value if isinstance(step.value, str) else ""
        keys = step.value.keys() - STEP_NOTES
        named = [key for key in step.value if key in self._forms]
        tried = (keys, keys - {SAYS})
        whole = (w for given in tried for w in named if given <= self._forms[w].keys.keys())
        return next(whole, next(iter(named or step.value), ""))

    def _parsed(self, node: Node, word: str, form: Form, kind: type[Effect]) -> Effect:
        entries = node.value if isinstance(node.value, dict) else {}
        notes = {*STEP_NOTES, SAYS} - form.keys.keys() | {*STEP_NOTES}
        keys = {key: child for key, child in entries.items() if key not in notes}
        if faults := list(self._faults(node, word, form)):
            lists = {key: child for key, child in keys.items() if isinstance(child.value, list)}
            blocks = {key: self.sequence(lists[key]) for key in lists if key in BLOCK_KEYS}
            return Faulty(node, _NO_FORM, keys, blocks, problem=RulesError(*faults))
        effect = kind(node, form, keys)
        for key, child in keys.items():
            if form.keys[key].holds == "steps" and isinstance(child.value, list):
                effect.blocks[key] = self.sequence(child)
            elif form.keys[key].holds == "options":
                for name, option in child.entries.items():
                    effect.options[name] = self._parsed(option, "", OPTION, Effect)
        return effect

    def _faults(self, node: Node, word: str, form: Form) -> Iterator[Fault]:
        """Of the schema of a step, only the branch that its word selects needs to be tried."""
        selects = form is OPTION or (form is not _NO_FORM and isinstance(node.value, dict))
        branch, outline = form.word if selects else None, _outline(node, form)
        if branch not in self._validators:
            schema = self._schema.form(form) if selects else self._schema.step()
            self._validators[branch] = validator(schema)
        if (case := (branch, repr(outline))) not in self._problems:
            self._problems[case] = list(self._validators[branch].iter_errors(outline))
        problems = self._problems[case]
        # A misspelt key is also a missing one, which is not worth saying.
        misspelt = [p for p in problems if p.validator == "additionalProperties" and not p.path]
        for problem in misspelt or problems:
            if not selects:
                yield self._names_no_effect(node, word)
            elif problem.path:
                yield from _wrong_content(problem, node, form)
            else:
                yield from self._wrong_keys(problem, node, form)

    def _names_no_effect(self, node: Node, word: str) -> Fault:
        if form := self._forms.get(word):
            return _lacking(node, form)
        if not word:
            return Fault(node.at, f"Expected an effect, but found {kind_of(node.value)}.")
        companions = {key for form in self._forms.values() for key in list(form.keys)[1:]}
        hint = advice.of_verb(word, self._forms, companions)
        return unknown(node.at, f"Unknown verb '{word}'.", word, self._forms, hint)

    def _wrong_keys(self, problem: ValidationError, node: Node, form: Form) -> Iterator[Fault]:
        if problem.validator == "type":
            yield Fault(node.at, f"An option is 'key: value' entries, not {kind_of(node.value)}.")
        elif problem.validator == "required":
            yield _lacking(node, form)
        for name, child in node.children().items() if problem.validator != "type" else ():
            key = form.keys.get(name)
            if key and key.needs and key.needs not in node:
                yield Fault(child.start, f"'{name}' does nothing without '{key.needs}'.")
            elif not key and name not in (*STEP_NOTES, SAYS):
                hint = suggest(name, form.keys.keys() - {form.word})
                if form.word and name in self._forms:
                    hint = " Start it with '- ' to make it a step of its own."
                subject = f"'{form.word}'" if form.word else "An option"
                hint = advice.of_key(form.word, name) or hint
                yield Fault(child.start, f"{subject} does not take '{name}'.{hint}")


def _lacking(node: Node, form: Form) -> Fault:
    missing = [name for name, key in form.keys.items() if key.required and name not in node]
    if missing == [form.word]:
        return Fault(node.at, f"'{form.word}' needs a value: write '{form.word}: ...'.")
    other = next(name for name in missing if name != form.word)
    return Fault(node.at, f"'{form.word}' needs '{other}' as well.")


def _wrong_content(problem: ValidationError, step: Node, form: Form) -> Iterator[Fault]:
    name = str(problem.path[0])
    node, key = step[name], form.keys.get(name)
    if key and key.holds == "nothing":
        yield Fault(step.at, f"'{name}' takes nothing. Write just '- {name}'.")
    elif key and key.holds == "steps":
        yield Fault(node.at, _NOT_A_LIST)
    elif key and key.type and problem.validator == "additionalProperties":
        schema: Any = problem.schema
        for row in (row for row in node.entries if row not in schema["properties"]):
            cause = f"There is no '{row}' in {key.type.table}."
            yield unknown(node[row].start, cause, row, schema["properties"])
    else:
        yield wrong_value(problem, node, (name,))


def _outline(step: Node, form: Form) -> object:
    """All that the schema asks of a step. The steps inside it get their own turn, and what an
    expression says is for the checker, so most steps are alike and are validated once."""
    if not isinstance(step.value, dict):
        return [] if isinstance(step.value, list) else step.value
    return {name: _shape(node, form.keys.get(name)) for name, node in step.value.items()}


def _shape(node: Node, key: Key | None) -> object:
    if isinstance(node.value, dict):
        return dict.fromkeys(node.value, 0) if key and key.type else {}
    if isinstance(node.value, list):
        return []
    return "" if key and isinstance(node.value, str) else node.value
