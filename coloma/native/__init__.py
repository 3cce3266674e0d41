"""Compile the printed C, keep what was compiled, and call it. docs/performance.md describes it."""
