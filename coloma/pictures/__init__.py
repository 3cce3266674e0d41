"""One scene, as a seat may see it, to SVG: for the rulebook, the table and print.

`scenes` asks the engine about a position, and `figures` fills in a picture's description from it.
The other modules draw, and know nothing of the rules.
"""
