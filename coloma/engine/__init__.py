"""From checked rules to a running game."""
