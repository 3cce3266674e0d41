"""Print the lowered form as Python."""
