"""Grids of squares and hexes. Expected values are counted by hand, or come from Euler's formula."""

import math

import pytest

import coloma
from coloma.cli.playing.drawing import draw
from coloma.engine import pictures, rules_of, stepper_of

GAME = "game: g\nsource: stand-in\nplayers: {min: 1, max: 1}\nresult: {score: 0}\n"
BORDERS = "edges: edges, corners: corners"


def board(grid, more="play: []", columns="{}"):
    text = f"{GAME}tables: {{cells: {{grid: {{{grid}}}, columns: {columns}}}}}\n{more}"
    return coloma.loads(text).new()


@pytest.mark.parametrize(
    ("grid", "cells", "edges", "corners"),
    [
        ("hexes: hexagon, side: 3", 19, 72, 54),
        ("hexes: triangle, side: 2", 3, 15, 13),
        ("hexes: rhombus, width: 3, height: 2", 6, 27, 22),
        ("hexes: rectangle, width: 2, height: 3, from_bottom: true", 6, 27, 22),
        ("hexes: hexagon, side: 2, without: [b2]", 6, 30, 24),
        ("side: 3, without: [a1, c1, a3, c3]", 5, 16, 12),
    ],
)
def test_cells_edges_and_corners_fit_together(grid, cells, edges, corners):
    state, sides = board(f"{grid}, {BORDERS}, directions: ways"), 6 if "hexes" in grid else 4
    assert state.evaluate("[len(cells), len(edges), len(corners)]") == [cells, edges, corners]
    for claim in [
        f"all(len(c.edges) == len(c.corners) == {sides} for c in cells)",
        "all(len(e.corners) == 2 and all(e in p.edges for p in e.corners) for e in edges)",
        "all(p in c.corners for c in cells for e in c.edges for p in e.corners)",
        "all(len(p.beside) == len(p.edges) for p in corners)",
        "all(c.beside == [n for e in c.edges for n in e.cells if n != c] for c in cells)",
        "all(step(step(c, w), w.opposite) == c for c in cells for w in ways if step(c, w))",
        "all(step(c, w) in facing(c.sides, 0, w).cells for c in cells for w in ways if step(c, w))",
    ]:
        assert state.evaluate(claim), claim
    tables = rules_of(state.game).words.tables
    for edge, ends in enumerate(tables["edges"].columns["corners"].values):
        for point in tables["edges"].plan.outline(edge):
            assert min(math.dist(point, tables["corners"].plan.centres[end]) for end in ends) < 1e-9


@pytest.mark.parametrize(
    ("grid", "expression", "value"),
    [
        ("hexes: rhombus, side: 3", "b2.beside", ["b1", "c1", "a2", "c2", "a3", "b3"]),
        ("hexes: rectangle, side: 3", "b2.beside", ["b1", "c1", "a2", "c2", "b3", "c3"]),
        ("hexes: rectangle, side: 3", "b3.beside", ["a2", "b2", "a3", "c3"]),
        ("hexes: rhombus, side: 3, lines: lines", "len(lines)", 7),
        ("hexes: rhombus, side: 3, directions: ways", "ray(c1, southwest)", ["b2", "a3"]),
        ("hexes: hexagon, side: 3, leaps: {far: [1, 1]}", "len(c3.far)", 6),
        ("side: 3, directions: ways, from_bottom: true", "ray(a1, north)", ["a2", "a3"]),
        (f"side: 2, from_bottom: true, {BORDERS}", "a2_south.cells", ["a1", "a2"]),
        ("side: 4, directions: ways, without: [c1]", "ray(a1, east)", ["b1"]),
        ("side: 2, directions: ways", "[north.left, north.right]", ["west", "east"]),
        ("side: 8, leaps: {knight: [1, 2]}", "sum(len(c.knight) for c in cells)", 336),
        ("width: 7, height: 6, lines: r, line_length: 4", "[len(r), len(a1.lines)]", [69, 3]),
        ("side: 2, columns: files, rows: ranks", "b1.column.cells + [b1.row.cells[0]]",
         ["b1", "b2", "a1"]),
        ("width: 30, height: 1", "z1.beside", ["y1", "aa1"]),
        ("side: 6", "[d6.x, len(d6)]", [4, 6]),
    ],
)  # fmt: skip
def test_generated_columns(grid, expression, value):
    assert board(grid).evaluate(expression) == value


