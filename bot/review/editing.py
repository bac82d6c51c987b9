"""The owner's own wording for a patch, typed exactly or described to the model."""

from msgspec.structs import replace

from analysis.drafting.draft import offer
from analysis.instructions import Instructions
from bot.app import App
from store import limits
from store.case import Case
from store.patch import Author, Lever, Patch, is_rules_heading
from store.phrase import Problem


def wording_of(patch: Patch) -> str:
    return "\n".join(_parts(patch)[1])


async def take_wording(app: App, case: Case, wording: str) -> None:
    if len(wording) > limits.PATCH_CHARACTERS:
        raise Problem("patch-too-long", limit=limits.PATCH_CHARACTERS)
    if case.patch is None or not wording.strip():
        raise Problem("edit-empty" if case.patch else "diff-changed")
    before, own, after = _parts(case.patch)
    lines = wording.replace("\r\n", "\n").strip("\n").split("\n")
    if own and not lines[0][:1].isspace():  # clients trim a message's start
        lines[0] = own[0][: len(own[0]) - len(own[0].lstrip())] + lines[0]
    edited = replace(case.patch, new_text="\n".join([*before, *lines, *after]), author=Author.OWNER)
    if edited.lever is Lever.REMOVAL:  # it removes the rule no longer
        edited = replace(edited, lever=Lever.REWORDING, odds=20, in_context=True, lowered=("regression",))
    await Instructions(app.workspace_of(case)).check(edited)
    await offer(app.db, case, edited)


async def take_wish(app: App, case: Case, wish: str) -> None:
    await offer(app.db, case, await _with_model(app, case, wish))


async def redraft(app: App, case: Case) -> None:
    await _with_model(app, case, "")


async def _with_model(app: App, case: Case, wish: str) -> Patch | None:
    from analysis.model.client import ModelClient  # httpx is slow to load
    from analysis.model.patcher import Patcher

    assert app.config.model is not None
    async with ModelClient(app.config.model) as client:
        patcher = Patcher(app.db, client, Instructions(app.workspace_of(case)), app.say.english_name)
        if wish:
            return await patcher.revise(case, wish)
        await patcher.consult(case)
        return None


def _parts(patch: Patch) -> tuple[list[str], list[str], list[str]]:
    """The new text's lines: those that anchor or head the change, the change itself, and those after it."""
    old, new = patch.old_text.split("\n"), patch.new_text.split("\n")
    own = [index for index, line in enumerate(new) if line.strip() and line not in old and not is_rules_heading(line)]
    if not own:
        return [], [], new
    return new[: own[0]], new[own[0] : own[-1] + 1], new[own[-1] + 1 :]
