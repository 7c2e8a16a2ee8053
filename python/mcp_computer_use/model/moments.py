"""Dates, times and ranges: reading them from ISO text, and knowing them again as a field writes them."""

import calendar
import contextlib
import datetime
import re
from dataclasses import dataclass

_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)?(?:(?(1)[T ])(\d\d?:\d\d(?::\d\d)?))?")
_RANGE = re.compile(r"\s*(?:/|\.\.|\n| to | [-–] )\s*")
_CLOCK = re.compile(r"(?<!\d)(\d\d?):(\d\d)(?::(\d\d))?\s*(?:([ap])\.?m\b\.?)?", re.I)
_PATTERN = re.compile(r"([dt]{2}|m{2}|[yja]{4})([./-])([dt]{2}|m{2})\2([dt]{2}|m{2}|[yja]{4})", re.I)
"""As placeholders write it in English, German, Spanish and the like."""
_MONTHS = {name.lower(): number for number, name in enumerate(calendar.month_abbr)}


@dataclass(frozen=True)
class Moment:
    date: datetime.date | None
    time: datetime.time | None

    def spellings(self, placeholder: str) -> list[str]:
        """The ways to type it that cannot be misread, the likeliest first."""
        days = [_as_in(placeholder, self.date) or self.date.isoformat()] if self.date else [""]
        if not self.time:
            return days
        clocks = [f"{self.time:%H:%M}", f"{self.time:%H:%M:%S}", f"{self.time:%I:%M %p}".lstrip("0")]
        has_seconds = bool(self.time.second) or ":ss" in placeholder.lower()
        return [f"{days[0]} {clock}".strip() for clock in clocks[has_seconds:]]

    def is_written(self, text: str, placeholder: str = "") -> bool:
        """Whether the text can mean it. Only a placeholder tells the order of day and month."""
        if self.time and time_in(text) != self.time:
            return False
        if not self.date:
            return True
        if exact := _as_in(placeholder, self.date):
            return _numbers(_CLOCK.sub("", text)) == _numbers(exact)
        year, month, day = self.date.timetuple()[:3]
        numbers = _numbers(_CLOCK.sub("", text))
        if named := [
            _MONTHS[word[:3]] for word in re.findall(r"[a-z]{3,}", text.lower()) if word[:3] in _MONTHS
        ]:
            return named == [month] and numbers in ([day, year], [year, day], [day, year % 100])
        orders = [[month, day, own] for own in (year, year % 100)] + [
            [day, month, own] for own in (year, year % 100)
        ]
        return numbers in [[year, month, day], *orders]


def moments_in(value: str) -> list[Moment]:
    """One, or the two ends of a range. None at all if it is other text."""
    found = []
    with contextlib.suppress(ValueError):
        for part in _RANGE.split(value.strip()):
            if not (part and (match := _MOMENT.fullmatch(part))):
                return []
            date = datetime.date.fromisoformat(match[1]) if match[1] else None
            time = match[2] and datetime.time.fromisoformat(
                match[2].zfill(len(match[2]) + (match[2][1] == ":"))
            )
            found.append(Moment(date, time or None))
        return found * (len(found) <= 2)
    return []


def shows_a_format(placeholder: str) -> bool:
    return bool(_PATTERN.search(placeholder))


def time_in(text: str) -> datetime.time | None:
    if not (match := _CLOCK.search(text)):
        return None
    hour = int(match[1]) % 12 + 12 * (match[4].lower() == "p") if match[4] else int(match[1])
    with contextlib.suppress(ValueError):
        return datetime.time(hour, int(match[2]), int(match[3] or 0))
    return None


def is_same_time(one: str, other: str) -> bool:
    """Of texts that are nothing but a time, such as `14:30` and `2:30 PM`."""
    return all(_CLOCK.fullmatch(text.strip()) for text in (one, other)) and time_in(one) == time_in(other)


def are_written(moments: list[Moment], texts: list[str], placeholder: str = "") -> bool:
    """A range has a field for each end, or one for both."""
    if len(texts) < len(moments):
        texts = re.split(r"\s*(?:[–—~→]| - | to )\s*", texts[0]) if texts else []
    return len(texts) == len(moments) and all(
        moment.is_written(text, placeholder) for moment, text in zip(moments, texts, strict=True)
    )


def _numbers(text: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d{1,9}", text)]


def _as_in(placeholder: str, date: datetime.date) -> str | None:
    if not (match := _PATTERN.search(placeholder)):
        return None
    parts = {"d": f"{date.day:02}", "t": f"{date.day:02}", "m": f"{date.month:02}"}
    return match[2].join(parts.get(match[at][0].lower(), f"{date.year:04}") for at in (1, 3, 4))
