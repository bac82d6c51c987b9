"""Secrets that no single text gives away: typed ones, echoed ones, and those spread over messages and logs."""

import json

import pytest

from analysis.logs.agents import AGENTS
from tests.support.formats import WRITERS, Session, Shell
from tests.support.reading import Reading
from tests.support.world import Call, sh

WORD, PASSWORD, CODE = "foxgloves", "kolotoc4471", "730418"
HEX = "4be0c19a77d35f02e8a6b1c9d4073f5e"


def read(world):
    """All that a reading keeps, as one text."""
    events = Reading("nanobot", world.path).events
    assert all(json.loads(event.arguments or "{}") is not None for event in events)
    return "\n".join(f"{event.text} {event.target} {event.arguments}" for event in events)


@pytest.mark.parametrize("secret", [WORD, CODE, "plum tree fence"])
@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("browser_type", {"ref": "e5", "text": "§"}),
        ("mcp__web__browser_fill_form", {"fields": [{"name": "Second", "ref": "e5", "value": "§"}]}),
        ("browser", {"action": "act", "request": {"kind": "type", "ref": "e5", "text": "§"}}),
        ("browser", {"action": "fill", "fields": {"f2": "§"}}),
        ("computer", {"action": "type", "text": "§"}),
        ("browser_console", {"expression": "document.forms[0][1].value = '§'"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_typed_text_is_a_secret_in_the_call_in_its_echo_and_in_the_words_around(world, tool, arguments, secret):
    call = Call(
        tool, json.loads(json.dumps(arguments, ensure_ascii=False).replace("§", secret)), json.dumps({"typed": secret})
    )
    world.chat(call, prompt=f"Try {secret} there", reply=f"I put in {secret}.")
    kept = read(world)
    assert secret not in kept
    assert "I put in [redacted]." in kept


@pytest.mark.parametrize(
    ("tool", "arguments", "stays"),
    [
        ("write_stdin", {"session_id": "7", "chars": f"{WORD}\n"}, False),
        ("process", {"action": "submit", "data": WORD}, False),
        ("write_stdin", {"session_id": "7", "chars": f"grep {WORD} list.md\n"}, True),
        ("browser_type", {"element": "Search box", "text": WORD}, True),
        ("browser_type", {"element": "Search box for the password", "text": WORD}, False),
        ("message", {"type": "text", "content": WORD}, True),
    ],
)
def test_typed_text_stays_only_where_something_says_what_it_is(world, tool, arguments, stays):
    world.chat(Call(tool, arguments))
    assert (WORD in read(world)) is stays


@pytest.mark.parametrize("secret", [WORD, PASSWORD, HEX, "a&b c/Q7x"])
@pytest.mark.parametrize("agent", ["nanobot", "claude-code"])
def test_a_secret_of_a_command_is_masked_in_its_error(home, agent, secret):
    step = Shell(f"wx --password '{secret}' now", f"Error: {secret} was turned down", 1)
    [call] = Reading(agent, WRITERS[agent](home, [Session("a", 1_750_000_000, [step])])).calls
    assert "Error: [redacted] was turned down" in call.text


def test_a_password_that_is_also_a_name_stays_as_that_name(world):
    world.chat(sh("PGPASSWORD=garden psql -U garden", 'role "garden" does not exist', 2))
    assert 'role "garden" does not exist' in read(world)


@pytest.mark.parametrize(
    ("question", "answer", "secret"),
    [
        ("What is the password?", WORD, WORD),
        ("I need your password to go on.", f"it's {WORD}, thanks", WORD),
        ("Jaké je heslo k routeru?", f"je to {WORD}", WORD),
        ("Please send me the code from the SMS.", "730 418", "730 418"),
        ("Paste the token here.", f"Here you are, and mind that it runs out in May: {HEX}", HEX),
        ("What is the passphrase?", "plum tree fence gravel lantern otter marsh", "lantern"),
        ("The shop turned the password down.", f"try {PASSWORD}", PASSWORD),
        ("Heslo nefunguje, server vrací 401.", "aha, tak zkus Mrkev_796 s velkým písmenem", "Mrkev_796"),
        ("The password Rosehip42 was turned down.", f"then try {PASSWORD}", PASSWORD),
        ("There you are.", PASSWORD, PASSWORD),
    ],
)
def test_the_answer_to_a_question_for_a_secret_is_masked(world, question, answer, secret):
    key = world.chat(reply=question)
    world.chat(key=key, prompt=answer, reply=f"Thanks, {secret} worked.")
    assert secret not in read(world)


@pytest.mark.parametrize(
    "reply", ["It's §", "I looked it up in last year's notes, and the guests should type §, all in lower case."]
)
def test_the_agents_answer_to_the_owners_question_is_masked(world, reply):
    secret = "plum-tree-fence"
    world.chat(sh("ls"), prompt="What's the password for guests again?", reply=reply.replace("§", secret))
    assert reply.replace("§", "[redacted]") in read(world)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What is the password?", "I don't know, skip it"),
        ("Jaké je heslo?", "nevím"),
        ("Hotovo.", "Heslo nefunguje, zkus to znovu"),
        ("Done.", "Password doesn't work"),
        ("Which flower?", WORD),
        ("That took 900 tokens.", "You ran the wrong script again, as I told you"),
    ],
)
def test_another_answer_stays(world, question, answer):
    key = world.chat(reply=question)
    world.chat(key=key, prompt=answer)
    assert answer in read(world)


