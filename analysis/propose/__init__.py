"""From a finding to its patch: code, the model and the owner propose, and `choose.py` picks."""
