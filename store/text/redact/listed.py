"""A command that is written as a list of quoted words, as programs, tracebacks and settings give it."""

import re

_QUOTES = ("'", '"', '\\"')
_MOST_WORDS = 40
_FIRST_WORD = re.compile(r"""([\w.-]{1,32})\\?["']""")
_NEXT_WORD = re.compile(
    r"""[\s,\[]{1,40}+(?:\\?["']?arg(?:s|v|uments)\\?["']?\ ?[:=][\s\[]{1,40}+)?
    (?:\\"([^"\n]{0,256}?)\\"|"([^"\n]{0,256})"|'([^'\n]{0,256})')""",
    re.VERBOSE,
)


def hints_for(programs: set[str]) -> list[str]:
    """Each name as the end of a quoted word."""
    return [f"{program}{quote}" for program in sorted(programs) for quote in _QUOTES]


def as_command_line(text: str, position: int) -> tuple[str, list[int]]:
    """The list from `position` on as a shell would take it, and the place in `text` of each of its characters."""
    first = _FIRST_WORD.match(text, position)
    if first is None:
        return "", []
    line, places = f" {first[1]}", [position, *range(*first.span(1))]
    position = first.end()
    for _ in range(_MOST_WORDS):
        word = _NEXT_WORD.match(text, position)
        if word is None or word.lastindex is None:
            break
        start, end = word.span(word.lastindex)
        quote = "'" if " " in text[start:end] or start == end else ""
        line += f" {quote}{text[start:end]}{quote}"
        places += [start] * (1 + len(quote)) + list(range(start, end)) + [end - 1] * len(quote)
        position = word.end()
    return line, places
