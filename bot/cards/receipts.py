"""The answer to a decision. It is worded from the journal, so it can be given again, or after a restart."""

from msgspec.structs import replace

from bot.app import decisions
from bot.app.application import App
from bot.cards.card import Act, Attachment, Card, button
from bot.words import changes
from bot.words.blocks import paragraph
from store.records.entry import Entry, Verb
from store.sqlite import journal, outbox
from store.sqlite.cases import load_case
from store.sqlite.outbox import Reply


class Receipt(Card, frozen=True):
    entry: int = 0  # in the journal


async def receipt_of(app: App, entry: Entry, patch_file: str = "") -> Receipt:
    say = app.say
    remarks = paragraph(
        say("applied-swept") if entry.swept else "",
        "⚠️ " + say("file-write-crossed", file=entry.file, kept=entry.kept) if entry.kept else "",
    )
    if entry.verb is Verb.REVERTED:
        undone = await journal.get(app.db, entry.undoes)
        case = await load_case(app.db, entry.finding)
        is_rejected = case is not None and case.standing.rejection is not None
        blocks = paragraph(changes.reverted(entry, undone, say), "" if is_rejected else say("reverted-reopens"))
        return Receipt(blocks + remarks, [[button(say, Act.REJECT_TOO, value=entry.finding)]], entry=entry.id)
    blocks = (
        paragraph(changes.made(entry, say), changes.how_to_undo(entry, entry.sha, app.revert_command, say)) + remarks
    )
    attachment = None
    if patch_file:
        blocks += paragraph(say("applied-deployed"))
        attachment = Attachment(
            f"{entry.finding}.patch", patch_file.encode(), say("applied-attachment", file=entry.file)
        )
    revert = button(say, Act.REVERT, value=entry.sha[:12])
    return Receipt(blocks, [[revert]], attachment, entry=entry.id)


def closing_receipt(app: App, entry: Entry) -> Card:
    """Build the answer to a rejection or an "already handled"."""
    text = app.say("handled")
    if entry.verb is Verb.REJECTED:
        text = app.say("rejected", reason=entry.note)
    return Card(paragraph(text), [[button(app.say, Act.UNDO, value=decisions.key_of(entry))]])


async def late_receipt(app: App, reply: Reply) -> Receipt:
    """Build a receipt that did not arrive, with a way back into the review, whose next card was lost too."""
    receipt = await receipt_of(app, await journal.get(app.db, reply.entry), reply.patch_file)
    return replace(receipt, buttons=[*receipt.buttons, [button(app.say, Act.REVIEW)]])


async def repeated(app: App, token: str, chat: int | None) -> Receipt | None:
    """The receipt for the card with this token, if it was applied and that still stands."""
    entry = await journal.decided_on(app.db, token) if token else None
    if entry is None:
        return None
    case = await load_case(app.db, entry.finding)
    if case is None or case.is_undone(entry):
        return None
    for reply in await outbox.replies_to(app.db, chat) if chat else []:
        if reply.entry == entry.id:
            return await late_receipt(app, reply)
    return await receipt_of(app, entry)
