"""A table's rows from a spreadsheet, as the nodes that the same rows in YAML would give."""
