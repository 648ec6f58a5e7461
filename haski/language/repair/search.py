"""The cheapest reading of a broken body: a parser that also tries what may have been meant, and adds up the costs.

For each place it keeps the best reading up to each other place. A rival that costs hardly more and means something
else is not just dropped: it takes the sureness from the best, and is offered beside it.
"""

from collections import defaultdict
from collections.abc import Iterator

from haski.language.repair import costs, wording
from haski.language.repair.body import ATOM, CHAIN, PHRASE, Body, Reading
from haski.language.repair.forms import Matched, form, is_foreign, looks_like_more
from haski.language.repair.habits import EXAMPLES, HABITS, Habit
from haski.language.repair.mistakes import Mistake, doubted
from haski.language.repair.names import bracketed

_DEEPEST = 100  # readings inside each other, each a few frames of Python's stack


class HopelessError(Exception):
    """There is no reading, or none within the work that is allowed."""


class ReadingSearch:
    """Its work is counted, so that it ends soon, and in the same way on every machine."""

    def __init__(self, work: int) -> None:
        self.work = work

    def mistakes(self, body: Body, kind: str) -> list[Mistake]:
        """Only if there is no other reading are words made up or taken for another kind. No structure is sure then."""
        self.body, self.depth = body, 0
        for self.guessing in (False, True):
            self.known: dict[tuple[int, int, str], list[Reading]] = {}
            habits = (habit for habit in HABITS if self.guessing or not habit.makes_up)
            self.habits = [habit for habit in habits if body.roles.issuperset(habit.pattern)]
            for reading in self._read(CHAIN, 0, kind):
                if reading.end == len(body.words):
                    return [mistake.unsure() if self.guessing else mistake for mistake in reading.mistakes]
        raise HopelessError

    def _spend(self, work: int) -> None:
        self.work -= work
        if self.work < 0 or self.depth > _DEEPEST:
            raise HopelessError

    def _read(self, size: int, start: int, kind: str) -> list[Reading]:
        """The best reading of this size and kind from `start` up to each place where one can end."""
        if (found := self.known.get((size, start, kind))) is None:
            self.depth += 1
            self._spend(1)
            by_end: dict[int, list[Reading]] = defaultdict(list)
            if start < len(self.body.words):
                for reading in (self._atoms, self._phrases, self._chains)[size](start, kind):
                    by_end[reading.end].append(reading)
                for stray in self.body.strays(start) if size < CHAIN else ():
                    for rest in self._read(size, stray.end, kind):
                        by_end[rest.end].append(_joined(stray, rest, rest.code, rest.size))
            found = self.known[size, start, kind] = list(map(self._best, by_end.values()))
            self.depth -= 1
        return found

    def _best(self, readings: list[Reading]) -> Reading:
        best, *others = sorted(readings, key=lambda reading: reading.cost)
        for rival in others:
            if rival.cost - best.cost < costs.MARGIN and rival.code != best.code:
                self._spend(len(best.mistakes))
                best = best._replace(mistakes=doubted(best.mistakes, rival.mistakes))
        self._spend(len(readings))
        return best

    def _atoms(self, start: int, kind: str) -> Iterator[Reading]:
        """One word, or anything in brackets."""
        body = self.body
        yield from body.read_as(start, kind, ATOM, self.guessing)
        for inner in self._read(CHAIN, start + 1, kind) if body.can_open(start) else ():
            shown_end = body.layout.block_end(start, start + 1) if body.unclosed else inner.end
            cost = inner.cost + (costs.AGAINST_LAYOUT if inner.end > shown_end else 0)
            if body.can_close(inner.end):
                shapes = wording.shapes(body, start, inner.end)
                yield Reading(cost + costs.SLIP * len(shapes), inner.end + 1, inner.code, inner.mistakes + shapes)
            if body.unclosed and body.kind_at(start) == "open":
                cost += self._closing_cost(start, inner, shown_end)
                yield Reading(cost, inner.end, inner.code, (*inner.mistakes, wording.unclosed(body, start, inner.end)))

    def _closing_cost(self, opener: int, inner: Reading, shown_end: int) -> int:
        """Of putting a lost `)` after this reading."""
        body, cost = self.body, costs.SLIP
        if inner.size == ATOM and body.links(inner.end) and body.continuation(inner.end):
            cost += costs.AGAINST_LAYOUT  # one word needs no brackets
        if following := body.continuation(inner.end, shown_end):
            # Within a line nothing shows where the brackets end, unless they have the line to themselves.
            is_undecided = following.line == body.words[inner.end - 1].line and not body.words[opener].leads
            cost += costs.UNDECIDED if is_undecided else costs.AGAINST_LAYOUT
        return cost

    def _phrases(self, start: int, kind: str) -> Iterator[Reading]:
        """An atom, or a form with its arguments, written in any of the ways in `HABITS`."""
        yield from self.body.read_as(start, kind, PHRASE, False)
        yield from self._read(ATOM, start, kind)
        for habit in self.habits:
            if habit.gives == kind and (habit.pattern[0] in EXAMPLES or self.body.keywords(start, habit.pattern[0])):
                for parts in self._matches(habit, start, ()):
                    self._spend(len(parts))
                    yield form(self.body, habit, parts)

    def _chains(self, start: int, kind: str) -> Iterator[Reading]:
        """Phrases with operators between them. From left to right, the best reading up to each place is carried on."""
        body = self.body
        waiting: dict[int, list[Reading]] = defaultdict(list)

        def add_phrase(before: Reading) -> None:
            for phrase in self._read(PHRASE, before.end, kind):
                code = f"{before.code} {_operand(phrase, kind)}" if before.code else phrase.code
                waiting[phrase.end].append(_joined(before, phrase, code, CHAIN if before.code else phrase.size))

        def dangling(first: int, last: int) -> Reading:
            return Reading(costs.SLIP, last, "", (wording.dangling(body, first, last),))

        add_phrase(Reading(0, start, ""))
        for end in body.links(start) if start == 0 or body.kind_at(start - 1) == "open" else ():
            add_phrase(dangling(start, end))
        while waiting:
            place = min(waiting)
            yield (best := self._best(waiting.pop(place)))
            trailing = [dangling(place, end) for end in body.links(place) if not body.continuation(end)]
            for stray in body.strays(place) + trailing:
                waiting[stray.end].append(_joined(best, stray, best.code, best.size))
            for operator in body.operators(place, kind):
                add_phrase(_joined(best, operator, f"{_operand(best, kind)} {operator.code}", CHAIN))

    def _matches(self, habit: Habit, start: int, parts: tuple[Matched, ...]) -> Iterator[tuple[Matched, ...]]:
        """All the ways in which the rest of a pattern matches from here, after these parts."""
        self._spend(1)
        if len(parts) == len(habit.pattern):
            yield parts
            return
        body, element = self.body, habit.pattern[len(parts)]
        for first in [start, *body.links(start)] if parts else [start]:  # fillers may stand between the parts
            if first == len(body.words) or (parts and not self._may_follow(habit, parts[-1], element, first)):
                continue
            empty = Matched(element, first, Reading(0, first, ""), fillers=first - start)
            for reading in self._candidates(habit, parts, empty):
                part = Matched(element, first, reading, empty.fillers)
                yield from self._matches(habit, part.end, (*parts, part))
                if parts and element in EXAMPLES and body.can_end_block(reading):
                    yield from self._matches(habit, part.end + 1, (*parts, part._replace(closer=1)))

    def _may_follow(self, habit: Habit, last: Matched, element: str, first: int) -> bool:
        words, has_then = self.body.words, self.body.has_then(last.end, first)
        if habit.in_one_line:
            return not has_then and words[first].line == words[last.end - 1].line
        return not (has_then and element in EXAMPLES and last.reading.size == CHAIN)  # any `&>` would do as well

    def _candidates(self, habit: Habit, parts: tuple[Matched, ...], part: Matched) -> list[Reading]:
        """The readings of the next part: a keyword, an atom, or an argument that lacks its brackets."""
        if part.element not in EXAMPLES:
            return self.body.keywords(part.start, part.element)
        atoms = self._read(ATOM, part.start, part.element)
        if part.element == "number" or (not parts and part.element == habit.gives):  # else this would never end
            return atoms
        larger = self._read(CHAIN if self._may_be_chain(habit, parts, part) else PHRASE, part.start, part.element)
        return [reading for reading in larger if reading.size] + atoms

    def _may_be_chain(self, habit: Habit, parts: tuple[Matched, ...], part: Matched) -> bool:
        """Several steps are only tried as one argument if there is a sign of that. This saves most of the work."""
        body = self.body
        if part.element == "condition":
            return habit.gives == "command" or body.unopened > 0
        return not habit.in_one_line and bool(
            len(parts) + 1 < len(habit.pattern)
            or body.unopened
            or "end" in body.roles
            or looks_like_more(body, part.start, is_foreign(habit, (*parts, part)))
            or body.layout.shown_end(parts[0].start, part.start - part.fillers, part.start)
        )


def _joined(first: Reading, second: Reading, code: str, size: int) -> Reading:
    return Reading(first.cost + second.cost, second.end, code, first.mistakes + second.mistakes, size)


def _operand(reading: Reading, kind: str) -> str:
    """Brackets matter among conditions, but not among commands."""
    is_grouped = kind == "condition" and reading.size == ATOM and " :" in reading.code
    return bracketed(reading.code) if is_grouped else reading.code
