"""OpenClaw's and pi's own tools, and the words in which they fail."""

from analysis.logs.agents.agent import ToolError, patterns
from store.records.event import Role

TOOLS = {
    "exec": Role.SHELL,
    "bash": Role.SHELL,
    "read": Role.READ,
    "edit": Role.EDIT,
    "write": Role.EDIT,
    "apply_patch": Role.EDIT,
    "grep": Role.SEARCH,
    "find": Role.SEARCH,
    "ls": Role.SEARCH,
    "process": Role.POLL,
}

# Most are anchored, because a command's output may quote the same words.
TOOL_ERRORS = patterns(
    {
        ToolError.OLD_TEXT_ABSENT: (
            r"^Could not find (?:the exact text|edits\[\d+\]) in |^Failed to find (?:expected lines|context) "
        ),
        ToolError.OLD_TEXT_AMBIGUOUS: r"^Found \d+ occurrences of ",
        ToolError.NO_SUCH_PATH: (
            r"^ENOENT: no such file|^(?:File|Path) not found: |^Could not edit file: .* Error code: ENOENT"
            r"|^Failed to read file to update .*ENOENT|^Working directory does not exist: "
        ),
        ToolError.READ_TOO_LARGE: r"^File too large: ",
        ToolError.UNKNOWN_TOOL: r"^Tool \S* ?not found|^Unknown tool id: |CRITICAL: attempted unavailable tool ",
        ToolError.BAD_ARGUMENTS: (
            r'^Validation failed for tool "|^Invalid arguments for tool "|^Missing required parameters?: '
            r"|^Missing parameters for |^\w+ (?:is )?required(?: for this action)?\.?$|^Unknown action:? "
            r"|^Provide a command to start|^Edit tool input is invalid|^edits\[\d+\] and edits\[\d+\] overlap"
            r"|^(?:edits\[\d+\]\.)?oldText must not be empty|^Invalid patch|^The (?:first|last) line of the patch"
            r"|^(?:Error: )?invalid [\w.]+ params: |^(?:Error: )?cron channel delivery config is only supported"
            r'|^schedule\.at is (?:in the past|too far)|^mode="session" requires |^streamTo is only supported'
            r'|^EISDIR: illegal operation on a directory, read|^exec parameter "\w+" is unsupported|^exec preflight: '
            r"|^Security Violation: Custom 'PATH'|^Invalid path: must |^'selector' is not supported"
        ),
        ToolError.INPUT_CLOSED: r"^Session \S+ stdin is not writable|^stdin is not writable",
        ToolError.TIME_LIMIT: r"(?m)^Command timed out(?: after \d+(?:\.\d+)? seconds| waiting for output|\.?$)",
        ToolError.UNANSWERED: (
            r"^Exec denied \([^)]*approval-(?:timeout|request-failed)|^Exec approval is required, but "
            r"|^(?:Blocked: )?(?:Approval timed out|Plugin approval (?:required|unavailable|request failed))"
        ),
        ToolError.BLOCKED: (
            r"^Blocked(?::| hostname)|^[Ee]xec denied|^exec host not allowed"
            r"|^elevated is not available|^Security Violation: |^Path escapes |^Tool call blocked "
            r"|^Memory flush writes are restricted|^CRITICAL: .* Session execution blocked"
        ),
        ToolError.HARMLESS: (
            r"^No (?:active )?session found for \S+$|^Session \S+ is not backgrounded|^No changes made to "
            r"|^Offset \d+ is beyond end of file"
        ),
    }
)
