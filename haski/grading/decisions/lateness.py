"""`--due TIME --late 10%/day`"""

import re
from contextlib import suppress
from datetime import datetime, timedelta
from fractions import Fraction
from typing import NamedTuple

from haski.grading.inputs.cells import number_in
from haski.grading.inputs.times import on_this_clock, time_in
from haski.messages import HaskiError, Plural, Text, error, sentences
from haski.tasks.verdict import in_hundredths

_PERIODS = {"week": timedelta(weeks=1), "day": timedelta(days=1), "hour": timedelta(hours=1)}
# A bare number is refused: `10` may be meant as per cent, and would take off all that a task is worth.
_RATE = re.compile(
    r"(?P<amount>[0-9.,]++)(?!$) ?((?P<percent>%)|points?)? ?((/|per) ?(?P<period>week|day|hour))?", re.I
)


class Timing(NamedTuple):
    """What the download and the sheet tell of when one student handed in."""

    time: datetime | None = None
    late_by: timedelta | None = None
    is_late: bool | None = None
    own_due: datetime | None = None  # after an extension


class Lateness(NamedTuple):
    text: Text
    deduction: Fraction | None = Fraction()  # None if it is not known how much

    def applied_to(self, total: float | None) -> float | None:
        if total is None or self.deduction is None:
            return None
        return in_hundredths(max(Fraction(), Fraction(str(total)) - self.deduction))


class Rate(NamedTuple):
    amount: Fraction
    is_percent: bool  # of the points that are possible
    period: timedelta | None  # each begun one costs the amount; None for once


class Deadline(NamedTuple):
    due: datetime | None = None
    rate: Rate | None = None

    def can_tell(self, timing: Timing) -> bool:
        return bool((self.due and timing.time) or timing.late_by or timing.is_late is not None)

    def lateness(self, timing: Timing, points: float) -> Lateness | None:
        late_by = timing.late_by
        if self.due and timing.time:
            late_by = timing.time - max(self.due, timing.own_due or self.due)
            if late_by <= timedelta():
                return None
        elif not (late_by or timing.is_late):
            return None
        said = _how_late(late_by)
        if not self.rate:
            return Lateness(said)
        amount, is_percent, period = self.rate
        if period and not late_by:
            return Lateness(Text("Handed in late, but the download does not tell how late."), None)
        times = -(-late_by // period) if period and late_by else 1
        deduction = min(times * amount * (Fraction(str(points)) / 100 if is_percent else 1), Fraction(str(points)))
        return Lateness(
            sentences(said, Text("Points taken off for that: {points}.", points=in_hundredths(deduction))), deduction
        )


def _how_late(late_by: timedelta | None) -> Text:
    if not late_by:
        return Text("Handed in late.")
    minutes = -(-late_by // timedelta(minutes=1))
    if minutes < 120:
        return Plural("Handed in {count} minute late.", "Handed in {count} minutes late.", count=minutes)
    if minutes <= 48 * 60:
        return Plural(
            "Handed in up to {count} hour late.", "Handed in up to {count} hours late.", count=-(-minutes // 60)
        )
    return Plural(
        "Handed in up to {count:,} day late.", "Handed in up to {count:,} days late.", count=-(-minutes // 1440)
    )


def read_deadline(due: str | None, rate: str | None) -> Deadline:
    return Deadline(None if due is None else _read_due(due.strip()), None if rate is None else _read_rate(rate.strip()))


def _read_due(text: str) -> datetime:
    """A day alone means its end."""
    if re.search(r"[0-9]:[0-9]{2}(Z| ?[+-][0-9:]{2,5})$", text):
        with suppress(ValueError, OverflowError, OSError):
            return on_this_clock(datetime.fromisoformat(text))
    elif time := time_in(text) or (len(re.findall("[0-9]+", text)) <= 3 and time_in(f"{text} 23:59")):
        return time
    problem = Text("I can't read `{text}` as a time.", text=text)
    raise HaskiError(
        error("bad-option", None, problem, Text('Write it like `--due "2026-03-01 18:00"`, with the year first.'))
    )


def _read_rate(text: str) -> Rate:
    found = _RATE.fullmatch(text)
    if found and (amount := number_in(found["amount"])) is not None and (amount <= 100 or not found["percent"]):
        return Rate(amount, bool(found["percent"]), _PERIODS.get((found["period"] or "").lower()))
    advice = Text("Write it like `10%/day`, `5%/hour`, `20%` for once, or `1 point/day`.")
    raise HaskiError(error("bad-option", None, Text("I can't read `{text}` as a deduction.", text=text), advice))
