"""Dates and time zones."""

import calendar
import re
import time
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from .error_types import DateError


def date_of(year: int, month: int, day: int) -> date:
    try:
        return date(year, month, day)
    except ValueError as error:
        raise DateError(str(error)) from None


def parse_date(text: str) -> date:
    if not re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        raise DateError(f"Text '{text}' could not be parsed")
    return date_of(*map(int, text.split("-")))


def plus_months(day: date, months: int) -> date:
    """A day that the new month lacks becomes its last."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date_of(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


class Zone:
    """A time zone by its name, or the machine's own. A name that is not known means GMT."""

    def __init__(self, name: str | None = None) -> None:
        self.name = time.tzname[0] if name is None else name
        self._rules = None if name is None else _zone_rules(name)

    def __str__(self) -> str:
        return self.name

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Zone) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def offset_at(self, milliseconds: int) -> int:
        return (self._at(milliseconds).utcoffset() or timedelta()) // timedelta(milliseconds=1)

    def is_summer_at(self, milliseconds: int) -> bool:
        return self._at(milliseconds).tzname() != self.abbreviation(summer=False)

    def abbreviation(self, *, summer: bool) -> str:
        year = date.today().year
        seasons = [datetime(year, month, 1, tzinfo=UTC).astimezone(self._rules) for month in (1, 7)]
        return str(sorted(seasons, key=lambda moment: moment.utcoffset() or timedelta())[summer].tzname())

    def _at(self, milliseconds: int) -> datetime:
        return datetime.fromtimestamp(milliseconds // 1000, UTC).astimezone(self._rules)


def _zone_rules(name: str) -> tzinfo:
    if offset := re.fullmatch("GMT([-+])([0-9]{1,2}):?([0-9]{2})?", name):
        minutes = int(f"{offset[1]}1") * (60 * int(offset[2]) + int(offset[3] or 0))
        return timezone(timedelta(minutes=minutes), f"GMT{offset[1]}{offset[2]:0>2}:{offset[3] or '00'}")
    try:
        return UTC if name == "UTC" else ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return timezone(timedelta(), "GMT")


LOCAL_ZONE = Zone()
