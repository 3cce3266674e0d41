"""Draw wheels, graphs, grids, tracks and cards as SVG. Nothing here knows the rules."""
