"""From text to checked rules: read, merge, validate, resolve names. Knows file and line."""
