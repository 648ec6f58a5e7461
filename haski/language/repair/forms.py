"""A habit's pattern that has matched: what that costs, what it means, and the one mistake that mends it."""

import re
from typing import NamedTuple

from haski.language.quoting import one_line, shortened, spaced
from haski.language.repair import costs, wording
from haski.language.repair.body import CHAIN, PHRASE, Body, Reading
from haski.language.repair.habits import EXAMPLES, Habit, takes
from haski.language.repair.mistakes import Mistake, changes_of, write
from haski.language.repair.names import bracketed, negated
from haski.language.repair.words import NAMES, rewritten
from haski.language.vocabulary import FORMS
from haski.messages import Text, sentences


class Matched(NamedTuple):
    """What one element of a pattern has matched."""

    element: str
    start: int
    reading: Reading
    fillers: int = 0  # words before it, such as the `times` in `Repeat 3 times go_forward`
    closer: int = 0  # a word after it that ends its block: `end`, or a `)` that nothing has opened

    @property
    def end(self) -> int:
        return self.reading.end + self.closer

    @property
    def is_odd(self) -> bool:
        return bool(self.fillers or self.closer or self.reading.size)


def is_foreign(habit: Habit, parts: tuple[Matched, ...]) -> bool:
    """Whether a form is written as in another language. Only then does its layout count against what the text says."""
    return bool(habit.cost or parts[0].reading.cost or any(part.fillers for part in parts))


def looks_like_more(body: Body, start: int, foreign: bool) -> bool:
    """Whether it is an open question if the steps after this argument belong to it, though nothing shows they do."""
    if body.kind_at(start) not in NAMES or body.words[start].text in FORMS or start + 1 == len(body.words):
        return False
    second = body.words[start + 1]
    return (
        body.words[start].leads if foreign else second.kind == "name" and not second.leads and not body.links(start + 1)
    )


def form(body: Body, habit: Habit, parts: tuple[Matched, ...]) -> Reading:
    """The reading of a match."""
    arguments = [part for part in parts if part.element in EXAMPLES]
    cost = habit.cost + sum(part.reading.cost + _cost(body, habit, parts, place) for place, part in enumerate(parts))
    meant = [_loop_head(body.words[parts[0].start].text) if word == "for" else word for word in habit.meant]
    code = spaced(word if isinstance(word, str) else bracketed(arguments[word].reading.code) for word in meant)
    code = negated(arguments[0].reading.code) if meant[0] == "Not" and arguments else code
    mistakes = tuple(mistake for part in parts for mistake in part.reading.mistakes)
    if habit.cost or any(part.is_odd for part in parts):
        mistakes = _mended(body, habit, parts, meant, _worded(body, habit, parts, code))
    return Reading(cost, parts[-1].end, code, mistakes, PHRASE)


def _cost(body: Body, habit: Habit, parts: tuple[Matched, ...], place: int) -> int:
    """Of the words before a part, and of the brackets that it lacks."""
    part, foreign = parts[place], is_foreign(habit, parts)
    cost = 0
    if part.fillers:
        cost += costs.THEN_AS_FILLER if body.has_then(part.start - part.fillers, part.start) else costs.FILLER
    if part.closer and body.kind_at(part.reading.end) == "close":
        return cost + costs.LOST_OPENER
    if part.reading.size and not (part.closer and foreign):  # in another language, `end` is as good as a bracket
        cost += costs.SLIP
    if part.closer and not foreign and not body.words[part.start].leads:  # it may as well end the whole program
        cost += costs.SLIP
    if part.element != "command" or place == 0:
        return cost
    if foreign and body.layout.is_outside(parts[0].start, part.start):
        cost += costs.OUTDENTED
    has_brackets = body.kind_at(part.start) in ("open", "command") and not part.reading.size
    is_first_branch = habit.pattern[place + 1 : place + 2] == ("command",)  # the second shows where it ends
    return cost if has_brackets or is_first_branch else cost + _extent_cost(body, parts, part, foreign)


def _extent_cost(body: Body, parts: tuple[Matched, ...], part: Matched, foreign: bool) -> int:
    """Of a command without brackets ending where it does."""
    start, end = part.start, part.reading.end
    shown_end = body.layout.shown_end(parts[0].start, start - part.fillers, start)
    goes_on = body.continuation(end, shown_end)
    is_valid = not foreign and not part.reading.size and (not goes_on or body.kind_at(end) == "then")
    if shown_end and not is_valid:  # what is valid stays as it is, and gets a warning later
        return costs.AGAINST_LAYOUT if end > shown_end or (goes_on and not part.closer) else 0
    if part.reading.size < CHAIN or part.closer or part is not parts[-1]:
        return 0
    cost = costs.UNDECIDED if looks_like_more(body, start, foreign) else costs.WITHOUT_EVIDENCE
    return cost - costs.SLIP  # in place of what brackets usually cost


