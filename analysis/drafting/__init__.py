"""Drafting a patch with no model: find the causing line, word a rule, place it, and rate it."""
