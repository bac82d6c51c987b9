"""For a program that is off the PATH: an instruction file's own commands, with the program's full path."""

import re

from analysis.propose.cause import is_order
from analysis.propose.remedies import locate_program
from analysis.workspace.instructions import Source
from analysis.workspace.markdown import outline
from store.records.detection import Detection


def with_full_path(detection: Detection, source: Source) -> dict[int, str]:
    """By index, each line that runs the program by its bare name, as it should be."""
    remedy = detection.remedy
    if remedy is None or remedy.kind != locate_program.NAME or source.instruction.is_code:
        return {}
    as_command = re.compile(rf"(^|[;&|(]\s*){re.escape(remedy.old)}(?= \S)")
    file = outline(source.text)
    corrected = {}
    for index, snippets in file.code.items():
        line = file.lines[index]
        for snippet in dict.fromkeys(snippets):
            right = as_command.sub(lambda found: found[1] + remedy.new, snippet)
            if right != snippet and is_order(file, index, snippet, detection):
                ticks = "`" if f"`{snippet}`" in line else ""
                line = line.replace(f"{ticks}{snippet}{ticks}", f"{ticks}{right}{ticks}")
        if line != file.lines[index]:
            corrected[index] = line
    return corrected
