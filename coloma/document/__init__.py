"""From text to nodes that know their place: reading, variants, faults and schema validation."""
