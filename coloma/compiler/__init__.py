"""From checked rules to a program that the engine runs."""
