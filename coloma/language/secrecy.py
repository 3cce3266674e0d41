"""Who may see a value, and which parts of the rules work with secrets."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from coloma.document.errors import error
from coloma.document.nodes import Node
from coloma.language import terms
from coloma.language.scope import Scope
from coloma.language.terms import Local, Term, make
from coloma.language.types import FLAG, PLAYER, TEXT, list_of, row_of
from coloma.language.values import Values
from coloma.language.variables import GAME, PLAYERS, SEATED, Variable
from coloma.language.vocabulary import HIDDEN, Blank

_PLAYERS = Term("engine", list_of(PLAYER), data=SEATED)


def check_audience(written: Node, scope: Scope, values: Values) -> Term:
    """A player or a list of players, as a list."""
    term = values.value(written, scope)
    if term.type == PLAYER:
        return make("list", _PLAYERS.type, term)
    return values.value(written, scope, _PLAYERS.type, "Who sees it")


def check_seen_by(variable: Variable, values: Values) -> None:
    """Give the variable its `audience`, unless everyone, its owner or nobody says it all."""
    if variable.seen_by in ("everyone", "owner", "nobody"):
        return
    written, other = variable.declared["seen_by"], Local("player", PLAYER)
    personal = variable.owner in (GAME, PLAYERS)
    owner = Local("me", PLAYER) if personal else Local("this", row_of(variable.owner))
    if variable.seen_by == "some":
        scope = Scope() if personal else Scope({"this": terms.name(owner)})
        scope = scope._replace(me=terms.name(owner) if variable.owner == PLAYERS else None)
        audience = check_audience(written, scope, values)
    else:
        pair = [terms.name(owner), terms.name(other)]
        if variable.seen_by == "team":
            if not (team := values.words.document["result"].get("team")):
                raise error(written.at, "There are no teams. Give the 'result' a 'team'.")
            pair = [values.value(team, Scope(me=player)) for player in pair]
        sees = make("==" if variable.seen_by == "team" else "!=", FLAG, *pair)
        audience = terms.each(other, _PLAYERS, sees, terms.name(other))
    if secret := next((v for v in _hidden(values) if v.key in audience.reads), None):
        cause = f"Who sees this depends on '{secret.name}', which is itself hidden."
        raise error(written.at, f"{cause} Use 'show' to tell it to the right players.")
    variable.audience = owner, terms.placed(audience, written.at)


def _hidden(values: Values) -> Iterator[Variable]:
    return (v for group in values.words.variables.values() for v in group.values() if v.hidden)


def secrets_read(term: Term, within: tuple[object, ...] = ()) -> Iterator[Term]:
    """The hidden state whose content a term reads. Anyone can count a pile, or see a gap."""
    if not term.reads:
        return
    parts = term.args
    if _only_outline(term):
        parts = next(arg for arg in parts if arg.op == "state").args
    elif term.op == "state" and term.data.hidden:
        yield term
    elif term.op == "formula" and term.data not in within:
        parts, within = (*parts, *term.data.formulas), (*within, term.data)
    for part in parts:
        yield from secrets_read(part, within)


def _only_outline(term: Term) -> bool:
    if term.op in ("len", "truth"):
        return term.args[0].op == "state" and term.args[0].type.kind == "list"
    if term.op in ("==", "!=") and any(arg.op == "state" for arg in term.args):
        return any(arg.constant and arg.data in (None, ()) for arg in term.args)
    return False


def is_secret(term: Term) -> bool:
    """Whether it works with hidden state or a secret pick, itself or through its names."""
    names = sources_of(term.names)
    made = [term, *(local.made_from for local in names if local.made_from)]
    return any(local.secret for local in names) or any(any(secrets_read(one)) for one in made)


def sources_of(names: Iterable[Local]) -> set[Local]:
    """The names, and all those that they were made from."""
    found, pending = set(names := list(names)), names
    for local in pending:
        pending += (new := local.made_from.names - found if local.made_from else ())
        found.update(new)
    return found


def may_see(viewer: Term, term: Term) -> Term:
    """Whether a player may see all the hidden state that a term reads."""
    tests = []
    for read in secrets_read(term):
        variable: Variable = read.data
        if variable.seen_by == "nobody" or not read.names <= term.names:
            return terms.FALSE
        if variable.audience:
            owner, audience = variable.audience
            audience = terms.substitute(audience, owner, read.args[0]) if read.args else audience
            tests.append(make("in", FLAG, viewer, audience))
        elif not terms.alike(viewer, read.args[0]):
            tests.append(make("==", FLAG, viewer, read.args[0]))
    return terms.all_of(tests)


def veiled(text: Term, viewer: Term) -> Term:
    """The text, with a question mark for each blank that reads what the viewer may not see."""
    if text.op != "text":
        return text
    parts, args = list(text.data), list(text.args)
    blanks = [place for place, part in enumerate(parts) if isinstance(part, Blank)]
    for number, place in enumerate(blanks):
        seen = may_see(viewer, args[number])
        if not (seen.constant and seen.data):
            words = Term("text", TEXT, (args[number],), (parts[place],))
            # It is left unfolded, so that the leak warnings can still find what it would show.
            args[number] = Term("if", TEXT, (seen, words, terms.const(HIDDEN, TEXT)))
            parts[place] = Blank(TEXT)
    if args == list(text.args):
        return text
    return terms.placed(Term("text", TEXT, tuple(args), tuple(parts)), text.at)
