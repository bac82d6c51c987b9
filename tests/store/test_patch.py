import codecs

import pytest

from store import limits
from store.files import patching
from store.files.patching import Document
from store.records.patch import Patch
from store.text.clean import visible
from store.text.problem import Problem

FORMS = {
    "LF": lambda text: text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "no final newline": lambda text: text.removesuffix("\n").encode(),
    "Windows-1250": lambda text: text.encode("cp1250"),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 1).encode(),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize(
    ("old", "new", "expected"), [("two", "2\n2b", "žluť\none\n2\n2b\n"), ("", "3\n", "žluť\none\ntwo\n3\n")]
)
def test_a_file_keeps_its_form(form, old, new, expected):
    change = patching.check(Patch("f", old, new), Document.of(form("žluť\none\ntwo\n")))
    assert change.after == form(expected)


@pytest.mark.parametrize(
    ("old", "new", "cap", "why"),
    [
        ("absent", "x", None, "patch-text-absent"),
        ("same", "x", None, "patch-text-repeated"),
        ("once", "once", None, "patch-changes-nothing"),
        ("", "a rule past the cap", 20, "patch-past-cap"),
        ("once", "once, but pushing the end out", 30, "patch-past-cap"),
        ("", "x" * (limits.PATCH_CHARACTERS + 1), None, "patch-too-long"),
        ("", "evil\u202etext", None, "patch-invisible"),
        ("", "zero\u200bwidth", None, "patch-invisible"),
        ("", "use password=hunter2", None, "patch-holds-secret"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_patch_that_does_not_fit_says_why(old, new, cap, why):
    with pytest.raises(Problem) as refusal:
        patching.check(Patch("f", old, new), Document.of(b"once\nsame\nsame\n"), cap)
    assert refusal.value.phrase.key == why


@pytest.mark.parametrize(
    "name", ["../outside.md", "/etc/hostname", ".git/config", "link.md", "folder/outside.md", "a\nb"]
)
def test_nothing_outside_the_workspace_is_a_target(tmp_path, name):
    (root := tmp_path / "workspace").mkdir()
    (root / "link.md").symlink_to(tmp_path / "outside.md")
    (root / "folder").symlink_to(tmp_path)
    with pytest.raises(Problem, match="patch-outside-workspace"):
        patching.load(root, name)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_in_a_wide_encoding_that_is_not_known_is_refused(encoding):
    with pytest.raises(Problem, match="patch-encoding"):
        patching.check(Patch("f", "", "A rule.\n"), Document.of("Be brief.\n".encode(encoding)))


def test_a_word_that_is_a_secret_only_where_it_lands_is_refused():
    document = Document.of(b"Run old.sh with password=$FROM_VAULT\nRun other.sh with password=hunter2\n")
    with pytest.raises(Problem, match="patch-holds-secret"):
        patching.check(Patch("f", "$FROM_VAULT", "hunter3"), document)
    assert "new.sh" in patching.check(Patch("f", "other.sh", "new.sh"), document).text


def test_a_rewrapped_rule_is_still_there_and_a_deleted_one_is_not():
    rule = Patch("f", "", "\n## Lessons learned\n\n- Read a file before you edit it.\n")
    assert rule.is_in("# Rules\n* Read a file\n  before you edit it.\n")
    assert not rule.is_in("## Lessons learned\n")


def test_a_shortened_line_is_gone_when_the_long_one_is_back():
    shortening = Patch("f", "Run it from here.", "Run it")
    assert (shortening.is_in("Run it\n"), shortening.is_in("Run it from here.\n")) == (True, False)


def test_redaction_hides_no_added_line_and_the_seal_sees_through_it():
    document = Document.of(b"Never print -----BEGIN RSA PRIVATE KEY-----\n")
    one, other = (patching.check(Patch("f", "", rule), document) for rule in ("Be kind.", "Be rude."))
    assert one.diff.endswith("\n+Be kind.")
    assert one.diff_hash != other.diff_hash


@pytest.mark.parametrize(
    "sign",
    [
        "👨\u200d👩\u200d👧",
        "❤\ufe0f\u200d🔥",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
        "می\u200cرود",
    ],
    ids=["family", "heart on fire", "flag", "Persian"],
)
def test_a_joiner_that_is_part_of_a_visible_sign_is_kept(sign):
    rule = f"Sign with {sign}.\n"
    assert patching.check(Patch("f", "", rule), Document.of(b"")).text == visible(rule) == rule


@pytest.mark.parametrize("text", ["ru\u200dle", "🔥\u200d\u200d🔥", "🔥\u200d", "🏴\U000e0072\U000e006d\U000e007f"])
def test_a_joiner_or_a_tag_that_draws_nothing_is_refused(text):
    with pytest.raises(Problem, match="patch-invisible"):
        patching.check(Patch("f", "", text), Document.of(b""))
