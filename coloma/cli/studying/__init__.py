"""What `simulate`, `compare` and `appraise` share."""