def _loop_head(text: str) -> str:
    """`Repeat 4` for `for i in range(4)` and its like."""
    numbers = [int(digits[:10]) for digits in re.findall(r"\b\d+", text)]
    first, last = numbers[:2] if len(numbers) > 1 else (0, sum(numbers))
    has_last = bool(re.search(r"<=|[.]|\d *(to|bis)", text, re.I))
    return f"Repeat {max(0, last - first + has_last)}"


def _mended(
    body: Body, habit: Habit, parts: tuple[Matched, ...], meant: list[str | int], mistake: Mistake
) -> tuple[Mistake, ...]:
    """One mistake for the form and its blocks without brackets. Misspellings, and all within brackets, stay apart."""
    first, arguments = parts[0].start, [part for part in parts if part.element in EXAMPLES]
    order = [word for word in meant if isinstance(word, int)]
    new: list[str | range] = []  # the words of the mended form, and the ranges of those that stay
    apart: list[Mistake] = []  # these keep their own messages
    within: list[Mistake] = []  # these are mended along with the form
    # The fix is only as sure as these are.
    needed = [inner for part in parts if part not in arguments for inner in part.reading.mistakes]
    for word in meant:
        if isinstance(word, str):
            is_there = not new and parts[0].end == first + 1 and word == body.words[first].text
            new.append(range(first, first + 1) if is_there else word)
            continue
        element, start, reading, _, _ = arguments[word]
        if order != sorted(order) and element != "command":  # it moves, and arrives as it was meant
            new.append(bracketed(reading.code))
            needed += reading.mistakes
            continue
        new += ["(", range(start, reading.end), ")"] if reading.size else [range(start, reading.end)]
        for inner in reading.mistakes:
            is_structure = inner.scope == "phrase" or (inner.scope == "word" and inner.start == body.words[start].start)
            is_in_block = bool(reading.size) and is_structure
            if is_in_block:
                needed.append(inner)
            (within if is_in_block and inner.sure else apart).append(inner)
    if habit.makes_up:
        return (mistake, *apart)
    changes = rewritten(body.text, body.words, first, parts[-1].end, new)
    closers = tuple(change for change in changes if change[2] == ")")  # these go after whatever is added within
    changes = tuple(change for change in changes if change[2] != ")") + changes_of(within) + closers
    sure = all(inner.sure for inner in needed) and not habit.advice and not _is_odd_count(body, habit, arguments)
    return (mistake._replace(readings=(changes,), sure=sure), *apart)


def _is_odd_count(body: Body, habit: Habit, arguments: list[Matched]) -> bool:
    """Whether a number beside a command may be an angle, a distance or a slip of a finger, rather than a count."""
    starts = [body.words[part.start].start for part in arguments if part.element == "number"]
    return "Repeat" not in habit.pattern and any(
        re.match(r"\(?(\d\d\d|[3-9]\d|0|\d+(?!x)[^\W\d])", body.text[at : at + 9]) for at in starts
    )


def _worded(body: Body, habit: Habit, parts: tuple[Matched, ...], code: str) -> Mistake:
    name, odd = str(habit.meant[0]), [part for part in parts if part.is_odd]
    first, last, advice = parts[0].start, parts[-1].end, habit.advice or write(code)
    _, start, reading, fillers, closer = (odd or parts)[0]
    is_only = len(odd) == 1 and not parts[0].reading.cost
    if habit.makes_up:
        advice = Text("Write something like `{code}` instead.", code=one_line([code]))
    if habit.problem:
        kind, problem = "arguments", habit.problem
    elif fillers:
        stray = Text("`{sign}` does not belong here.", sign=shortened(body.written(start - fillers, start)))
        kind, problem = "arguments", sentences(stray, takes(name))
        first, last = (start - fillers, start) if is_only else (first, last)
    elif closer and body.kind_at(reading.end) == "close":
        return wording.unopened(body, reading.end)._replace(advice=advice)
    elif not reading.size:
        return wording.stray(body, reading.end)
    else:
        problem = Text(
            "This needs brackets, since `{form}` takes one word or one pair of brackets at a time.", form=name
        )
        kind = "brackets"
        if is_only:
            first, last, advice = start, reading.end + closer, write(bracketed(reading.code))
    return Mistake(kind, body.words[first].start, body.words[last - 1].end, problem, advice)
