"""The questions that take a card's place: which wording, which file, and why reject it."""

from bot.app import editing
from bot.app.application import App
from bot.cards.card import Act, Action, Button, Card, button, key_of
from bot.cards.paging import Page
from bot.words.blocks import Block, Style, heading, paragraph
from store.records.case import Case
from store.records.job import TARGET_PREFIX

REASONS = ("not-a-mistake", "not-worth-a-rule")
_FILES_A_PAGE = 6
_LABEL_LENGTH = 40


def which_wording(app: App, case: Case, token: str) -> Card:
    wording, acts, question = "", [], app.say("ask-rule")
    instructions = editing.instructions_for(app, case)
    if case.patch:
        wording = editing.shown_wording(case.patch, instructions)
        acts.append(Act.FILES)
    elif (prompt := editing.job_to_edit(case, instructions)) and prompt.job:
        wording, question = editing.blamed_sentence(case, prompt), app.say("ask-job-sentence", job=prompt.job.name)
    if editing.can_discard(case):
        acts.append(Act.DISCARD)
    if app.config.model:
        acts.append(Act.DESCRIBE)
    blocks = [heading(app.titled(case)), *paragraph(app.say("ask-wording") if wording else question)]
    if wording:
        blocks.append(Block(Style.VERBATIM, wording))
    return Card(blocks, [[button(app.say, act, token)] for act in (*acts, Act.BACK)], token=token, wording=wording)


def which_change(app: App, case: Case, token: str) -> Card:
    return _question(app, case, token, "ask-wish", [])


def which_file(app: App, case: Case, token: str, page_number: str) -> Card:
    files = [file for file in editing.rule_files(app, case) if case.patch is None or file != case.patch.file]
    page = Page.of(page_number, len(files), _FILES_A_PAGE)
    names = {TARGET_PREFIX + job.id: f"⏰ {job.name}" for job in case.finding.detection.jobs}
    rows = [[Button(_label(names.get(file, file)), Action(Act.MOVE, token, key_of(file)))] for file in page.cut(files)]
    return _question(app, case, token, "ask-file", [*rows, page.buttons(app.say, Action(Act.FILES, token))])


def why_reject(app: App, case: Case, token: str) -> Card:
    reasons = [[Button(app.say(f"reason-{reason}"), Action(Act.REJECT, token, reason))] for reason in REASONS]
    milder = [button(app.say, act, token) for act in (Act.HANDLED, Act.LATER)]
    return _question(app, case, token, "ask-reason", [*reasons, milder])


def _label(file: str) -> str:
    return file if len(file) <= _LABEL_LENGTH else f"…{file[-_LABEL_LENGTH:]}"


def _question(app: App, case: Case, token: str, key: str, answers: list[list[Button]]) -> Card:
    rows = [*answers, [button(app.say, Act.BACK, token)]]
    return Card([heading(app.titled(case)), *paragraph(app.say(key))], rows, token=token)
