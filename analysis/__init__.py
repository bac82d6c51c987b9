"""Reads logs and reasons about them. It has no path to a write in a workspace. Internal."""
