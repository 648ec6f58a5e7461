"""The mistakes that several students of a class have made, and programs to show them by."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from haski.grading.judged import Judged
from haski.grading.marks import GradedClass, Student
from haski.grading.mistakes import MistakeKey
from haski.language.tree import read
from haski.language.vocabulary import WORDS
from haski.messages import Source, Text
from haski.tasks.task import Task

MOST_EXAMPLES, MOST_CONSIDERED = 4, 30


Who = TypeVar("Who")  # a student, of a graded class or of a live one


class Authored(NamedTuple, Generic[Who]):
    student: Who
    name: str
    result: Judged


@dataclass(eq=False)
class SharedMistake(Generic[Who]):
    task: Task
    key: MistakeKey
    programs: list[Authored[Who]]

    @property
    def students(self) -> list[Who]:
        return [program.student for program in self.programs]

    @property
    def headline(self) -> Text:
        """The most exact words that fit them all."""
        first, *others = (mistake.headlines for program in self.programs if (mistake := program.result.mistake))
        return next((text for text in first if all(text in each for each in others)), first[-1])

    @property
    def edit(self) -> Text | None:
        """What mends them all, for the teacher."""
        titles = {edit and edit.title for edit in (program.result.one_edit for program in self.programs)}
        title = titles.pop()
        return Text("Mended by: {edit}", edit=title) if title and not titles else None

    @cached_property
    def examples(self) -> list[Judged]:
        """Short programs that differ in their code. Comments are never shown, and no code holds its author's name."""
        found: dict[tuple[str, ...], Judged] = {}
        copies = defaultdict(list)
        for program in sorted(self.programs, key=lambda program: _unfitness(program.result)):
            copies[program.result.attempt].append(program)
        for programs in islice(copies.values(), MOST_CONSIDERED):
            result = programs[0].result
            sections = (section for text in result.attempt.texts for section in read(Source("", text)).sections)
            code = tuple(token.text for section in sections for token in section.code)
            if not _holds_name(code, " ".join(program.name for program in programs)):
                found.setdefault(code, result)
            if len(found) == MOST_EXAMPLES:
                break
        return list(found.values())


def shared_mistakes(graded: GradedClass) -> list[SharedMistake[Student]]:
    programs = (Authored(each, each.who.name, result) for each in graded.students for result in each.results.values())
    return shared_among(graded.tasks, programs)


def shared_among(tasks: Sequence[Task], programs: Iterable[Authored[Who]]) -> list[SharedMistake[Who]]:
    """Those of two students or more, the commonest first."""
    groups: dict[str, dict[MistakeKey, list[Authored[Who]]]] = {task.name: {} for task in tasks}
    for program in programs:
        if mistake := program.result.mistake:
            groups[program.result.attempt.task].setdefault(mistake, []).append(program)
    found = [SharedMistake(task, key, alike) for task in tasks for key, alike in groups[task.name].items() if alike[1:]]
    return sorted(found, key=lambda group: -len(group.programs))


def _unfitness(result: Judged) -> tuple[bool, int]:
    return bool(result.wrong and result.wrong.hidden), result.traits.length


def _holds_name(code: tuple[str, ...], names: str) -> bool:
    """`annas_walk` holds Anna's, but `bend` not Ben's: a short name counts only as a word of its own."""
    words = {word for token in set(code) - WORDS.keys() for word in _words(token)}
    parts = {part for part in _words(names) if len(part) > 1}
    return any(word in (part, f"{part}s") or (len(part) > 3 and part in word) for part in parts for word in words)


def _words(text: str) -> list[str]:
    """In small letters and without accents. A capital within a name begins a word."""
    letters = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", letters).casefold())
