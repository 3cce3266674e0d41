"""A rulebook with play and editing inside it, for any web host. docs/playable.md describes it."""
