"""Importing `findings.jsonl`, which the stand-alone script that came before reflect wrote."""
