"""The model as a detector. Nothing that it claims is taken on trust."""
