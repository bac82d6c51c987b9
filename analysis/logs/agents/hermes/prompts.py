"""The texts that Hermes puts in the user's role, and the notes that it wraps around a person's words."""

import re

ITERATION_LIMIT = "You've reached the maximum number of tool-calling"
REVIEW = "Review the conversation above and "
_BY_MACHINE = (
    "[System: ",
    "[SYSTEM: ",
    "[IMPORTANT: ",
    "[ASYNC DELEGATION",
    "[Cron delivery: ",
    "[Continuing toward",
    "You just executed tool calls but returned an empty response",
    "You are running as Hermes' background skill CURATOR",
    f"{REVIEW}consider ",
    f"{REVIEW}update ",
)
_NOT_A_PROMPT = (
    "[Your active task list",
    "Continue from the compressed conversation",
    "(The user sent a message with no text content)",
)
# How each note opens and closes. The first that fits counts.
_NOTES = {
    "[System note: ": "]",
    "[Note: ": "]",
    '[Replying to: "': '"]',
    '[Replying to your previous message: "': '"]',
    "[Thread context": "[End of thread context]",
    "[The user sent an image~": "~]",
    "[The user sent ": "]",
}
_DICTATED = re.compile(r"""\[The user sent a voice message~ Here's what they said: "(.*?)"\]""", re.DOTALL)
_SENDER = re.compile(r"\[[^\[\]\n]{1,80}\](?: |$)")
_MODEL_SWITCH = re.compile(r"\[Note: model was just switched from \S+ to (\S+?)\.? ")
_JOB_PREAMBLE = re.compile(r"\[(?:SYSTEM|IMPORTANT): You are running as a scheduled cron job.*?\]\n\n", re.DOTALL)
_JOB_INPUT = re.compile(r"## (?:Script Output|Script Error|Output from job).*?\n```\n.*?\n```\n\n", re.DOTALL)
_SKILLS = re.compile(
    r'(?m)^\[(?:SYSTEM|IMPORTANT): The (?:user has invoked the )?"([^"\n]+)" skill(?:,| is auto-loaded)'
    r"|^Skills loaded: (.+)"
)
_WITH_SKILL = "The user has provided the following instruction alongside the skill invocation: "


def is_by_machine(text: str) -> bool:
    return text.startswith(_BY_MACHINE)


def is_review(text: str) -> bool:
    """Whether this is the prompt of a background review, which follows a copy of the conversation."""
    return text.startswith(REVIEW) and is_by_machine(text)


def is_no_prompt(text: str) -> bool:
    return text.startswith(_NOT_A_PROMPT)


def without_notes(text: str) -> str:
    """The text less the notes before it. A voice message's transcript is the person's words."""
    text, start = text.strip(), 0
    while closing := _closing_of_note(text, start):
        if dictated := _DICTATED.match(text, start):
            return dictated[1] + text[dictated.end() :]
        if (end := text.find(closing, start)) < 0:
            break
        start = end + len(closing)
        while text[start : start + 1].isspace():
            start += 1
    return text[start:]


def without_sender(text: str) -> str:
    """A group chat's message less the name that leads it."""
    sender = _SENDER.match(text)
    return without_notes(text[sender.end() :]) if sender else text


def model_switched_to(text: str) -> str:
    switch = _MODEL_SWITCH.search(text[:1000])
    return switch[1] if switch else ""


def skills_in(text: str) -> list[str]:
    """The skills that a command, a chat's topic or a job has put into a prompt."""
    if not is_by_machine(text):
        return []
    names = []
    for single, bundle in _SKILLS.findall(text):
        names += [name.rpartition("/")[2] for name in (single or bundle).split(", ")]
    return names


def typed_with_skill(text: str) -> str:
    """What the owner wrote after the command that loads a skill."""
    return text.partition(_WITH_SKILL)[2].partition("\n[Runtime note: ")[0]


def job_prompt_in(text: str) -> str:
    """A job's own prompt, less the skills, the preamble and the scripts' output that come before it."""
    start = 0
    if preamble := _JOB_PREAMBLE.search(text):
        start = preamble.end()
    while injected := _JOB_INPUT.match(text, start):
        start = injected.end()
    return text[start:]


def _closing_of_note(text: str, start: int) -> str:
    for opening, closing in _NOTES.items():
        if text.startswith(opening, start):
            return closing
    return ""
