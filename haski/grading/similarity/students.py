"""Similar programs as the report shows them: whose they are, and which parts of them are alike."""

from collections.abc import Iterator
from typing import NamedTuple

from haski.grading.marks import GradedClass, Student
from haski.grading.similarity.groups import Likeness, similar_groups
from haski.grading.similarity.traits import TraitKind, kind_of, traits_in
from haski.messages import Source, Text
from haski.tasks.task import Task


class Similar(NamedTuple):
    task: Task
    students: list[Student]  # the first two are the closest
    likeness: Likeness  # of those two

    @property
    def reasons(self) -> Iterator[Text]:
        kinds = self.likeness.kinds
        if self.likeness.is_same:
            yield Text("Apart from names, order, layout and comments, the two are the same.")
        elif TraitKind.CODE in kinds:
            yield Text("Both have steps that few others have.")
        if TraitKind.DETOUR in kinds:
            yield Text("Both take the same needless detour.")
        if self.likeness.shares_mistake:
            yield Text("Both make the same rare mistake.")
        if TraitKind.COMMENT in kinds:
            yield Text("Both have the same words in a comment.")

    def alike_in(self, text: str) -> tuple[tuple[int, int], ...]:
        """The stretches of one of the two's programs that are rare, and that the other has too."""
        odd, near_odd, usual = set[tuple[int, int]](), set[tuple[int, int]](), set[tuple[int, int]]()
        for trait, tokens in traits_in(self.task, Source("", text)):
            is_rare, stretches = trait in self.likeness.rare, ((token.start, token.end) for token in tokens)
            if kind_of(trait) == TraitKind.CODE:  # one odd word makes a rare row of its neighbours too
                (near_odd if is_rare else usual).update(stretches)
            elif is_rare:
                odd.update(stretches)
        return tuple(odd | (near_odd - usual) or near_odd)


def similar_students(graded: GradedClass) -> list[Similar]:
    """The rarest likeness first. Of those who handed in together, one stands for all."""
    found = []
    for task in graded.tasks:
        authors = {each.who.authors: each for each in graded.students if task.name in each.results}
        students = list(authors.values())
        for group in similar_groups(task, [student.results[task.name] for student in students]):
            found.append(Similar(task, [students[number] for number in group.members], group.closest))
    return sorted(found, key=lambda similar: -similar.likeness.rarity)
