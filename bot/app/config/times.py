"""The time zone, and the times of the schedule."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from bot.app.config.schema import UsageProblem, require_choice

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_ZONE_ERRORS = (LookupError, ValueError, OSError)


@dataclass(frozen=True)
class WeeklyTime:
    weekday: int  # Monday is 0, as in `date.weekday`
    at: time


def zone_of(name: str, path: Path) -> tzinfo:
    """The zone of this name, or this machine's if the name is empty. UTC stands in for one that cannot be loaded."""
    if not name:
        return _local_zone()
    try:
        return ZoneInfo(name)
    except _ZONE_ERRORS:
        require_choice(name, available_timezones(), "timezone", path)
        return UTC


def _local_zone() -> tzinfo:
    import tzlocal

    try:
        return tzlocal.get_localzone()
    except _ZONE_ERRORS:
        return UTC


def nightly_time(text: str, path: Path) -> time:
    try:
        return _time_of_day(text)
    except ValueError:
        raise UsageProblem("config-time", file=str(path), value=text) from None


def weekly_time(text: str, path: Path) -> WeeklyTime | None:
    """Read a day and a time, such as `sun 18:00`. An empty text means never."""
    if not text:
        return None
    try:
        day, clock = text.lower().split()
        [weekday] = [number for number, name in enumerate(WEEKDAYS) if day in (name, name[:3])]
        return WeeklyTime(weekday, _time_of_day(clock))
    except ValueError:
        raise UsageProblem("config-weekly-time", file=str(path), value=text) from None


def _time_of_day(text: str) -> time:
    return datetime.strptime(text.strip(), "%H:%M").time()  # noqa: DTZ007 (the zone is a key of its own)
