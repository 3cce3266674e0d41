"""A game as a prototype on paper, and as card sheets for virtual tabletops.

`box` gathers what there is to print, `sheets` and `tabletop` lay it out in millimetres, and
`press` has Typst turn the pages into PDF or PNG.
"""
