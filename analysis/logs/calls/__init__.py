"""Reading one call: which commands it ran, on which paths, and what they complained of."""
