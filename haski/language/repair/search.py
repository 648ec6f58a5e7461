"""The cheapest reading of a broken body: a parser that also tries what may have been meant, and adds up the costs.

For each place it keeps the best reading up to each other place. A rival that costs hardly more and means something
else is not just dropped: it takes the sureness from the best, and is offered beside it.
"""

from collections.abc import Iterator

from haski.language.repair import wording
from haski.language.repair.body import ATOM, CHAIN, PHRASE, Body, Reading
from haski.language.repair.forms import Part, form, is_foreign, looks_like_more
from haski.language.repair.habits import AGAINST_LAYOUT, CLOSE, EXAMPLES, GUESS, HABITS, SLIP, Habit
from haski.language.repair.mistakes import Mistake, doubted
from haski.language.repair.names import bracketed

_DEEPEST = 100  # readings inside each other, each a few frames of Python's stack


class HopelessError(Exception):
    """There is no reading, or none within the work that is allowed."""


class Search:
    """Its work is counted, so that it ends soon, and in the same way on every machine."""

    def __init__(self, work: int) -> None:
        self.work = work

    def mistakes(self, body: Body, kind: str) -> list[Mistake]:
        """Only if there is no other reading are words made up or taken for another kind. No structure is sure then."""
        self.body, self.depth = body, 0
        for self.guessing in (False, True):
            self.known: dict[tuple[int, int, str], list[Reading]] = {}
            habits = (habit for habit in HABITS if self.guessing or habit.cost < GUESS)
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
        if (found := self.known.get((size, start, kind))) is None:
            self.depth += 1
            self._spend(1)
            by_end: dict[int, list[Reading]] = {}
            if start < len(self.body.words):
                for reading in (self._atoms, self._phrases, self._chains)[size](start, kind):
                    by_end.setdefault(reading.end, []).append(reading)
                for stray in self.body.strays(start) if size < CHAIN else ():
                    for rest in self._read(size, stray.end, kind):
                        by_end.setdefault(rest.end, []).append(_joined(stray, rest, rest.code, rest.size))
            found = self.known[size, start, kind] = list(map(self._best, by_end.values()))
            self.depth -= 1
        return found

    def _best(self, readings: list[Reading]) -> Reading:
        best, *others = sorted(readings, key=lambda reading: reading.cost)
        for rival in others:
            if rival.cost - best.cost < CLOSE and rival.code != best.code:
                self._spend(len(best.mistakes))
                best = best._replace(mistakes=doubted(best.mistakes, rival.mistakes))
        self._spend(len(readings))
        return best

    def _atoms(self, start: int, kind: str) -> Iterator[Reading]:
        body = self.body
        yield from body.read_as(start, kind, ATOM, self.guessing)
        if body.kind_at(start) != "open" and not (body.kind_at(start) == "close" and body.unopened and body.unclosed):
            return
        for cost, end, code, mistakes, size in self._read(CHAIN, start + 1, kind):
            shown_end = body.layout.block_end(start, start + 1) if body.unclosed else end
            cost += AGAINST_LAYOUT * (end > shown_end)
            if body.kind_at(end) == "close" or (body.kind_at(end) == "open" and body.unclosed):
                shapes = wording.shapes(body, start, end)
                yield Reading(cost + SLIP * len(shapes), end + 1, code, mistakes + shapes)
            if body.unclosed and body.kind_at(start) == "open":
                if size == ATOM and body.links(end) and body.continuation(end):
                    cost += AGAINST_LAYOUT  # one word needs no brackets
                if following := body.continuation(end, shown_end):  # within a line, nothing shows where they end
                    is_open = following.line == body.words[end - 1].line and not body.words[start].leads
                    cost += CLOSE - 2 if is_open else AGAINST_LAYOUT
                yield Reading(cost + SLIP, end, code, (*mistakes, wording.unclosed(body, start, end)))

    def _phrases(self, start: int, kind: str) -> Iterator[Reading]:
        yield from (reading for reading in self.body.read_as(start, kind, PHRASE, False) if reading.size)
        yield from self._read(ATOM, start, kind)
        for habit in self.habits:
            if habit.gives == kind and (habit.pattern[0] in EXAMPLES or self.body.keywords(start, habit.pattern[0])):
                for parts in self._matches(habit, start, ()):
                    self._spend(4)
                    yield form(self.body, habit, parts)

    def _chains(self, start: int, kind: str) -> Iterator[Reading]:
        body, waiting = self.body, dict[int, list[Reading]]()

        def add(before: Reading) -> None:
            for phrase in self._read(PHRASE, before.end, kind):
                code, size = (f"{before.code} {_operand(phrase, kind)}", CHAIN) if before.code else phrase[2::2]
                waiting.setdefault(phrase.end, []).append(_joined(before, phrase, code, size))

        add(Reading(0, start, ""))
        for end in body.links(start) if body.kind_at(start - 1) in ("", "open") else ():
            add(Reading(SLIP, end, "", (wording.dangling(body, start, end),)))
        while waiting:
            yield (before := self._best(waiting.pop(place := min(waiting))))
            last = [end for end in body.links(place) if not body.continuation(end)]
            for stray in body.strays(place) + [
                Reading(SLIP, end, "", (wording.dangling(body, place, end),)) for end in last
            ]:
                waiting.setdefault(stray.end, []).append(_joined(before, stray, before.code, before.size))
            for operator in body.operators(place, kind):
                add(_joined(before, operator, f"{_operand(before, kind)} {operator.code}", CHAIN))

    def _matches(self, habit: Habit, start: int, parts: tuple[Part, ...]) -> Iterator[tuple[Part, ...]]:
        """All the ways in which the rest of a pattern matches from here."""
        self._spend(1)
        if len(parts) == len(habit.pattern):
            yield parts
            return
        body, element = self.body, habit.pattern[len(parts)]
        for first in [start, *body.links(start)] if parts else [start]:
            has_then = any(word.kind == "then" for word in body.words[start:first])
            if first == len(body.words) or (has_then and element in EXAMPLES and parts[-1].reading.size == CHAIN):
                continue
            if habit.in_one_line and parts and (has_then or body.words[first].line != body.words[start - 1].line):
                continue
            for reading in self._candidates(habit, parts, Part(element, first, Reading(0, first, ""), first - start)):
                part, after = Part(element, first, reading, first - start), body.kind_at(reading.end)
                yield from self._matches(habit, part.end, (*parts, part))
                if (
                    parts
                    and element in EXAMPLES
                    and (after == "end" or (after == "close" and body.unopened and reading.size))
                ):
                    yield from self._matches(habit, part.end + 1, (*parts, part._replace(closer=1)))

    def _candidates(self, habit: Habit, parts: tuple[Part, ...], part: Part) -> list[Reading]:
        """For the next element. An argument may lack its brackets, and be several steps if there is a sign of that."""
        body, (element, start, _, fillers, _) = self.body, part
        if element not in EXAMPLES:
            return body.keywords(start, element)
        atoms = self._read(ATOM, start, element)
        if element == "number" or (not parts and element == habit.gives):
            return atoms
        is_chain = element != habit.gives or bool(body.unopened and parts and element == "condition")
        if element == "command" and not habit.in_one_line:
            is_chain = len(parts) + 1 < len(habit.pattern) or "end" in body.roles or bool(body.unopened)
            is_chain = is_chain or looks_like_more(body, start, is_foreign(habit, (*parts, part)))
            is_chain = is_chain or bool(body.layout.shown_end(parts[0].start, start - fillers, start))
        return [
            reading for reading in self._read(CHAIN if is_chain else PHRASE, start, element) if reading.size
        ] + atoms


def _joined(first: Reading, second: Reading, code: str, size: int) -> Reading:
    return Reading(first.cost + second.cost, second.end, code, first.mistakes + second.mistakes, size)


def _operand(reading: Reading, kind: str) -> str:
    """Brackets matter among conditions, but not among commands."""
    is_grouped = kind == "condition" and reading.size == ATOM and " :" in reading.code
    return bracketed(reading.code) if is_grouped else reading.code
