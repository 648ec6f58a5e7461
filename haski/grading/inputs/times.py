"""Dates and times as platforms write them for people. Where day and month could be mixed up, there is no answer."""

import re
from contextlib import suppress
from datetime import datetime

from haski.tasks.file_names import folded

# In English, German, French, Spanish, Italian, Dutch and Portuguese.
_MONTH_NAMES = (
    "january jan januar jänner janvier janv enero ene gennaio januari janeiro",  # not for readers
    "february feb februar février févr febrero febbraio februari fevereiro",  # not for readers
    "march mar märz mars marzo maart mrt março",  # not for readers
    "april apr avril avr abril abr aprile",  # not for readers
    "may mai mayo maggio mei maio",  # not for readers
    "june jun juni juin junio giugno junho",  # not for readers
    "july jul juli juillet juil julio luglio julho",  # not for readers
    "august aug août agosto ago augustus",  # not for readers
    "september sep sept septembre septiembre setiembre settembre setembro",  # not for readers
    "october oct oktober okt octobre octubre ottobre outubro",  # not for readers
    "november nov novembre noviembre novembro",  # not for readers
    "december dec dezember dez décembre déc diciembre dic dicembre dezembro",  # not for readers
)
_MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH, _DAY, _YEAR = rf"\b(?P<month>{'|'.join(_MONTHS)})\b\.?", r"\b(?P<day>[0-9]{1,2})", r"(?P<year>[0-9]{4})"
_CLOCK = (
    r"[^0-9]{1,12}(?P<hour>[0-9]{1,2})[:._h-]?(?P<minute>[0-9]{2})([:-][0-9]{2})?(?![0-9])(\s?(?P<half>[ap])\.? ?m\b)?"
)
_DATES = (
    rf"{_YEAR}[-/.年]\s?(?P<month>[0-9]{{1,2}})[-/.月]\s?(?P<day>[0-9]{{1,2}})",
    rf"{_DAY}\.?\s(de )?{_MONTH},?\s(de )?{_YEAR}",
    rf"{_MONTH}\s{_DAY},?\s{_YEAR}",
    rf"{_DAY}\.(?P<month>[0-9]{{1,2}})\.{_YEAR}",
)


def time_in(text: str) -> datetime | None:
    """The first that the text holds, to the minute."""
    for date in _DATES:
        if found := re.search(date + _CLOCK, folded(text)):
            month, hour = _MONTHS.get(found["month"]) or int(found["month"]), int(found["hour"])
            if found["half"]:
                hour = hour % 12 + 12 * (found["half"] == "p")
            with suppress(ValueError):
                return datetime(int(found["year"]), month, int(found["day"]), hour, int(found["minute"]))
    return None


def on_this_clock(time: datetime) -> datetime:
    """Platforms mostly name no time zone, so all times are compared as this computer's clock would show them."""
    return (time.astimezone() if time.tzinfo else time).replace(tzinfo=None, second=0, microsecond=0)
