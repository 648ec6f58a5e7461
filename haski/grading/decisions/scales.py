"""`--scale "A=90,B=80,C=65,F=0"`"""

import re
from fractions import Fraction
from typing import NamedTuple

from haski.grading.inputs.cells import number_in
from haski.messages import HaskiError, Text, error, printable

_LIKELY_POINTS = 30  # a best label that begins no higher was meant in points, or as a fraction
_LIKE_THIS = Text('Give each label the per cent at which it begins, as in `--scale "A=90,B=80,C=65,F=0"`.')


class Scale(NamedTuple):
    steps: dict[str, Fraction]  # each label with the per cent at which it begins, from the highest down

    def label(self, total: float, points: float) -> str:
        percent = 100 * Fraction(str(total)) / Fraction(str(points)) if points else 100
        return next(label for label, least in self.steps.items() if percent >= least)


def read_scale(text: str) -> Scale:
    """With `;` between the steps, they may hold decimal commas."""
    steps: dict[str, Fraction] = {}
    for step in filter(str.strip, re.split(";" if ";" in text else ",", printable(text))):
        label, _, percent = (part.strip() for part in step.rpartition("="))
        least = number_in(percent.removesuffix("%").strip())
        if not label or "=" in label or least is None or least > 100:
            raise _wrong(Text("I can't read `{step}` in the scale.", step=step.strip()))
        if label in steps or least in steps.values():
            raise _wrong(Text("`{step}` repeats a label or a per cent of the scale.", step=step.strip()))
        steps[label] = least
    if 0 not in steps.values():
        raise _wrong(Text("The scale needs a label that begins at 0."))
    if max(steps.values()) <= _LIKELY_POINTS and len(steps) > 2 and "%" not in text:
        raise _wrong(Text("The scale's steps are per cent, from 0 to 100, and not points."))
    return Scale(dict(sorted(steps.items(), key=lambda step: -step[1])))


def _wrong(problem: Text) -> HaskiError:
    return HaskiError(error("bad-option", None, problem, _LIKE_THIS))
