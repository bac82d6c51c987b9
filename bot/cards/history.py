"""What the owner has decided: the changes first, then the other decisions, and last what was only put off."""

from bot.app import commits, decisions
from bot.app.application import App
from bot.cards.card import Act, Action, Button, Card, note
from bot.cards.paging import Page
from bot.words import changes, describe
from bot.words.blocks import Block, heading, paragraph
from bot.words.catalogue import code
from store.records.case import Case
from store.records.entry import CLOSINGS, COMMITS, DECISIONS, DEFERRALS, Entry, Verb
from store.sqlite.cases import live_cases
from store.text.clean import one_line

PAGE = 6
_REVERTIBLE = 16
_LABEL_LENGTH = 36


async def history_card(app: App, page_number: str | None) -> Card:
    """Show one page of the history, or all of it if `page_number` is None."""
    say, decided = app.say, await _decisions(app)
    if not decided:
        return note(say("history-empty"))
    page = Page.of(page_number, len(decided), PAGE)
    blocks, rows = [heading(say("history-title"))], []
    for case, entry in page.cut(decided):
        blocks += await _lines(app, case, entry)
        title = one_line(describe.title(case, say), _LABEL_LENGTH)
        if entry.verb in CLOSINGS and entry in (case.standing.rejection, case.standing.fix):
            rows.append([Button(f"{say('button-undo')}: {title}", Action(Act.UNDO, value=decisions.key_of(entry)))])
        elif entry == case.standing.fix and case.occurrences:
            rows.append([Button(f"{say('button-trend')}: {title}", Action(Act.CHART, value=case.id))])
    return Card(blocks, [*rows, page.buttons(say, Action(Act.HISTORY))])


async def revertible_card(app: App) -> Card:
    standing = [(case, entry) for case, entry in await _decisions(app) if _is_revertible(case, entry)]
    buttons = []
    for case, entry in standing[:_REVERTIBLE]:
        sha, title = await commits.current_sha(app, case, entry), one_line(describe.title(case, app.say), _LABEL_LENGTH)
        buttons.append([Button(f"{sha[:7]} · {title}", Action(Act.REVERT, value=entry.sha[:12]))])
    return Card(paragraph(app.say("revert-which" if buttons else "revert-none")), buttons)


async def _decisions(app: App) -> list[tuple[Case, Entry]]:
    """List the decisions in the history's order. A skip is listed only while it is its finding's last."""
    decided = []
    for case in await live_cases(app.db):
        entries = [entry for entry in case.journal if entry.verb in DECISIONS]
        decided += [(case, entry) for entry in entries if entry.verb not in DEFERRALS or entry is entries[-1]]
    return sorted(decided, key=lambda pair: _rank(pair[1]))


def _rank(entry: Entry) -> tuple[bool, bool, float, int]:
    is_change = entry.verb in (*COMMITS, Verb.REVERTED)
    return not is_change, entry.verb in DEFERRALS, -entry.at, -entry.id


def _is_revertible(case: Case, entry: Entry) -> bool:
    is_gone = case.is_undone(entry) or case.made_again(entry) or entry in case.standing.overwritten
    return entry.verb in COMMITS and not is_gone


async def _lines(app: App, case: Case, entry: Entry) -> list[Block]:
    say, sha = app.say, await commits.current_sha(app, case, entry)
    return paragraph(
        f"{say.when(entry.at)} · {code(case.id)} · {app.titled(case)}",
        changes.in_history(case, entry, sha, say),
        describe.outcome(case, say) if entry == case.standing.fix else "",
        changes.how_to_undo(entry, sha, app.revert_command, say) if _is_revertible(case, entry) else "",
    )
