"""Searches along links: `reach`, `distance`, `path`, `region` and `regions`.

A link is the name of a column, or of a definition that takes a row. A search is a loop whose
element is the rows that one row leads to, so a link is worked out only for the rows it comes to.
"""

from __future__ import annotations

from typing import NamedTuple

from coloma.language import terms
from coloma.language.builtins import UNREACHABLE
from coloma.language.operations import Search
from coloma.language.terms import Local, Term, const, make
from coloma.language.types import FLAG, NONE, NUMBER, Type, list_of


class Link(NamedTuple):
    row: Local
    leads_to: Term
    table: Term | None
    """For a column: its value in every row."""


def _search(op: Search, type_: Type, starts: Term, link: Link, goal: Term = terms.TRUE) -> Term:
    return Term(op, type_, (starts, goal, link.leads_to), link.row)


def _among(link: Link, rows: Term) -> Term:
    return make("in", FLAG, terms.name(link.row), rows)


def region(starts: Term, link: Link) -> Term:
    return _search("region", starts.type, starts, link)


def regions(rows: Term, link: Link) -> Term:
    return _search("regions", list_of(rows.type), rows, link)


def path(starts: Term, goals: Term, link: Link) -> Term:
    return _search("path", starts.type, starts, link, _among(link, goals))


def reach(starts: Term, through: Term, link: Link) -> Term:
    if link.table:
        return Term("reach", starts.type, (starts, through, link.table))
    goes_on = terms.any_of([_among(link, starts), _among(link, through)])
    leads_to = make("if", starts.type, goes_on, link.leads_to, const((), starts.type))
    given = make("len", NUMBER, make("unique", starts.type, starts))
    found = region(starts, link._replace(leads_to=leads_to))
    return Term("slice", starts.type, (found, given, const(None, NONE)))


def distance(starts: Term, goals: Term, link: Link) -> Term:
    if link.table:
        return Term("distance", NUMBER, (starts, goals, link.table))
    way = path(starts, goals, link)
    links = make("-", NUMBER, make("len", NUMBER, way), const(1, NUMBER))
    return make("if", NUMBER, terms.truth(way), links, const(UNREACHABLE, NUMBER))
