"""Rules that test themselves: invariants, worked examples, coverage and mutation."""

from coloma.proof.library import assert_rules_hold, reachable_states

__all__ = ["assert_rules_hold", "reachable_states"]
