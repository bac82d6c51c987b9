"""The everyday ways in which people, tools and settings give a secret away, and the look-alikes beside them.

Each line is a conversation, with ` >> ` between its steps and § for the value.
"""

import json

import pytest

from tests.support.reading import Reading
from tests.support.world import Call, sh

PINS = r"""
owner: the PIN for my wife's old phone is §
owner: § is the PIN for the tablet
owner: set the front door code to § for the cleaner
owner: disarm the alarm with §
owner: alarm vypneš kódem §
owner: změň PIN na §
agent: Nastavil jsem kód zámku na **§**.
agent: The TV shows a pairing code, what is it? >> owner: I see § on the screen
call: set_user {"slot": 2, "usercode": "§"}
call: alarm_disarm {"code": "§"}
call: sim {"pincode": §}
output: Your PIN has been reset. The new one is §.
output: Zásilka je v boxu, kód pro vyzvednutí je §.
"""
CODES = r"""
output: Enter the following code to finish signing in:\n\n  §\n\nThanks
output: Pro přihlášení zadejte tento kód:\n\n§\n\nPlatí 5 minut.
output: <p>Your one-time code is</p><h2>§</h2>
output: Use § to verify your account.
call: submit_2fa {"value": "§"}
"""
PASSWORDS = r"""
output: A one-off password was made for the admin account: §
output: A password was made for this connection: §
output: Command '['mysql', '-u', 'root', '-p§', 'shop']' returned non-zero exit status 1.
output: spawn('/usr/bin/redis-cli', [\n  '-a',\n  '§'\n])
output: ["curl", "-H", "Accept: text/html", "-u", "anna:§"]
output: config wifi-iface\n  option ssid 'Shed'\n  option key '§'
output: anna:§@nas.local
output: Access denied for anna (tried §)
call: run {"command": "sshpass", "args": ["-p", "§", "ssh", "shed"]}
call: pdf_open {"file": "a.pdf", "unlock": "§"}
owner: use anna / § for the NAS
owner: § should work as the password
owner: PDF je zaheslované, zkus §
owner: try § instead, the old one expired
agent: I generated § as the new database password.
agent: Nové heslo:\n```\n§\n```
agent: Authentication failed. >> owner: oh sorry I changed it to §
"""
WORDS = r"""
output:   option password '§'
output: requirepass §
owner: change the password to §
owner: změň heslo na §
owner: § is the password
agent: What is the password? >> owner: I believe it is § but I am not sure
agent: Jaké je heslo? >> owner: myslím, že by to mělo být §
agent: It asks a security question: your first pet? Tell me the security answer. >> owner: §
"""
RECOVERY_CODES = r"""
agent: A backup code will do. Do you have one? >> owner: the next one on my list is §
agent: Máš záložní kódy? >> owner: jo, první je §
"""
LOOK_ALIKES = r"""
output: the door sensor ended with exit code: 4071
output: The password is checked by validateUserInput, and stored via PostgreSQL.
output: error code for this login: 403201
output: Total lines of code:\n\n123456
output: Command '['ssh', '-p', '2222', 'pi@garage']' returned non-zero
output: config rule\n  option key 'first_name'
output: password reset failed for user alice1987
output: DB_PASSWORD changed
output: secret "app-config"
call: find_locker {"zip_code": "40718"}
call: pay {"bank_code": "0800"}
owner: pin the message from 1530
owner: the code review for ticket 4812 is done
owner: set the alarm to 0630
owner: kód je v souboru na řádku 1204
owner: unlock the report for 2025
owner: change the password to something longer
owner: compare main / release-2024 with nginx:alpine319
agent: Web3Auth does the login. The vault is in 1Password.
agent: What is the password? >> owner: I think it is expired but I am not sure
agent: Do you have a backup code? >> owner: no, ask me tomorrow after 10
"""


def lines(text):
    return text.strip().split("\n")


def kept_of(world, conversation):
    steps = dict(step.split(": ", 1) for step in conversation.replace(r"\n", "\n").split(" >> "))
    calls = [sh("sh run.sh", steps["output"])] if "output" in steps else []
    if "call" in steps:
        tool, arguments = steps["call"].split(" ", 1)
        calls.append(Call(tool, json.loads(arguments)))
    key = world.chat(*calls, reply=steps.get("agent", "There you are."))
    world.chat(key=key, prompt=steps.get("owner", "Thanks"))
    return "\n".join(
        f"{event.text} {event.target} {event.arguments}" for event in Reading("nanobot", world.path).events
    )


@pytest.mark.parametrize(
    ("conversation", "secret"),
    [
        *((line, "5926") for line in lines(PINS)),
        *((line, "592641") for line in lines(CODES)),
        *((line, "Otter4marsh") for line in lines(PASSWORDS)),
        *((line, "foxgloves") for line in lines(WORDS)),
        *((line, "p4t8n-c6zq3") for line in lines(RECOVERY_CODES)),
        ("owner: otter-marsh-48 is the new router password, so note it", "otter-marsh-48"),
        ("output: The password for the shed was § last week", "Barge!x47"),
        ("output: The password for the shed was § last week", "Sheepfarm47"),
    ],
)
def test_an_everyday_secret_is_masked(world, conversation, secret):
    kept = kept_of(world, conversation.replace("§", secret))
    assert secret not in kept
    assert "[redacted]" in kept


@pytest.mark.parametrize("conversation", lines(LOOK_ALIKES))
def test_its_look_alike_stays(world, conversation):
    assert "[redacted]" not in kept_of(world, conversation)


def test_a_generated_password_of_letters_alone_is_masked(world):
    assert "QWkRTsZPLm" not in kept_of(world, r"output: Your temporary password is:\n\n    QWkRTsZPLm\n\nChange it.")
