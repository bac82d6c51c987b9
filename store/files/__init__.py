"""The state folder, and reading a workspace and its repository."""
