"""Asking a language model: its clients, the budget, and reading its replies. It knows no finding."""
