"""The words in which Hermes' own tools fail. Most are anchored, so that no command's output passes for them."""

from analysis.logs.agents.agent import ToolError, patterns

TOOL_ERRORS = patterns(
    {
        ToolError.UNANSWERED: (
            r"^BLOCKED: (?:(?:Command|Action|execute_code script) timed out|Failed to send )|^Held for approval: "
        ),
        ToolError.HARMLESS: r"^Process has already finished",
        ToolError.TIME_LIMIT: (
            r"\[Command timed out after \d+s\]|^Command timed out after \d+ seconds"
            r"|Script timed out after \d+s and was killed|^Subagent timed out after"
        ),
        ToolError.UNKNOWN_TOOL: (
            r"^(?:Tool '[^']*' does not exist|Unknown tool: |'[^']*' is not available in this session"
            r"|Clarify tool is not available|Memory is not available|execute_code sandbox is unavailable"
            r"|Background review denied non-whitelisted tool|'[^']*' is not a deferrable tool)"
            r"|Tool '[^']*' is not available in execute_code"
        ),
        ToolError.UNKNOWN_SKILL: r"^Skill '[^']*' (?:not found|is disabled|is not supported|file no longer exists)",
        ToolError.MEMORY_FULL: (
            r"^(?:Memory at [\d,]+/|Replacement would put memory at|After applying all \d+ operations, memory would"
            r"|Memory consolidation failed)"
        ),
        ToolError.OLD_TEXT_AMBIGUOUS: (
            r"Found \d+ matches for old_string|^Multiple entries matched|context hint '.*' is ambiguous"
            r"|^Operation \d+.*matched multiple"
        ),
        ToolError.OLD_TEXT_ABSENT: (
            r"Could not find (?:a )?match for old_string|^(?:Operation \d+.*)?[Nn]o entry matched"
            r"|^Patch validation failed(?s:.*)(?:hunk|context hint) .* not found|Could not apply hunk"
        ),
        ToolError.EDIT_BEFORE_READ: r"^Refusing background curator .* content has not been loaded",
        ToolError.CHANGED_SINCE_READ: r"^Refusing to write \S+: file on disk has content that wouldn't round-trip",
        ToolError.READ_TOO_LARGE: r"^Read produced [\d,]+ characters which exceeds",
        ToolError.NO_SUCH_PATH: (
            r"^(?:File not found: |Path not found: |Failed to read file: |File '[^']*' not found in skill)"
            r"|^Patch validation failed(?s:.*)[Ff]ile not found"
        ),
        ToolError.INPUT_CLOSED: r"^Process stdin not available",
        ToolError.BLOCKED: (
            r"^(?:BLOCKED\b|Blocked[: ]|Command denied: |(?:Write|Access|Delete|Move|Edit approval) denied: "
            r"|Refusing (?:to write to|to delete|background curator) |Path traversal \(|V4A patch header contains"
            r"|Cannot read '[^']*': this is a device file|Security scan blocked)"
        ),
        ToolError.BAD_ARGUMENTS: (
            r"^(?:Error: Invalid JSON arguments|Invalid (?:tool arguments|command: expected|target '|namespace ')"
            r"|Unknown (?:mode|action|process action|platform)\b|write_file: (?:missing required|'content' must)"
            r"|Foreground (?:command uses|timeout)|This foreground command appears|Too many tasks: "
            r"|tool_call (?:requires|'\w+' (?:must|is not))"
            r"|No code provided|Failed to parse patch|SKILL\.md must start with|Frontmatter must|Patch would break"
            r"|Ambiguous skill name|Refusing to write (?:internal read_file|'.*': candidate content fails)"
            r"|old_string and new_string are identical|'\w+' needs old_text|operations list is empty"
            r"|(?:\w+|Question text|old_string and new_string|patch content|Both '\w+' and '\w+')"
            r" (?:(?:is |are )?required|cannot be empty|must be a list))"
        ),
    }
)
