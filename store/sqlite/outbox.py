"""Messages that wait until the bot has delivered them."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from store.sqlite.database import Database, from_json, to_json
from store.text.phrase import Phrase

_TOLD = "troubles told"


class Trouble(Struct, frozen=True):
    """Something that went wrong around the analysis, or is left undone."""

    what: Phrase
    workspace: str = ""
    fails_run: bool = True

    @property
    def cause(self) -> str:
        """What it is told once for. Every sign that reflect cannot see stands for the same trouble."""
        key = "blind" if self.what.key.startswith("blind-") else self.what.key
        return f"{self.workspace} {key}"


class Reply(Struct, frozen=True):
    """Tells the one owner who asked for a commit that it is made."""

    owner: int
    patch_file: str = ""  # for a file that a deploy will overwrite
    entry: int = 0  # in the journal


class Push(Struct, frozen=True):
    findings: tuple[str, ...] = ()  # that opened, came back or lost a fix
    troubles: tuple[Trouble, ...] = ()
    delivered_to: tuple[int, ...] = ()
    reply: Reply | None = None
    summary: bool = False  # the weekly one
    id: int = 0


async def add(db: Database, push: Push) -> None:
    await db.run("INSERT INTO outbox (body) VALUES (?)", to_json(push))


async def tell_once(db: Database, troubles: list[Trouble]) -> None:
    """Push the troubles whose cause has not been told yet."""
    async with db.transaction():
        told = await db.recall(_TOLD, set[str]) or set()
        if news := {trouble.cause: trouble for trouble in troubles if trouble.cause not in told}:
            await add(db, Push(troubles=tuple(news.values())))
        await db.remember(_TOLD, told | news.keys())


async def forget_ended(db: Database, lasting: list[Trouble], only_in: Collection[str] | None = None) -> None:
    """Forget the told causes that are not among `lasting`, so that they are told anew if they come back.

    With `only_in`, only the causes in those workspaces can have ended.
    """
    async with db.transaction():
        told = await db.recall(_TOLD, set[str]) or set()
        ended = told - {trouble.cause for trouble in lasting}
        if only_in is not None:
            ended = {cause for cause in ended if _workspace_of(cause) in only_in}
        await db.remember(_TOLD, told - ended)


def _workspace_of(cause: str) -> str:
    workspace, _, _key = cause.rpartition(" ")
    return workspace


async def waiting(db: Database) -> list[Push]:
    """The pushes that are for every owner."""
    rows = await db.run("SELECT id, body FROM outbox WHERE json_extract(body, '$.reply') IS NULL ORDER BY id")
    return [replace(from_json(body, Push), id=push_id) for push_id, body in rows]


async def replies_to(db: Database, owner: int) -> list[Reply]:
    query = "SELECT json_extract(body, '$.reply') FROM outbox WHERE json_extract(body, '$.reply.owner') = ? ORDER BY id"
    return [from_json(body, Reply) for body in await db.column(query, owner)]


async def mark_replied(db: Database, entry_id: int) -> None:
    await db.run("DELETE FROM outbox WHERE json_extract(body, '$.reply.entry') = ?", entry_id)


async def mark_delivered(db: Database, push: Push, owner: int, owners: set[int]) -> None:
    delivered = (*push.delivered_to, owner)
    if owners <= set(delivered):
        await db.run("DELETE FROM outbox WHERE id = ?", push.id)
    else:
        await db.run("UPDATE outbox SET body = ? WHERE id = ?", to_json(replace(push, delivered_to=delivered)), push.id)
