"""One module for each subcommand. Its `main` returns whether the work was done."""
