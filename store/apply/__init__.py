"""The only code that writes to a workspace. It runs on an owner's decision, and on nothing else."""
