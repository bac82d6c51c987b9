"""The words in which nanobot's own tools fail. They are anchored, so that no command's output passes for them."""

from analysis.logs.agents.agent import ToolError, patterns

_ERROR = r"^Error(?: \w+ \w+)?: "  # as in "Error reading file: "

TOOL_ERRORS = patterns(
    {
        ToolError.HARMLESS: _ERROR + "exec session not found",
        ToolError.TIME_LIMIT: (
            r"^Error: Command timed out after|Error: Command timed out; session was|^\(MCP tool call timed out"
            "|Error: Output silence limit reached; session was"
        ),
        ToolError.UNKNOWN_TOOL: (
            _ERROR + "(?:Tool '[^']*' not found|Message sending not configured|cannot schedule new jobs from within)"
            "|^Tool not available through call_tool"
        ),
        ToolError.OLD_TEXT_AMBIGUOUS: (
            rf"^Warning: old_text appears|{_ERROR}(?:old_text appears multiple times|line_hint \d+ is ambiguous"
            r"|expected \d+ replacements but)"
        ),
        ToolError.OLD_TEXT_ABSENT: (
            _ERROR + r"(?:old_text not found|line_hint \d+ does not match|occurrence \d+ is out of range)"
        ),
        ToolError.READ_TOO_LARGE: _ERROR + "File too large",
        ToolError.NO_SUCH_PATH: _ERROR + "(?:(?:File|Directory|Path) not found|file to update does not exist)",
        ToolError.INPUT_CLOSED: _ERROR + "session stdin is (?:closed|not available)",
        ToolError.OUTSIDE_WORKSPACE: (
            _ERROR + r"(?:Command blocked by safety guard \(path outside|refusing repeated workspace-bypass"
            "|working_dir is outside|Path .* is outside allowed directory)"
        ),
        ToolError.BLOCKED: (
            _ERROR + "(?:Command blocked by|repeated external lookup blocked|Reading .* is blocked"
            "|media path is not allowed)|^URL validation failed(?!: Only)"
        ),
        ToolError.BAD_ARGUMENTS: (
            _ERROR + r"(?:Invalid parameters for tool|Tool '[^']*' parameters must be|Missing command"
            r"|Unknown (?:path|content|old_text|new_text)|unknown (?:action|timezone)|unsupported shell"
            r"|[Ii]nvalid (?:regex pattern|ISO datetime|(?:PDF )?page range)|Not a (?:file|directory): "
            r"|offset \d+ is beyond end|must provide edits|each edit must be|either every_seconds|cron action='add'"
            r"|No target channel|chat_id does not match|wait_for and until_exit|tz can only be used"
            r"|exactly one of every_seconds|one-time job time .* is not in the future|timeout and max_runtime are"
            r"|Provide rg arguments|(?:create|send|cancel|update) requires (?:a non-empty|task_id|at least one)"
            r"|patch path (?:cannot|contains)|(?:every_seconds|max_runtime) must be"
            r"|(?:line_hint|occurrence|expected_replacements|new_text|sort|terminate|wait_for|buttons|shell)"
            r" (?:must|cannot) |(?:path|action|old_text|new_text|job_id|message) (?:is )?required for )"
            r"|^URL validation failed: Only"
        ),
    }
)
