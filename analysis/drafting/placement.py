"""Turns a change of lines into a patch whose old text is unique, and finds a rule its place in a file."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from analysis.instructions import Source
from store.patch import RULES_HEADINGS, Patch, is_rules_heading, lines_of, with_emptied_heading
from store.redact import redact

_BULLET = re.compile(r"(\s*)([-*+]|\d+[.)]) ")
_HEADING = re.compile(r"(#{1,6}) ")


def rewritten(source: Source, changes: Mapping[int, list[str]]) -> Patch:
    """A patch that replaces each of these lines, given by index, with others."""
    lines = lines_of(source.text)
    start, end = min(changes), max(changes) + 1
    while source.text.count("\n".join(lines[start:end])) != 1 and end - start < len(lines):
        start, end = (start - 1, end) if start else (start, end + 1)
    old = "\n".join(lines[start:end])
    new = [line for index in range(start, end) for line in changes.get(index, [lines[index]])]
    if not new:
        return Patch(source.file, f"{old}\n", "")
    return Patch(source.file, *_without_secrets(old, "\n".join(new), source.text))


def beside(source: Source, index: int, rule: str, *, above: bool = False) -> Patch:
    """The rule right next to a line, or above the code block or table that holds it."""
    lines = lines_of(source.text)
    fences = [i for i, line in enumerate(lines[:index]) if line.lstrip().startswith("```")]
    if len(fences) % 2:
        return rewritten(source, {fences[-1]: [rule, "", lines[fences[-1]]]})
    if lines[index].startswith("|"):
        while index and lines[index - 1].startswith("|"):
            index -= 1
        return rewritten(source, {index: [rule, "", lines[index]]})
    if lines[0] == "---" and "---" in lines[index:] and "---" not in lines[1:index]:  # in the front matter
        index, above = lines.index("---", index), False
    if bullet := _BULLET.match(lines[index]):
        indent, marker = bullet.groups()
        rule = f"{indent}{marker} {rule}" if len(marker) == 1 else f"{indent}{' ' * len(marker)} {rule}"
        above = above and len(marker) == 1
    return rewritten(source, {index: [rule, lines[index]] if above else [lines[index], rule]})


def under_heading(source: Source, rule: str, *, as_worded: bool = False) -> Iterator[Patch]:
    """The rule with the others, then, for a file that the agent cuts short, near its top."""
    lines = lines_of(source.text)
    item = rule if as_worded or _BULLET.match(rule) or "\n" in rule else f"{_usual_bullet(lines)} {rule}"
    headings = [index for index, line in enumerate(lines) if _HEADING.match(line)]
    ours = next((index for index in headings if is_rules_heading(lines[index])), None)
    if ours is None:
        heading = f"{_section_level(lines)} {RULES_HEADINGS[source.language]}"
        gap = "\n" if lines and lines[-1].strip() else ""
        yield Patch(source.file, "", f"{gap}{heading}\n\n{item}\n")
        if lines:
            top = next((index for index in headings if 0 < index < 100), 0)
            yield rewritten(source, {top: [heading, "", item, "", lines[top]]})
        return
    end = next((index for index in headings if index > ours), len(lines))
    last = max(index for index in range(ours, end) if lines[index].strip())
    if last == len(lines) - 1:
        yield Patch(source.file, "", f"{item}\n" if last > ours else f"\n{item}\n")
    else:
        yield rewritten(source, {last: [lines[last], item]})


def replacing(source: Source, old_lines: list[str], new_lines: list[str]) -> Patch | None:
    """Swaps lines that an earlier patch added, wherever they stand now. The first keeps its bullet."""
    lines = lines_of(source.text)
    places = [lines.index(line) for line in old_lines if line in lines]
    if not places:
        return None
    if new_lines and not _BULLET.match(new_lines[0]) and (bullet := _BULLET.match(lines[places[0]])):
        new_lines = [bullet[0] + new_lines[0], *new_lines[1:]]
    changes: dict[int, list[str]] = {index: [] for index in places} | {places[0]: new_lines}
    if not new_lines:
        rule = range(places[0], places[-1] + 1)
        changes |= {index: [] for index in with_emptied_heading(lines, rule) if index not in rule}
    return rewritten(source, changes)


def without_bullet(line: str) -> str:
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _without_secrets(old: str, new: str, text: str) -> tuple[str, str]:
    """Narrows the patch to the words that change, so that a secret on the same line stays out of it."""
    if redact(old) == old:
        return old, new
    start = _shared_start(old, new)
    tail = _shared_start(old[start:][::-1], new[start:][::-1])
    for margin in range(1, 200):
        first, last = max(start - margin, 0), max(tail - margin, 0)
        narrow = old[first : len(old) - last]
        if margin >= 8 and text.count(narrow) == 1:
            break
    # The margin must not reach into the secret, whose ends no pattern would recognise.
    return (narrow, new[first : len(new) - last]) if narrow in redact(old) else (old, new)


def _shared_start(one: str, other: str) -> int:
    return next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _usual_bullet(lines: list[str]) -> str:
    markers = Counter(match[2] for line in lines if (match := _BULLET.match(line)) and len(match[2]) == 1)
    return markers.most_common(1)[0][0] if markers else "-"


def _section_level(lines: list[str]) -> str:
    """That of the file's main sections: the highest level that is more than a title."""
    levels = [match[1] for line in lines if (match := _HEADING.match(line))]
    return "#" if levels.count("#") > 1 and "##" not in levels else "##"
