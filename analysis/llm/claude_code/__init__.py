"""The owner's Claude Code as a plain model."""
