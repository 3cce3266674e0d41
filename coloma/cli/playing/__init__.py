"""The parts of `coloma play` and `coloma replay`. None of them knows any game."""
