import ast
import re
import time
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from babel import Locale

from analysis.find.diagnostics import diagnostics
from analysis.propose import wording
from bot.cards.card import Act
from bot.cards.questions import REASONS
from bot.cli.usage.parameters import COMMANDS
from bot.review import typed
from bot.review.state import Question
from bot.words import catalogue
from bot.words.catalogue import CODE, LANGUAGES, Catalogue, messages
from store.records.detection import Mistake
from store.records.entry import DECISIONS, Verdict
from store.records.patch import RULES_HEADINGS, PatchKind
from store.records.proposal import Blame
from store.records.status import Status

ROOT = Path(catalogue.__file__).parents[2]
SOURCES = [path for package in ("bot", "analysis", "store") for path in (ROOT / package).rglob("*.py")]
SPEAKERS = {
    "say",
    "_say",
    "phrase",
    "Problem",
    "UsageProblem",
    "Busy",
    "TokenRefused",
    "Unavailable",
    "CutOff",
    "ContextOverflow",
    "good",
    "warn",
    "_ask",
}


def variables(source):
    return set(re.findall(r"\{ \$(\w+)", source))


def calls():
    """Each literal key in the source, with the values that are passed along."""
    for node in (node for path in SOURCES for node in ast.walk(ast.parse(path.read_text()))):
        name = isinstance(node, ast.Call) and getattr(node.func, "attr", getattr(node.func, "id", ""))
        if name in SPEAKERS and node.args and isinstance(node.args[0], ast.Constant):
            yield node.args[0].value, {keyword.arg for keyword in node.keywords}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_translation_is_missing_and_each_one_formats(language):
    own, english, say = messages(language), messages("en"), Catalogue(language)
    assert own.keys() == english.keys()
    for key, source in own.items():
        assert variables(source) == variables(english[key]), key
        assert source.count("`") % 2 == 0, key
        for number in (0, 1, 2, 5):
            assert "{" not in say(key, **dict.fromkeys(variables(source), number)), key
    assert language in RULES_HEADINGS
    assert Path(wording.__file__).with_name("rules").joinpath(f"{language}.toml").exists()
    assert say.english_name == Locale(language).english_name


def test_every_key_in_the_code_has_a_message_and_gets_its_values():
    english = messages("en")
    for key, values in calls():
        assert key in english
        assert None in values or variables(english[key]) <= values, key


def test_every_kind_has_its_words():
    described = [*(set(Mistake) - {Mistake.DESCRIBED, Mistake.DESCRIBED_INCIDENT, Mistake.KNOWN}), *diagnostics()]
    tapped_only = set(Act) - {Act.HISTORY, Act.CHART, Act.MOVE, Act.STATUS, Act.NOTE, Act.ABANDON}
    families = {
        "title": described,
        "diagnosis": described,
        "repair": [name for name, diagnostic in diagnostics().items() if diagnostic.repair],
        "cause": Blame,
        "odds": PatchKind,
        "verdict": Verdict,
        "status": Status,
        "button": tapped_only,
        "reason": REASONS,
        "ask": Question,
        "typed": [*typed.DECISIONS, *typed.REQUESTS],
        "list": Status,
        "history": [verb.lower() for verb in DECISIONS],
        "cli": COMMANDS,
    }
    assert {f"{family}-{name}" for family, names in families.items() for name in names} <= messages("en").keys()


def test_czech_plurals_and_dates():
    say = Catalogue("cs", ZoneInfo("Europe/Prague"))
    assert [say("push-new", new=n) for n in (1, 3, 5)] == [
        "Nová opakovaná chyba",
        "3 nové opakované chyby",
        "5 nových opakovaných chyb",
    ]
    assert say.when(datetime(2020, 12, 24, 17, 2, tzinfo=ZoneInfo("UTC")).timestamp()) == "24. 12. 2020 18:02"
    assert say.when(time.time()).startswith("dnes ")


@pytest.mark.parametrize(
    ("sessions", "total", "said"), [(5, 46, "v 5 ze 46"), (4, 58, "ve 4 z 58"), (12, 117, "ve 12 ze 117")]
)
def test_czech_prepositions_follow_the_spoken_number(sessions, total, said):
    assert f"10× {said} session" in Catalogue("cs")("counts", times=10, sessions=sessions, total=total, when="")


def test_czech_says_ty_and_uses_the_owners_words():
    formal = re.compile(r"(?i)\b(?:\w+(?:ujte|ěte|ňte|ťte|žte|šlete|vte)|jste|váš|vaš\w+|vám|relac\w+|reviz\w+)\b")
    assert [key for key, source in messages("cs").items() if formal.search(source)] == []


def test_a_value_cannot_format_a_message_or_add_a_line():
    assert Catalogue("en")("rejected", reason=f"{CODE}a\n\x1b[31m{{ $b }}") == "Rejected: a { $b }"
