"""What a grid with `directions` and `columns` means, worked out with a ruler and a protractor."""

import cmath
import math
import string

_SQUARE = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"]
_HEX = ["northeast", "east", "southeast", "southwest", "west", "northwest"]


def random_grid(rng):
    """Each has a cell b1, and at least four in all."""
    outline = rng.choice(
        [
            {"width": 3, "height": 2},
            {"side": 3, "diagonals": True, "without": ["b2"]},
            {"hexes": "rhombus", "side": 3},
            {"hexes": "rectangle", "width": 2, "height": 3},
            {"hexes": "hexagon", "side": 2},
            {"hexes": "triangle", "side": 3},
        ]
    )
    leaps = {"leaps": {"hops": [rng.randint(1, 2), rng.randint(0, 1)]}}
    named = {"directions": "compass", "columns": "files", "from_bottom": rng.random() < 0.5}
    return outline | leaps | named


def _centres(grid):
    """Complex numbers, with north up the imaginary axis."""
    outline, side = grid.get("hexes"), grid.get("side")
    across = 2 * side - 1 if outline == "hexagon" else side
    up = (1 if grid.get("from_bottom") else -1) * (math.sqrt(3) / 2 if outline else 1)
    for y in range(grid.get("height", across)):
        shift = 0 if not outline else y % 2 / 2 if outline == "rectangle" else y / 2
        for x in range(grid.get("width", across)):
            cell = f"{string.ascii_lowercase[x]}{y + 1}"
            outside = (outline == "triangle" and x + y >= side) or (
                outline == "hexagon" and abs(x + y - (across - 1)) >= side
            )
            if not outside and cell not in grid.get("without", []):
                yield cell, complex(x + shift, y * up)


def _steps(grid):
    if "hexes" in grid:
        return {way: cmath.rect(1, math.radians(60 - 60 * n)) for n, way in enumerate(_HEX)}
    steps = zip(_SQUARE, [1j, 1 + 1j, 1, 1 - 1j, -1j, -1 - 1j, -1, -1 + 1j], strict=True)
    return {way: step for way, step in steps if grid.get("diagonals") or abs(step) == 1}


def grid_rows(name, grid, row_of):
    """The rows of the grid's tables, with their values. `row_of` takes a table and an id."""
    centres, steps = dict(_centres(grid)), _steps(grid)
    ways, compass, files = list(steps), grid["directions"], grid["columns"]

    def within(centre, near, far):
        found = (cell for cell, other in centres.items() if near < abs(other - centre) < far)
        return [row_of(name, cell) for cell in found]

    def ray(centre, step):
        onward = within(centre + step, -1, 0.1)
        return onward and onward + ray(centre + step, step)

    def cell(cell_id, centre):
        rays = [ray(centre, step) for step in steps.values()]
        row = {"x": ord(cell_id[0]) - ord("a") + 1, "y": int(cell_id[1:]), "rays": rays}
        row |= {"beside": within(centre, 0.1, 1.1), "around": within(centre, 0.1, 1.5)}
        row |= {way: next(iter(line), None) for way, line in zip(ways, rays, strict=True)}
        for key, (ahead, aside) in grid["leaps"].items():
            far = abs(ahead + cmath.rect(aside, math.pi / (3 if "hexes" in grid else 2)))
            row[key] = within(centre, far - 0.01, far + 0.01)
        return row | {"column": row_of(files, f"column_{cell_id[0]}")}

    def direction(n, way):
        turns = {"left": -1, "right": 1, "opposite": len(ways) // 2}
        row = {key: row_of(compass, ways[(n + turn) % len(ways)]) for key, turn in turns.items()}
        return row | {"name": way, "diagonal": abs(steps[way]) > 1.1}

    return {
        name: {cell_id: cell(cell_id, centre) for cell_id, centre in centres.items()},
        compass: {way: direction(n, way) for n, way in enumerate(ways)},
        files: {
            f"column_{x}": {"cells": [row_of(name, cell) for cell in centres if cell[0] == x]}
            for x in sorted({cell[0] for cell in centres})
        },
    }
