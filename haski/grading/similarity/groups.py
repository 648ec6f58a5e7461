"""Which students' programs are alike in ways that the rest of the class does not explain."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import isqrt, sqrt
from typing import NamedTuple

from haski.grading.judged import Judged
from haski.grading.similarity.traits import Trait, TraitKind, kind_of, length_of
from haski.tasks.task import Task

ENOUGH = 7  # points, for a pair to be shown
# What one rare trait counts for. Code and mistakes recur by nature, so they count for less with each who has them.
POINTS = {TraitKind.WORD: 1, TraitKind.CODE: 0.5, TraitKind.WHOLE: ENOUGH, TraitKind.DETOUR: 6, TraitKind.COMMENT: 2}
MISTAKE_POINTS = 3
LEAST_OVERLAP = 0.6  # of the shorter program's code, that the other must have too
SHORT, NEVER_SHORT = 16, 30  # words. In between, a program is short if the solution is hardly shorter
LONG = 20  # traits of code of its own, with which a whole program is odd however many have it
MOST_HOLDERS_ASKED, MOST_COMPARED = 8, 4  # for each trait, and for each program: nobody is compared with everybody


class Likeness(NamedTuple):
    pair: tuple[int, int]  # places among the results
    rare: frozenset[Trait]  # what both have, and hardly anybody else
    shares_mistake: bool
    is_same: bool  # but for names, order, layout and comments
    rarity: float  # by which pairs are ranked

    @property
    def kinds(self) -> set[TraitKind]:
        return set(map(kind_of, self.rare))


class Group(NamedTuple):
    closest: Likeness
    members: list[int]  # each is like one of the others. The closest pair stands first


def similar_groups(task: Task, results: Sequence[Judged]) -> list[Group]:
    """The rarest likeness first."""
    comparison = _Comparison(task, results)
    likest = (max(comparison.of(number), key=_rarity, default=None) for number in range(len(results)))
    groups: list[Group] = []
    group_of: dict[int, Group] = {}
    for likeness in sorted(filter(None, likest), key=_rarity, reverse=True):
        group = next((group_of[number] for number in likeness.pair if number in group_of), None)
        if not group:
            groups.append(group := Group(likeness, []))
        newcomers = [number for number in likeness.pair if number not in group_of]
        group.members.extend(newcomers)
        group_of |= dict.fromkeys(newcomers, group)
    return groups


def _rarity(likeness: Likeness) -> float:
    return likeness.rarity


class _Comparison:
    def __init__(self, task: Task, results: Sequence[Judged]) -> None:
        self._results = results
        self._counts = Counter(trait for result in results for trait in result.traits.own)
        self._mistakes = Counter(result.mistake.key for result in results if result.mistake)
        self._most_rare = max(3, isqrt(3 * len(results)))
        self._longest_short = min(max(SHORT, length_of(task.solution) + 4), NEVER_SHORT)
        plain = (result.traits.own for result in results if self._is_plain(result))
        self._usual = {trait for traits in plain for trait in traits if kind_of(trait) != TraitKind.COMMENT}
        self._rare = [self._rare_traits(result) for result in results]
        self._holders: dict[Trait, list[int]] = defaultdict(list)
        for number, traits in enumerate(self._rare):
            for trait in traits:
                if len(self._holders[trait]) < MOST_HOLDERS_ASKED:
                    self._holders[trait].append(number)

    def of(self, number: int) -> Iterator[Likeness]:
        """The likenesses of one program that are worth a look."""
        points: dict[int, float] = defaultdict(float)
        for trait in self._rare[number]:
            for other in self._holders[trait]:
                points[other] += self._points(trait)
        points.pop(number, None)
        for other in sorted(points, key=lambda other: (-points[other], other))[:MOST_COMPARED]:
            if likeness := self._likeness(min(number, other), max(number, other)):
                yield likeness

    def _rare_traits(self, result: Judged) -> list[Trait]:
        own = [trait for trait in result.traits.own if trait not in self._usual]
        is_long = sum(kind_of(trait) == TraitKind.CODE for trait in own) >= LONG
        return [
            trait
            for trait in own
            if self._counts[trait] > 1
            and (is_long if kind_of(trait) == TraitKind.WHOLE else self._counts[trait] <= self._most_rare)
        ]

    def _points(self, trait: Trait) -> float:
        kind = kind_of(trait)
        return POINTS[kind] * (sqrt(2 / self._counts[trait]) if kind in (TraitKind.WORD, TraitKind.CODE) else 1)

    def _likeness(self, first: int, second: int) -> Likeness | None:
        one, other = self._results[first], self._results[second]
        rare = frozenset(self._rare[first]).intersection(self._rare[second])
        makers = self._mistakes[one.mistake.key] if one.mistake and one.mistake == other.mistake else 0
        shares_mistake = 0 < makers <= self._most_rare
        points = sum(map(self._points, sorted(rare))) + (MISTAKE_POINTS * sqrt(2 / makers) if shares_mistake else 0)
        if points < ENOUGH:
            return None
        code, other_code = set(one.traits.code), set(other.traits.code)
        if len(code & other_code) < LEAST_OVERLAP * min(len(code), len(other_code)):  # so only comments can tell
            rare, shares_mistake = frozenset(trait for trait in rare if kind_of(trait) == TraitKind.COMMENT), False
            if sum(map(self._points, rare)) < ENOUGH:
                return None
        rarity = sum(POINTS[kind_of(trait)] / self._counts[trait] for trait in sorted(rare))
        rarity += MISTAKE_POINTS / makers if shares_mistake else 0
        return Likeness((first, second), rare, shares_mistake, bool(code) and code == other_code, rarity)

    def _is_plain(self, result: Judged) -> bool:
        """Short, right and without a detour. Whatever such a program does is a usual way, however few chose it."""
        is_short = result.traits.length <= self._longest_short
        return result.passed and is_short and TraitKind.DETOUR not in map(kind_of, result.traits.own)
