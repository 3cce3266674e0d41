"""The rule language: what a game declares, its parsed tree, and the checker."""
