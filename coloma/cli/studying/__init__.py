"""What `simulate` and `compare` share."""
