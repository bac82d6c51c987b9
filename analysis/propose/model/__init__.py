"""The model's proposal for a finding: the question, and reading the answer."""
