"""What the agent is told: its instruction files, their structure, and where a rule fits into them."""
