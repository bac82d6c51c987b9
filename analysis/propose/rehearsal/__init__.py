"""Trying a patch on the agent's model before it is offered. Nothing that the model answers is ever run."""
