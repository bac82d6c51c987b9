"""The command line: what each command takes, how it is read, and its help in the owner's language."""
