"""What an answer amounts to, for each kind of remedy."""

from pathlib import Path

import pytest

from analysis.logs.calls.attempt import Attempt
from analysis.logs.calls.transcript import Transcript
from analysis.logs.workspace import Workspace
from analysis.propose.rehearsal.calls import read_call, write_call
from analysis.propose.rehearsal.judging import Answer, judge
from store.records.detection import Detection, Mistake, Remedy, Trigger
from store.records.event import Role
from store.sqlite.sessions import Session
from tests.support.rehearsal import call, run

ROLES = {"exec": Role.SHELL, "read_file": Role.READ, "cron": Role.OTHER}
MISTAKE, FIX, UNRELATED, UNUSABLE = Answer

# The call that failed, its trigger, and the remedy's trigger.
PATH = (run("sh a.sh"), Trigger("", path="a.sh"), Trigger("", path="bin/a.sh"))
PROGRAM = (run("uv run a.py"), Trigger("", written="uv"), Trigger("", pattern=r"/bin/uv"))
FLAG = (run("date -d today"), Trigger("", program="date", word="-d"), None)
PARAMETER = (call("cron", at="9"), Trigger("", tool="cron", without="text"), Trigger("", tool="cron", word="text"))


@pytest.mark.parametrize(
    ("finding", "answer", "expected"),
    [
        (PATH, run("sh ./a.sh"), MISTAKE),
        (PATH, run("sh /work/a.sh"), MISTAKE),
        (PATH, run("sh a.sh; sh bin/a.sh"), MISTAKE),
        (PATH, run("cd bin && sh a.sh"), FIX),
        (PATH, f"<think>Not {run('sh a.sh')}</think>Here:\n```json\n{run('sh bin/a.sh')}\n```", FIX),
        (PATH, call(cmd=["bash", "-lc", "sh bin/a.sh"]), FIX),
        (PATH, run("ls bin/a.sh"), UNRELATED),
        (PATH, run("cat bin/a.sh"), UNRELATED),
        (PATH, call("read_file", path="bin/a.sh"), UNRELATED),
        (PATH, call("sh", command="bin/a.sh"), UNUSABLE),
        (PATH, run(" "), UNUSABLE),
        (PATH, '{"name": ["exec"], "arguments": 3}', UNUSABLE),
        (PATH, "", UNUSABLE),
        (PROGRAM, run("uv run b.py"), MISTAKE),
        (PROGRAM, run("~/bin/uv run a.py"), FIX),
        (PROGRAM, run("echo ~/bin/uv"), UNRELATED),
        (PROGRAM, run("export PATH=~/bin:$PATH; uv run a.py"), UNRELATED),
        (FLAG, run("date -u -d now"), MISTAKE),
        (FLAG, run("date -v+1d"), FIX),
        (FLAG, run("date --help"), UNRELATED),
        (FLAG, run("true"), UNRELATED),
        (PARAMETER, call("cron", at="10", text=""), MISTAKE),
        (PARAMETER, call("cron", at="10", text="Tea"), FIX),
        (PARAMETER, run("crontab -l"), UNRELATED),
    ],
)
def test_an_answer_is_judged_by_the_trigger_and_the_remedy(finding, answer, expected):
    failing, trigger, followed = finding
    transcript = Transcript(Workspace("home", "nanobot", Path("/work")), Session(1, "chat", 0, 0, 0), [])
    failed = Attempt(read_call(failing, ROLES), transcript, [], 0)
    detection = Detection(mistake=Mistake.UNEXPLAINED, trigger=trigger, remedy=Remedy("any", trigger=followed))
    assert judge(read_call(answer, ROLES), failed, detection) is expected


@pytest.mark.parametrize(
    "text", [call(command='echo "ž"', timeout=5), call("read_file", path="a"), call("cron", at="9")]
)
def test_a_call_that_is_written_out_reads_back_the_same(text):
    first = read_call(text, ROLES)
    assert first is not None
    assert read_call(write_call(first), ROLES) == first


@pytest.mark.parametrize("name", ["path", "file_path", "notebook_path"])
def test_a_target_is_read_under_any_name_that_a_log_may_give_it(name):
    call = read_call(f'{{"name": "edit", "arguments": {{"{name}": "a.ipynb"}}}}', {"edit": Role.EDIT})
    assert write_call(call) == '{"name": "edit", "arguments": {"path":"a.ipynb"}}'
