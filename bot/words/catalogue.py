"""Everything that the owner reads comes from here: a folder of Fluent files per language in `locales/`."""

import re
from datetime import UTC, datetime, tzinfo
from functools import cache
from pathlib import Path

from babel import Locale
from babel.dates import format_datetime
from fluent.runtime import FluentBundle, FluentResource

from bot.words import czech
from store.sqlite.outbox import Trouble
from store.text.clean import one_line
from store.text.phrase import Phrase
from store.text.redact import redact

FOLDER = Path(__file__).parents[1] / "locales"
LANGUAGES = tuple(sorted(path.name for path in FOLDER.iterdir() if path.is_dir()))

# A catalogue's backticks become this sign, which no value can hold. So only we can format a message.
CODE = "\x02"
_LONGEST_VALUE = 600
_MESSAGE = re.compile(r"^([a-z][\w-]*) =.*(?:\n[ }].*)*", re.MULTILINE)


class Catalogue:
    def __init__(self, language: str, zone: tzinfo = UTC) -> None:
        self.language = language
        self.zone = zone
        self._bundle = _bundle_of(language)

    def __call__(self, key: str, /, **values: str | float) -> str:
        if not self._bundle.has_message(key):  # parsing them all would double a command's start-up
            self._bundle.add_resource(FluentResource(messages(self.language)[key].replace("`", CODE)))
        safe = {name: one_line(redact(v), _LONGEST_VALUE) if isinstance(v, str) else v for name, v in values.items()}
        pattern = self._bundle.get_message(key).value
        assert pattern is not None
        text, errors = self._bundle.format_pattern(pattern, safe)
        if errors:
            raise LookupError(f"{self.language}: {key}: {errors[0]}")
        return str(text)

    @property
    def english_name(self) -> str:
        return str(Locale(self.language).english_name)

    def phrase(self, phrase: Phrase) -> str:
        return self(phrase.key, **phrase.values)

    def trouble(self, trouble: Trouble) -> str:
        return (f"{one_line(trouble.workspace)}: " if trouble.workspace else "") + self.phrase(trouble.what)

    def day(self, at: float) -> str:
        moment = datetime.fromtimestamp(at, self.zone)
        pattern = self("format-day" if moment.year == datetime.now(self.zone).year else "format-day-and-year")
        return format_datetime(moment, pattern, locale=self.language)

    def near_day(self, at: float) -> str:
        """The day, by its name if it is next to today."""
        days = (datetime.fromtimestamp(at, self.zone).date() - datetime.now(self.zone).date()).days
        near = {0: "day-today", -1: "day-yesterday", 1: "day-tomorrow"}
        return self(near[days]) if days in near else self.day(at)

    def when(self, at: float) -> str:
        return f"{self.near_day(at)} {datetime.fromtimestamp(at, self.zone):%H:%M}"


@cache
def _bundle_of(language: str) -> FluentBundle:
    """The language's parsed messages, shared by all its catalogues. Each is added when it is first used."""
    return FluentBundle([language], czech.FUNCTIONS, use_isolating=False)


@cache
def messages(language: str) -> dict[str, str]:
    """Each message's source, by its key."""
    source = "\n".join(path.read_text(encoding="utf-8") for path in sorted((FOLDER / language).glob("*.ftl")))
    return {match[1]: match[0] for match in _MESSAGE.finditer(source)}


def plain(text: str) -> str:
    return text.replace(CODE, "`")


def code(text: str) -> str:
    return f"{CODE}{one_line(text, _LONGEST_VALUE)}{CODE}"
