"""A prompt holds only the personal details that its question needs."""

import pytest

from tests.support.model import ModelServer
from tests.support.rehearsal import COPIES_THE_SKILL, rehearse
from tests.support.world import HOUR, MISLED, SKILL, SKILL_TEXT, sh

ORDER = "- Always answer in Czech."
ON_TOPIC = "- The balcony is watered by `bin/water.sh`."
PRIVATE = ("- Lives at 14 Linden Street.", "- Owes the bank 90,000.")
ABOUT_THE_OWNER = "\n".join(["# Owner", "", PRIVATE[0], ORDER, ON_TOPIC, PRIVATE[1], ""])
KEY = "Zq8vLm2Xw7Rt4Yp9"


def dry_run(world, kind):
    assert world.cli("analyze", "--dry-run").code == 0
    [path] = (world.state / "results" / "prompts").glob(f"{kind}-*")
    return path.read_text()


@pytest.mark.parametrize("file", ["USER.md", "memory/MEMORY.md"])
@pytest.mark.parametrize(("kind", "needed", "needless"), [("judge", ORDER, ON_TOPIC), ("patch", ON_TOPIC, ORDER)])
def test_a_personal_file_gives_only_the_lines_that_the_question_needs(world, model, file, kind, needed, needless):
    world.configure(model=world.table["model"] | {"context_tokens": 32_768})
    world.write(file, ABOUT_THE_OWNER)
    world.chats(2, *MISLED, ago=HOUR)

    prompt = dry_run(world, kind)

    assert needed in prompt
    assert [line for line in (needless, *PRIVATE) if line in prompt] == []


def test_a_rehearsal_gets_no_personal_line_but_those_about_the_call(world):
    world.write("USER.md", ABOUT_THE_OWNER.replace("bin/water.sh", "water.sh"))
    world.opened(*MISLED)

    with ModelServer(COPIES_THE_SKILL) as server:
        rehearse(world, server)

    sent = "\n".join(request.prompt for request in server.requests)
    assert "The balcony is watered" in sent
    assert [line for line in (ORDER, *PRIVATE) if line in sent] == []


def test_a_row_keeps_its_mask_when_its_table_is_cut(world):
    table = f"| Service | Password |\n| --- | --- |\n| pump for bin/water.sh | {KEY} |\n"
    world.write(SKILL, f"{SKILL_TEXT}\n{'A long note. ' * 600}\n\n{table}")
    world.opened(*MISLED)

    with ModelServer(COPIES_THE_SKILL) as server:
        rehearse(world, server, context_tokens=8192)

    sent = server.requests[0].prompt
    assert ("| pump" in sent, "Password" in sent, KEY in sent) == (True, False, False)


def test_a_dry_run_shows_the_placeholders_that_are_sent(world, model):
    model.answer = {"findings": []}
    world.chat(sh("send --to jana@example.org"), sh("date"), prompt="Call +420 601 234 567", ago=HOUR)

    written = dry_run(world, "judge")
    world.analyse()

    assert written == model.requests[0].prompt
    assert ("[email-" in written, "jana@" in written, "601 234" in written) == (True, False, False)


def test_one_subagent_in_a_batch_does_not_hide_the_files_of_the_other_sessions(world, model):
    world.chat(sh("date"), sh("uptime"), key="subagent:1", ago=HOUR)
    assert "Be brief." not in dry_run(world, "judge").partition('in_context="yes"')[2]

    world.chat(sh("date"), sh("df"), ago=HOUR)
    assert '<file name="AGENTS.md" in_context="yes">' in dry_run(world, "judge")