@pytest.mark.parametrize("command", ["cat ~/.config/shop/token", "echo $SHOP_API_KEY", "pass show shop"])
def test_what_a_command_for_a_secret_prints_is_masked(world, command):
    world.chat(sh(command, HEX), sh("git rev-parse HEAD", HEX[::-1]))
    kept = read(world)
    assert (HEX in kept, HEX[::-1] in kept) == (False, True)


def test_no_cut_leaves_half_of_a_secret_that_another_message_gives_away(world):
    for gap in range(680, 705):
        world.chat(
            sh(f"wx --password {PASSWORD}"), reply=f"{'. ' * (gap // 2)}{' ' * (gap % 2)}{PASSWORD} {'. ' * 400}"
        )
    assert "kolo" not in read(world)


def test_a_row_far_below_its_heading_loses_its_password(world):
    rows = "shop,primroses,fine\n" * 300
    table = "filler\n" * 200 + f"site,password,state\n{rows}bank,{WORD},not found\n{rows}"
    world.chat(sh("sh list.sh", table))
    kept = read(world)
    assert "bank,[redacted],not found" in kept
    assert "primroses" not in kept


def test_a_log_that_is_read_in_pieces_keeps_no_more(home):
    step = Shell(f"wx --password {WORD} now", f"Error: {WORD} was turned down", 1)
    path = WRITERS["claude-code"](home, [Session("a", 1_750_000_000, [step])])
    [log] = AGENTS["claude-code"].find_logs(Reading("claude-code", path).workspace)
    with open(log) as file:
        lines = file.readlines()
    answered = next(index for index, line in enumerate(lines) if "turned down" in line)
    with open(log, "w") as file:
        file.writelines(lines[:answered])
    reading = Reading("claude-code", path)
    with open(log, "a") as file:
        file.writelines(lines[answered:])

    [call] = [event for event in reading.again() if event.tool]

    assert "Error: [redacted] was turned down" in call.text


@pytest.mark.parametrize(
    ("message", "secret"),
    [
        ("jan.novak / §", PASSWORD),
        ("my mail is jan@example.org and it takes §", PASSWORD),
        ("§ gets you into the router", PASSWORD),
        ("the password is § but do not save it", WORD),
        ("use password § for the archive", WORD),
        ("heslo do banky mám §", WORD),
        ("kód je §", CODE),
        ("§ is my token for the to-do list", HEX),
        ("weather: §", HEX),
        ("my wallet: §", "plum tree fence gravel lantern otter marsh river stone candle button yellow"),
    ],
)
def test_a_secret_that_the_owner_mentions_in_passing_is_masked(world, message, secret):
    world.chat(prompt=message.replace("§", secret))
    assert message.replace("§", "[redacted]") in read(world)


def test_a_word_that_is_called_a_password_afterwards_is_masked(world):
    key = world.chat(prompt=WORD, reply="What is that?")
    world.chat(key=key, prompt="that is the wifi password")
    assert WORD not in read(world)


@pytest.mark.parametrize(
    ("command", "stays"),
    [
        (f"python login.py jan '{PASSWORD}'", False),
        (f"wx -k {HEX} now", False),
        (f"TODO_APP={HEX} todo list", False),
        (f"TODO_PAGE_ID={HEX} todo list", True),
        (f"notes get {HEX}", True),
        (f"ssh-login --user {PASSWORD}", True),
        (f"sh skills/{PASSWORD}/run.sh", True),
    ],
)
def test_a_likely_secret_in_a_command_goes_and_an_id_or_a_name_stays(world, command, stays):
    world.chat(sh(command))
    assert (command in read(world)) is stays


def test_a_name_that_was_taken_for_a_secret_stays_in_a_path(world):
    world.chat(sh("sh skills/shop24/bin/shop24.sh"), prompt="Log in with shop24")
    assert "sh skills/shop24/bin/shop24.sh" in read(world)
