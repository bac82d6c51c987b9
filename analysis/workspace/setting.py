"""Reads what stands around a line of an instruction file. A command that fails may be right in its setting."""

from analysis.workspace.markdown import Block, Outline
from store.text import prose


def is_no_order(file: Outline, index: int) -> bool:
    """Whether the line is a counter-example or a piece of history."""
    return prose.pattern("counter_example").search(_setting(file, index)) is not None


def is_for_another_system(file: Outline, index: int) -> bool:
    """Whether the line is meant for another platform, or for an environment that is entered first."""
    return prose.pattern("other_system").search(_setting(file, index)) is not None


def starts_in_another_folder(file: Outline, index: int) -> bool:
    return prose.pattern("other_folder").search(_setting(file, index)) is not None


def _setting(file: Outline, index: int) -> str:
    """The line with its heading and what leads up to it: an introduction, earlier steps, a table's head."""
    headings = [file.lines[heading.start] for heading in file.headings if heading.start < index]
    block = file.block_at(index)
    return "\n".join([*headings[-1:], *(_lead_in(file, block, index) if block else []), file.lines[index]])


def _lead_in(file: Outline, block: Block, index: int) -> list[str]:
    if block.kind == "table":
        return [file.lines[block.start]]
    if block.kind == "paragraph":
        return []
    before = [other for other in file.blocks if other.end <= block.start][-1:]
    introduction = file.lines[before[0].start : before[0].end] if before and before[0].kind == "paragraph" else []
    return introduction if block.kind == "bullet_list" else [*introduction, *file.lines[block.start : index]]
