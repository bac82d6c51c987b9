"""Handling text: cleaning and redacting what comes from outside, and phrases and problems for the owner."""
