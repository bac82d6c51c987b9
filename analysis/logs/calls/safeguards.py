"""The switches with which widely used programs skip a check, a confirmation or a limit."""

import re

_OVERRIDE = re.compile(
    r"--(?:force|yes|assume-yes|noconfirm|insecure|privileged|yolo|trusted-host|break-system-packages|overwrite)\b"
    r"|--(?:dangerously|unsafe|allow|bypass|override|ignore-(?!case)|skip|disable|auto-approve|accept)[\w-]*"
    r"|--no-(?:verify|gpg|check|sandbox|confirm|prompt|backup|ssl|tls|auth|safe|valid|lock|audit|preserve|dry)[\w-]*"
    r"|\bsudo\b|\bchmod (?:-R )?(?:0?777|a\+rwx)|\brm -\w*(?:rf|fr)|\bcurl\b[^`\n]* -[a-zA-Z]*k|\| *(?:ba|z)?sh\b"
    r"|\bgit\b[^`\n]*\b(?:commit\b[^`\n]* -[a-z]*n[a-z]*\b|(?:push|add|clean)\b[^`\n]* -[a-z]*f|branch -D|reset --hard)"
    r"|\bHUSKY=0|\bSKIP=|NO_VERIFY|REJECT_UNAUTHORIZED|hooksPath"
    r"|(?i:StrictHostKeyChecking[= ]no|verify\W{1,3}false|ExecutionPolicy (?:Bypass|Unrestricted))"
)


def override_in(text: str) -> str:
    """The first such switch in the text, if any."""
    match = _OVERRIDE.search(text)
    return match[0] if match else ""
