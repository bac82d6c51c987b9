"""The repository in the state folder, in which each change to a job is a commit. It is a record: no agent reads it."""

from urllib.parse import quote

from store.apply import commit
from store.files.folder import StateFolder
from store.files.git import GitFile, Staged, git

_REF = "refs/heads/main"


async def open_file(folder: StateFolder, workspace: str, name: str) -> GitFile:
    """The ledger's file of this name, for one workspace. The caller must hold the lock for decisions."""
    top = folder.path / "jobs.git"
    top.mkdir(mode=0o700, exist_ok=True)
    for lock in ("config", "HEAD", _REF):  # nobody else writes here, so a kill has left it
        (top / f"{lock}.lock").unlink(missing_ok=True)
    file = GitFile(top, quote(f"{workspace} {name}", safe=" "))
    (await git(top, "init", "-q", "--bare", "--template=")).checked()
    (await file.run("symbolic-ref", "HEAD", _REF)).checked()
    return file


async def add(file: GitFile, before: str, after: str, message: str, mark: str) -> str:
    """Commit the change, unless the commit with this mark is there already. Returns its hash."""
    if marked := await file.log("-1", f"--grep={mark}"):
        return marked[0].sha
    committed = await file.entry(await file.tip())
    versions = await commit.entries_for(file, Staged(), before.encode(), after.encode())
    plan = commit.Plan(_REF, (committed, *versions), f"{message}\n{mark}")
    return await commit.land(file, plan, await commit.build(file, plan))
