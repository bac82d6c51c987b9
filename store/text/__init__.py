"""Text: for the owner, and from strangers."""
