"""Replacing the events that an earlier release stored with those of a fresh reading."""
