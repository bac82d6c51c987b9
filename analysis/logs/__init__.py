"""Reading the agents' logs into events, calls and sessions."""
