"""The owner's own wording for a patch, typed exactly or described to the model."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from analysis.drafting.draft import offer
from analysis.instructions import Instructions
from bot.app import App
from store import limits
from store.case import Case
from store.patch import Author, Lever
from store.phrase import Problem

if TYPE_CHECKING:  # httpx is slow to load, and most reviews never ask the model
    from analysis.model.patcher import Patcher


async def take_wording(app: App, case: Case, wording: str) -> None:
    if len(wording) > limits.PATCH_CHARACTERS:
        raise Problem("patch-too-long", limit=limits.PATCH_CHARACTERS)
    if case.patch is None or not wording.strip():
        raise Problem("edit-empty" if case.patch else "diff-changed")
    wording, proposed = wording.replace("\r\n", "\n").strip("\n"), case.patch.wording
    indent = "" if wording[0].isspace() else proposed[: len(proposed) - len(proposed.lstrip())]  # clients trim it
    edited = replace(case.patch.reworded(indent + wording), author=Author.OWNER)
    if edited.lever is Lever.REMOVAL:  # it removes the rule no longer
        edited = replace(edited, lever=Lever.REWORDING, odds=20, in_context=True, lowered=("regression",))
    Instructions(app.workspace_of(case)).check(edited)
    await offer(app.db, case, edited)


async def take_wish(app: App, case: Case, wish: str) -> None:
    async with _patcher(app, case) as patcher:
        await offer(app.db, case, await patcher.revise(case, wish))


async def redraft(app: App, case: Case) -> None:
    async with _patcher(app, case) as patcher:
        await patcher.consult(case.id)


@asynccontextmanager
async def _patcher(app: App, case: Case) -> AsyncIterator["Patcher"]:
    from analysis.model.client import open_model
    from analysis.model.patcher import Patcher

    assert app.config.model is not None
    async with open_model(app.config.model) as client:
        yield Patcher(app.db, client, Instructions(app.workspace_of(case)), app.say.english_name)
