"""The steps of one analysis, which `analyse.py` puts in order."""
