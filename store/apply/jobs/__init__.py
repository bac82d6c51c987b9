"""Changing a scheduled job through its agent's own way. The agent's store of jobs is never written or committed."""

from store.apply.jobs import hermes, nanobot, openclaw
from store.apply.jobs.way import Way

WAYS: dict[str, Way] = {"nanobot": nanobot, "hermes": hermes, "openclaw": openclaw}
