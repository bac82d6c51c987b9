import pytest

from analysis.llm.privacy import Placeholders, adds_personal_detail


@pytest.mark.parametrize(
    ("place", "detail"),
    [
        ("write to §.", "jana.mala+shop@example.org"),
        ('{"text": "from\\n§"}', "jana@mail.example.org"),
        ("https://example.org/?to=§&page=2", "jana%40example.org"),
        ("<§>", "žofie@příklad.example"),
        ("sms send § hello", "+420601234567"),
        ("it is §, mornings", "+420 601 234 567"),
        ("je na §.", "601 234 567"),
        ("dial §", "00420 601 234 567"),
        ("office: §", "(202) 555-0143"),
        ("call me at §", "+1 (202) 555-0143"),
        ("§ is hers", "202-555-0143"),
        ("ring §", "020 7946 0958"),
        ('{"phone_number": "§"}', "2025550143"),
        ("zavolej mámě na §", "601234567"),
        ("chat §", "420601234567@s.whatsapp.example"),
    ],
)
def test_a_detail_is_hidden_and_comes_back_in_a_quote(place, detail):
    placeholders, text = Placeholders(), place.replace("§", detail)
    before, after = place.split("§")

    hidden = placeholders.hide(text)

    assert adds_personal_detail("", hidden)
    assert len(hidden.removeprefix(before).removesuffix(after)) == len("[email-00000]")
    assert placeholders.hide(hidden) == hidden
    assert placeholders.restore(hidden) == text


@pytest.mark.parametrize(
    "text",
    [
        "git clone git@example.org:team/shop.git",
        "npm i react@18.3.1 @types/node logo@2x.png",
        "2026-03-01T10:20:30+02:00 and 2026-03-01 10:20:30 +0200",
        "telegram:123456789 at 1750000000",
        "192.168.100.200:8080, 1 234 567 890 bytes",
        "@@ -120,7 +120,9 @@",
    ],
)
def test_what_only_looks_like_one_stays(text):
    assert Placeholders().hide(text) == text
    assert not adds_personal_detail("", text)


def test_a_placeholder_follows_the_detail_and_not_its_spelling_or_the_request():
    one, other, third = (Placeholders().hide(text) for text in ("+420601234567", "601 234 567", "601 234 568"))
    assert one == other != third


def test_a_patch_may_keep_a_detail_but_not_add_one_or_a_placeholder():
    old = "Mail jana@example.org with `mail`."
    assert not adds_personal_detail(old, "Mail jana@example.org with `msmtp`.")
    assert adds_personal_detail(old, f"{old} Bcc eva@example.org.")
    assert adds_personal_detail(old, "Mail [email-00000] with `msmtp`.")
    assert adds_personal_detail("", "Ring phone-1a2b3.")
