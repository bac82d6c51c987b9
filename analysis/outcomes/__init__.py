"""What became of a fix, and when a pattern began."""
