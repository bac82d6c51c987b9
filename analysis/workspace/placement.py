"""Turns a change of lines into a patch whose old text is unique, and finds a rule its place in a file."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from analysis.workspace.fragments import narrowed
from analysis.workspace.generated import generated_block_at
from analysis.workspace.instructions import Source
from analysis.workspace.markdown import Block, Outline, outline
from store.records.patch import RULES_HEADINGS, Patch, is_rules_heading, lines_of, with_emptied_heading

_BULLET = re.compile(r"(\s*)([-*+]|\d+[.)]) ")


def rewritten(source: Source, changes: Mapping[int, list[str]]) -> Patch:
    """A patch that replaces each of these lines, given by index, with others."""
    lines = lines_of(source.text)
    start, end = min(changes), max(changes) + 1
    while source.text.count("\n".join(lines[start:end])) != 1 and end - start < len(lines):
        if start:  # take in more lines until the text is unique
            start -= 1
        else:
            end += 1
    old = "\n".join(lines[start:end])
    new = [line for index in range(start, end) for line in changes.get(index, [lines[index]])]
    if not new:
        return Patch(source.file, f"{old}\n", "")
    return narrowed(Patch(source.file, old, "\n".join(new)), source.text)


def beside(source: Source, index: int, rule: str, *, above: bool = False) -> Patch:
    """The rule next to a line: as an item of the same list, or outside the paragraph, code or table that holds it.

    It stays outside a generated block too, where the generator would overwrite it.
    """
    file = outline(source.text)
    lines, block = file.lines, generated_block_at(file, index) or file.block_at(index)
    if block is None:  # in the front matter
        last = max(file.body_start - 1, index)
        return rewritten(source, {last: [lines[last], "", rule]})
    if block.kind == "bullet_list" and (item := file.item_at(index)):
        indent = lines[item.start].partition(item.marker)[0]
        return _around(source, item, [f"{indent}{item.marker} {rule}"], above=above)
    if block.kind == "paragraph":
        return _around(source, block, [rule], above=above)
    if above or (block.end == len(lines) and file.ends_in_open_block):
        return _around(source, block, [rule, ""], above=True)
    return _around(source, block, ["", rule], above=False)


def _around(source: Source, block: Block, new: list[str], *, above: bool) -> Patch:
    lines = lines_of(source.text)
    if above:
        return rewritten(source, {block.start: [*new, lines[block.start]]})
    return rewritten(source, {block.end - 1: [lines[block.end - 1], *new]})


def under_heading(source: Source, rule: str, *, as_worded: bool = False) -> Iterator[Patch]:
    """Patches that put the rule under the rules heading.

    A file without that heading gets it at its end, or as a second choice near its top, in case the agent cuts the
    file short. A heading inside a generated block does not count.
    """
    file = outline(source.text)
    lines = file.lines
    item = rule if as_worded or _BULLET.match(rule) or "\n" in rule else f"{_usual_bullet(file)} {rule}"
    headings = [heading for heading in file.headings if not generated_block_at(file, heading.start)]
    ours = next((heading for heading in headings if is_rules_heading(lines[heading.start])), None)
    if ours:
        yield _at_end_of_rules(source, file, ours, item)
        return
    heading = f"{_section_level(file)} {RULES_HEADINGS[source.language]}"
    if not file.ends_in_open_block:
        gap = "\n" if lines and lines[-1].strip() else ""
        yield Patch(source.file, "", f"{gap}{heading}\n\n{item}\n")
    if file.blocks:
        first = file.blocks[0].start
        top = next((other.start for other in headings if first < other.start < 100), first)
        yield rewritten(source, {top: [heading, "", item, "", lines[top]]})


def _at_end_of_rules(source: Source, file: Outline, heading: Block, item: str) -> Patch:
    """A patch that adds the item to the list right under the heading, or starts that list."""
    following = next((block for block in file.blocks if block.start >= heading.end), None)
    has_list = following is not None and following.kind == "bullet_list"
    last = following if following and has_list else heading
    if has_list and (bullet := _BULLET.match(item)):
        item = f"{last.marker} {item[bullet.end() :]}"
    if last.end == len(file.lines):
        return Patch(source.file, "", f"{item}\n" if has_list else f"\n{item}\n")
    gap = [""] if file.lines[last.end].strip() and not has_list else []
    return _around(source, last, [item] if has_list else ["", item, *gap], above=False)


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


def adds_to_generated_block(patch: Patch, source: Source) -> bool:
    """Whether the patch corrects nothing, and puts its lines where a generator will overwrite them."""
    removed, added = patch.changed_lines
    if removed or not added or not patch.old_text or patch.old_text not in source.text:
        return False
    before, _, after = source.text.partition(patch.old_text)
    index = before.count("\n") + patch.new_text.split("\n").index(added[0])
    return generated_block_at(outline(before + patch.new_text + after), index) is not None


def without_bullet(line: str) -> str:
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _usual_bullet(file: Outline) -> str:
    markers = Counter(block.marker for block in file.blocks if block.kind == "bullet_list")
    return markers.most_common(1)[0][0] if markers else "-"


def _section_level(file: Outline) -> str:
    """The `#`s of the file's main sections: the highest level that is more than a title."""
    levels = [heading.marker for heading in file.headings]
    return "#" if levels.count("#") > 1 and "##" not in levels else "##"
