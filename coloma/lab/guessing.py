"""A quick guess at what is hidden, for bots that play thousands of games.

`State.sample` follows all that a seat has ever seen, at some milliseconds a decision. This forgets
the past, and only shuffles together the hidden lists that pieces pass between. That tells nothing
but which pieces they hold in all, so it is done only where the rules show that to be no secret.
"""

from __future__ import annotations

import contextlib
from collections import defaultdict
from functools import lru_cache
from random import Random

from coloma.compiler.analysis import every_step
from coloma.compiler.layout import DICE
from coloma.document.errors import RulesError
from coloma.engine import Game, State, engine_of, rules_of, stepper_of
from coloma.language import steps
from coloma.language.secrecy import secrets_read, sources_of
from coloma.language.terms import Local, Term
from coloma.language.variables import PLAYERS


def quick_guess(state: State, random: Random) -> State | None:
    """For the acting player. None where only a sample will do."""
    engine, (values, at, actions, seat, _) = engine_of(state.game), stepper_of(state).pause
    pooling, frame = _pooling(state.game), at
    while frame and frame[0] not in pooling.secretive_points:
        frame = frame[1]
    if frame or not (spots := engine.secrets.unseen(values, seat).values()):
        return None
    pools: dict[object, list[int]] = defaultdict(list)
    for variable, owner, slot in spots:
        if variable.key in pooling.pools:
            pool, is_each_players = pooling.pools[variable.key]
            pools[pool, is_each_players and owner].append(slot)
        elif values[slot] not in (None, ()):
            return None
    guess = values[:]
    guess[DICE] = random.getrandbits(64)
    for slots in pools.values():
        pieces = sorted(piece for slot in slots for piece in values[slot])  # No trace of the order.
        random.shuffle(pieces)
        for slot in slots:
            guess[slot], pieces = tuple(pieces[: len(values[slot])]), pieces[len(values[slot]) :]
    with contextlib.suppress(RulesError):
        if engine.machine.legal_actions(guess, at) == actions:
            return State(state.game, None, (guess, at, actions, seat, ""))
    return None


class _Pooling:
    def __init__(self, game: Game) -> None:
        rules = rules_of(game)
        self._hidden = {variable.key: variable for variable in rules.variables if variable.hidden}
        every = list(every_step(rules.play)) if self._hidden else []
        self._rolled = {step.local for step in every if isinstance(step, steps.Chance)}
        self._linked = {key: {key} for key in self._hidden}
        self._shared = {key for key, variable in self._hidden.items() if variable.owner != PLAYERS}
        self._secret = {k for k, v in self._hidden.items() if not v.type.item or v.fits}
        """Those whose contents may be a secret, and not only their order."""
        rows = [block for s in every if isinstance(s, steps.Run) for block in s.procedures.blocks]
        for block in (rules.play, *rows, *(block for step in every for block in step.blocks())):
            sets = [step for step in block if isinstance(step, steps.Set)]
            for step in sets:
                if step.place.data.key in self._hidden:
                    self._follow(step, [other for other in sets if other is not step])
        self.pools = {
            key: (min(linked), self._shared.isdisjoint(linked))
            for key, linked in self._linked.items()
            if self._secret.isdisjoint(linked) and len({self._hidden[k].type for k in linked}) == 1
        }
        """For each list that may be shuffled: its pool, and whether each player has their own."""
        points = enumerate(engine_of(game).points)
        self.secretive_points = {
            number for number, point in points if any(map(self._may_tell, sources_of(point.names)))
        }

    def _follow(self, step: steps.Set, beside: list[steps.Set]) -> None:
        key, names = step.place.data.key, sources_of(step.value.names)
        picked_from = {k for local in names for k in local.taken_from if k in self._hidden}
        reads = list(secrets_read(step.value))
        sources = picked_from | {read.data.key for read in reads}
        sources |= self._hidden.keys() & step.value.reads
        linked = self._linked[key].union(*(self._linked[source] for source in sources))
        self._linked |= dict.fromkeys(linked, linked)
        stays = {read.data.key for read in reads if _is_same_owner(read, step.place)}
        if sources - stays or not all(_is_same_owner(read, step.place) for read in reads):
            self._shared.add(key)
        unseen = [local for local in names if local.secret or local in self._rolled]
        is_from_nowhere = any(self._hidden.keys().isdisjoint(n.taken_from) for n in unseen)
        is_reordered = step.value.op == "join"
        loses = key in sources and not is_reordered and bool(step.value.op == "slice" or unseen)
        if is_from_nowhere or (loses and not any(_receives(other, key) for other in beside)):
            self._secret.add(key)

    def _may_tell(self, local: Local) -> bool:
        made = local.made_from
        is_of_secrets = made and made.op != "len" and not self._hidden.keys().isdisjoint(made.reads)
        return bool(local.secret or local in self._rolled or is_of_secrets)


def _is_same_owner(read: Term, place: Term) -> bool:
    owners = [*read.args, *place.args]
    return all(owner.op == "local" and owner.data is owners[0].data for owner in owners)


def _receives(step: steps.Set, key: str) -> bool:
    return key in step.value.reads or any(key in local.taken_from for local in step.value.names)


_pooling = lru_cache(maxsize=32)(_Pooling)
