"""Copies and pieces, by docs/language.md: the rows that they add to a game's rules."""


def copies_of(rules, table, row_id):
    copies = rules["tables"][table].get("copies", 1)
    return rules[table][row_id][copies] if isinstance(copies, str) else copies


def with_pieces(rules):
    """The same rules, with each table of pieces written out."""
    for table, declared in rules["tables"].items():
        if isinstance(key := declared.get("copies"), str):
            rules = rules | {table: {row: {key: 1} | cells for row, cells in rules[table].items()}}
        if "pieces" not in declared:
            continue
        rows = {}
        for row_id, row in rules[table].items():
            count, name = copies_of(rules, table, row_id), row.get("name", row_id.capitalize())
            for number in range(1, count + 1):
                own_name = f"{name} {number}" if count > 1 else name
                rows[f"{row_id}_{number}"] = {"copy_of": row_id, "name": own_name}
        shape = {"columns": {"copy_of": f"one of {table}"}}
        tables = rules["tables"] | {declared["pieces"]: shape}
        rules = rules | {"tables": tables, declared["pieces"]: rows}
    return rules
