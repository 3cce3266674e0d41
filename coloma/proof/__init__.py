"""Check a game against its own invariants and examples."""
