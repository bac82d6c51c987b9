"""Comparing failures with successes: what sets them apart, and whether they have stopped."""
