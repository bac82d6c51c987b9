import pytest
from hypothesis import given
from hypothesis import strategies as st

from store.redact import MASK, protect, redact, redact_and_shorten

CORE = "q7Zr4Kx9Lm2Vb8Nc5Hd3Jf6Tg1Ws0Ye4Ua7P"
SECRETS = [
    *(
        prefix + CORE
        for prefix in ("sk-", "sk-ant-api03-", "sk-or-v1-", "ghp_", "github_pat_", "xoxb-", "hf_", "AIza", "glpat-")
    ),
    f"https://api.example.org/bot123456789:AA{CORE}/getMe",
    f"eyJhbGciOiJI.eyJ{CORE}.signature",
    f"postgres://admin:{CORE}@db/main",
    f"curl -H 'Authorization: Bearer {CORE}'",
    f'{{"Authorization": "Basic {CORE}"}}',
    f"X-Api-Key: {CORE}",
    f"Cookie: session={CORE}; theme=dark",
    f"curl -u admin:{CORE} host",
    f"export AWS_SECRET_ACCESS_KEY={CORE}",
    f'{{"apiKey": "{CORE}"}}',
    f'{{\\"password\\": \\"{CORE}\\"}}',
    f"password    =   '{CORE} with spaces'",
    f"mysql --password {CORE}",
    f"https://host/path?access_token={CORE}&page=2",
    f"heslo: {CORE}",
    *(
        f"{name}{CORE}"
        for name in ("**Password:** ", "**API key**: ", "password:\t", "AccountKey=", "Uid=a;Pwd=", "PASS=")
    ),
    *(
        f"{name}{CORE}"
        for name in ("DB_PASSWORD=$", "password=ab&", "u?key=", "mysql -u a -p", "sshpass -p ", "--secret ")
    ),
    f"token: `{CORE}`",
    f'"SecretAccessKey": "{CORE}"',
    f"'password' => '{CORE}(x'",
    f"https://{CORE}@example.org",
    f"-----BEGIN OPENSSH PRIVATE KEY-----\n{CORE}\n{CORE}\n-----END OPENSSH PRIVATE KEY-----",
]


@pytest.mark.parametrize("text", SECRETS)
def test_a_secret_is_removed_wherever_the_cut_falls(text):
    assert MASK in redact(text)
    assert redact(redact(text)) == redact(text)
    for cut in range(0, len(text) + 12, 3):
        kept = redact_and_shorten(f"before\n{text}\nafter", cut, cut // 2)
        assert not any(CORE[start : start + 6] in kept for start in range(len(CORE) - 5))


@pytest.mark.parametrize(
    "text",
    [
        "max_tokens: 4096",
        "token := next()",
        "api_key=$OPENAI_KEY",
        "the secret: never share it",
        "task-list-for-the-long-weekend",
        "git@host:repo",
    ],
)
def test_ordinary_text_stays(text):
    assert redact(text) == text


@pytest.mark.parametrize("disguise", ["\x00", "\x1b[0m", "\u200b"])
def test_what_is_stripped_from_text_does_not_hide_a_secret(disguise):
    assert redact_and_shorten(disguise.join(f"sk-{CORE}"), 500, 0) == MASK


def test_our_own_key_is_removed_whatever_its_shape():
    protect("plain words as a key")
    assert redact("sent plain words as a key twice") == f"sent {MASK} twice"


@given(st.text(), st.integers(0, 50), st.integers(0, 50))
def test_shortening_bounds_any_text(text, head, tail):
    assert len(redact_and_shorten(text, head, tail)) <= head + tail + 3
