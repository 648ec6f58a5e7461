"""The mistakes that several students of a class have made, and programs to show them by."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from haski.grading.judged import Judged
from haski.grading.marks import GradedClass, Student
from haski.grading.mistakes import MistakeKey
from haski.language.tree import read
from haski.language.vocabulary import WORDS
from haski.messages import Source, Text
from haski.tasks.task import Task

MOST_EXAMPLES, MOST_CONSIDERED = 4, 30


@dataclass(eq=False)
class SharedMistake:
    task: Task
    students: list[Student]
    mistakes: list[MistakeKey]  # of each of them

    @property
    def headline(self) -> Text:
        """The most exact words that fit them all."""
        first = self.mistakes[0].headlines
        return next((text for text in first if all(text in each.headlines for each in self.mistakes)), first[-1])

    @property
    def edit(self) -> Text | None:
        """What mends them all, for the teacher."""
        titles = {edit and edit.title for edit in (each.results[self.task.name].one_edit for each in self.students)}
        title = titles.pop()
        return Text("Mended by: {edit}", edit=title) if title and not titles else None

    @cached_property
    def examples(self) -> list[Judged]:
        """Short programs that differ in their code. Comments are never shown, and no code holds its author's name."""
        found: dict[tuple[str, ...], Judged] = {}
        authors = defaultdict(list)
        for student in sorted(self.students, key=self._unfitness):
            authors[student.results[self.task.name].attempt].append(student)
        for students in islice(authors.values(), MOST_CONSIDERED):
            result = students[0].results[self.task.name]
            sections = (section for text in result.attempt.texts for section in read(Source("", text)).sections)
            code = tuple(token.text for section in sections for token in section.code)
            if not _holds_name(code, " ".join(student.who.name for student in students)):
                found.setdefault(code, result)
            if len(found) == MOST_EXAMPLES:
                break
        return list(found.values())

    def _unfitness(self, student: Student) -> tuple[bool, int]:
        result = student.results[self.task.name]
        return bool(result.wrong and result.wrong.hidden), result.traits.length


def shared_mistakes(graded: GradedClass) -> list[SharedMistake]:
    """Those of two students or more, the commonest first."""
    found = []
    for task in graded.tasks:
        groups: dict[MistakeKey, SharedMistake] = {}
        for student in graded.students:
            if (result := student.results.get(task.name)) and result.mistake:
                group = groups.setdefault(result.mistake, SharedMistake(task, [], []))
                group.students.append(student)
                group.mistakes.append(result.mistake)
        found += [group for group in groups.values() if len(group.students) > 1]
    return sorted(found, key=lambda group: -len(group.students))


def _holds_name(code: tuple[str, ...], names: str) -> bool:
    """`annas_walk` holds Anna's, but `bend` not Ben's: a short name counts only as a word of its own."""
    words = {word for token in set(code) - WORDS.keys() for word in _words(token)}
    parts = {part for part in _words(names) if len(part) > 1}
    return any(word in (part, f"{part}s") or (len(part) > 3 and part in word) for part in parts for word in words)


def _words(text: str) -> list[str]:
    """In small letters and without accents. A capital within a name begins a word."""
    letters = "".join(char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", letters).casefold())