@pytest.mark.slow
def test_the_largest_board_can_be_searched():
    state = board("side: 100, directions: ways")
    assert state.evaluate("[len(region(a1, beside)), len(path(a1, cv100, beside))]") == [
        10_000,
        199,
    ]
    assert state.evaluate("[len(ray(a1, south)), len(region(cells, around))]") == [99, 10_000]


@pytest.mark.parametrize("word", ["north", "rays", "lines", "row", "column", "sides"])
@pytest.mark.parametrize("more", ["", ", directions: ways, rows: ranks, columns: files"])
def test_a_games_own_column_or_state_wins(word, more):
    grid = f"side: 2, lines: runs, {BORDERS}{more}"
    as_column = board(grid, columns=f"{{{word}: {{type: number, default: 7}}}}")
    as_state = board(grid, f"play: []\nstate: {{cells: {{{word}: {{type: number, start: 7}}}}}}")
    assert as_column.evaluate(f"a1.{word}") == as_state.evaluate(f"a1.{word}") == 7


@pytest.mark.parametrize("word", ["first", "region", "regions", "path", "ray", "step", "facing"])
def test_a_games_own_definition_wins(word):
    more = f"play: []\ndefinitions: {{{word}: {{takes: {{n: number}}, is: n + 1}}}}"
    assert board("side: 1", more).evaluate(f"{word}(1)") == 2


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ("width: 2", "Give the grid a 'width' and a 'height', or else a 'side'"),
        ("hexes: hexagon, width: 2, height: 2", "A hexagon has a 'side'"),
        ("side: 2, without: [c9]", "The grid has no 'c9'"),
        ("side: 1, without: [a1]", "leaves the grid no cells"),
        ("side: 2, diagonals: true", "needs square cells and 'directions'"),
        ("side: 2, rows: cells", "already the name of a table"),
        ("side: 2, leaps: {beside: [1, 2]}", "already has 'beside'"),
        ("side: 2, leaps: {name: [1, 2]}", "already has 'name'"),
        ("side: 2, leaps: {a leap: [1, 2]}", "cannot be a name"),
        ("width: 200, height: 200", "more than 10,000 cells"),
    ],
)
def test_a_faulty_grid_is_refused_at_its_line(grid, cause):
    with pytest.raises(coloma.RulesError, match=rf":5:\d+: .*{cause}"):
        board(grid)


def drawn(capsys, grid, cell, edges=""):
    panel = f"display: {{map: {{for_each: c, in: cells, cell: ['{{{cell}}}'], {edges}}}}}"
    draw(*pictures(stepper_of(board(grid, f"play: []\n{panel}")), 0))
    return capsys.readouterr().out.splitlines()[1:]


def test_hexes_look_like_hexes(capsys):
    assert drawn(capsys, "hexes: triangle, side: 2", "c") == [
        "    A   B",
        "     / \\ / \\",
        "1   |A1 |B1 |",
        "     \\ / \\ /",
        "2     |A2 |",
        "       \\ /",
    ]


def test_only_the_listed_edges_of_hexes_are_lines(capsys):
    edges = "edges: [a1_northeast, a1_west, a1_southwest]"
    lines = drawn(capsys, f"hexes: rhombus, side: 1, {BORDERS}", "c", edges)
    assert lines[1:] == ["     . \\", "1   |A1 .", "     \\ ."]


def test_a_board_with_a_hole_is_drawn_from_the_bottom(capsys):
    grid = f"side: 2, from_bottom: true, without: [b2], {BORDERS}"
    assert drawn(capsys, grid, "c.y", "edges: [a2_north, b1_east]") == [
        "    A   B",
        "  ═════",
        "2   2",
        "  ·   ·   ║",
        "1   1   1 ║",
        "  ·   ·   ║",
    ]


def test_of_a_board_too_wide_for_the_terminal_the_part_in_use_is_drawn(capsys):
    lines = drawn(capsys, "side: 40", 'c.x if c == ab30 else ""')
    assert lines[0].split() == ["AA", "AB", "AC"]
    assert [line[:2] for line in lines[2::2]] == ["29", "30", "31"]
