"""Noticing that a server dropped part of the prompt and said nothing, as Ollama does.

The only trace is `prompt_tokens`, and an honest count is anything from a token per 1.2 characters
(Czech logs) to one per 5 (plain English). So a count can be impossible, or merely suspicious.
"""

import re

_SMALLEST_CUT = 1000  # half of the smallest context; less is a cache's doing, or a placeholder
_SUSPICIOUS_CHARACTERS_PER_TOKEN = 5.5
_IMPOSSIBLE_CHARACTERS_PER_TOKEN = 8
_SLACK_TOKENS = 6  # a cut keeps a few leading tokens, and leaves room for one more
_RUN = re.compile(r"(\W)\1+")  # indentation and rules cost almost nothing

# Appended to a suspicious prompt: an honest count grows by a little, and a cut one cannot.
PADDING = "\n\nReply with the one word OK, and with nothing else at all."


def is_impossible(prompt: str, tokens: int) -> bool:
    return tokens >= _SMALLEST_CUT and _characters_per_token(prompt, tokens) > _IMPOSSIBLE_CHARACTERS_PER_TOKEN


def is_suspicious(prompt: str, tokens: int, context_tokens: int) -> bool:
    if tokens < _SMALLEST_CUT:
        return False
    # Ollama cuts to its context or to half of it, and its default contexts are powers of two.
    ceilings = (context_tokens, context_tokens // 2, *(2**power for power in range(10, 21)))
    at_a_ceiling = any(abs(tokens - ceiling) <= _SLACK_TOKENS for ceiling in ceilings)
    return at_a_ceiling or _characters_per_token(prompt, tokens) > _SUSPICIOUS_CHARACTERS_PER_TOKEN


def grew_by_the_padding(tokens: int, padded_tokens: int) -> bool:
    return 0 < padded_tokens - tokens <= len(PADDING)


def _characters_per_token(prompt: str, tokens: int) -> float:
    return len(_RUN.sub(r"\1", prompt)) / tokens
