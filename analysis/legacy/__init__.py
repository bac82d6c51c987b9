"""The findings of the script that reflect replaces."""
