"""Whose each adjustment is."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from hashlib import sha256
from typing import NamedTuple

import msgspec

from haski.grading.decisions.adjustments import TOTAL, Adjustment, Line, Lines, wrong_row
from haski.grading.inputs.names import Directory
from haski.grading.inputs.sheet import Person, Sheet, number_as_id
from haski.grading.matching import HandedIn, Program, hand_in
from haski.grading.roll.reading import Roll
from haski.grading.roll.submissions import Submission
from haski.messages import MOST_MESSAGES, HaskiError, Text, error, printable
from haski.tasks.file_names import folded
from haski.tasks.finding import MOST_LISTED
from haski.tasks.keys import listed
from haski.tasks.task import Outline

Adjustments = dict[Submission, dict[str, Adjustment]]  # by student, and then by task or TOTAL

_FORGET = Text(
    "Give the sheet again with `--adjust`, drop them with `--no-adjust`, or choose another folder with `-o`."
)


class Assigned(NamedTuple):
    adjustments: Adjustments
    lines: Lines  # for the next run


def checksums(handed: HandedIn, tasks: Sequence[Outline]) -> dict[str, str]:
    """By task, and for the TOTAL. They begin with a letter, so that no spreadsheet takes one for a number."""
    texts = {
        task.name: [attempt.texts for attempt in handed.programs.get(task.name, Program(None)).attempts]
        for task in tasks
    }
    every = {**texts, TOTAL: sorted(texts.items())}
    return {task: "p" + sha256(ascii(content).encode()).hexdigest()[:10] for task, content in every.items()}


def keys(students: Sequence[Submission]) -> dict[Submission, str]:
    """For each student, what finds them alone in the column `student`."""
    found: dict[Submission, str] = {}
    finder, seen = _Finder(students), Counter[str]()
    for who in students:
        key = who.label
        if len(finder.find(key)) > 1:
            key = f"{who.label} [{printable(who.origin)}]"
            seen[key] += 1
            key += f" #{seen[key]}" * (seen[key] > 1)
        found[who] = key
    return found


def assign(
    given: Lines | None, earlier: Lines | None, roll: Roll, tasks: Sequence[Outline], sheets: Sequence[Sheet]
) -> Assigned:
    """Without lines that are `given`, the `earlier` ones hold. A student whom only a sheet knows joins the roll."""
    points = {task.name: task.points for task in tasks}
    source = given or earlier or Lines("", points, [])
    adjustments: Adjustments = defaultdict(dict)
    if not source.lines:
        return Assigned({}, source)
    students = roll.in_order
    others = _only_in_sheets(roll, sheets)
    own_keys = keys(students) | keys(list(others))
    finder = _Finder([*students, *others], own_keys, roll.claims)
    first_seen = {_decision(line): line.first_seen for line in (earlier.lines if earlier else ())}
    rows: dict[tuple[Submission, str], int] = {}
    kept, problems = [], []
    for line in source.lines:
        found = finder.find_line(line)
        if line.task not in (TOTAL, *points) or any(
            source.tasks.get(name) != points.get(name)
            for name in ([line.task] if line.task else [*points, *source.tasks])
        ):
            problems.append(wrong_row(source.file, line.row, Text("It was made for other tasks than these.")))
        elif len(found) != 1:
            problems.append(wrong_row(source.file, line.row, *_not_one(line, found, own_keys)))
        elif (earlier_row := rows.setdefault((found[0], line.task), line.row)) != line.row:
            problems.append(
                wrong_row(
                    source.file,
                    line.row,
                    Text("Row {row} adjusts the same.", row=earlier_row),
                    Text("Keep one of the two."),
                )
            )
        else:
            who = found[0]
            handed = roll.students[who] if who in roll.students else others[who].handed
            line = msgspec.structs.replace(line, student=own_keys[who], id="", class_name="")
            program = line.program or first_seen.get(_decision(line)) or checksums(handed, tasks)[line.task]
            adjustments[who][line.task] = Adjustment(line.score, line.comment, program)
            kept.append(msgspec.structs.replace(line, first_seen=program))
    if problems and not given:
        problems.insert(
            0,
            error(
                "bad-adjustment",
                None,
                Text("The adjustments of the last run into this folder don't fit this one."),
                _FORGET,
            ),
        )
    if problems:
        raise HaskiError(*problems[:MOST_MESSAGES])
    for who in others.keys() & adjustments.keys():
        person, group, roll.students[who] = others[who]
        roll.claims[person] = [who]
        adjustments[who] = (adjustments.get(group, {}) if group else {}) | adjustments[who]
    return Assigned(dict(adjustments), Lines(source.file, points, kept))


class _InSheet(NamedTuple):
    person: Person
    group: Submission | None
    handed: HandedIn


def _only_in_sheets(roll: Roll, sheets: Sequence[Sheet]) -> dict[Submission, _InSheet]:
    """Those who have handed in nothing, and the members of groups."""
    found = {}
    for person in (person for sheet in sheets for person in sheet.people):
        name = printable(person.name) or printable(person.id)
        who = Submission(name, printable(person.id) or None, name)
        match roll.claims.get(person, []):
            case []:
                found[who] = _InSheet(person, None, hand_in([], [], [], False))
            case [group] if (
                group.platform and person.groups and group.name != name and not group.name.endswith(f"-{name}")
            ):
                member = replace(who, class_name=group.class_name, team=group.team or group.origin)
                found[member] = _InSheet(person, group, roll.students[group])
    return found


def _decision(line: Line) -> tuple[object, ...]:
    """A teacher who changes any of this has looked again."""
    return line.student, line.task, line.score, line.comment, line.program


def _not_one(line: Line, found: Sequence[Submission], own_keys: Mapping[Submission, str]) -> tuple[Text, Text | None]:
    name = line.student or line.id
    if found:
        choices = listed(own_keys[who] for who in found[:MOST_LISTED])
        return Text("`{name}` fits more than one student.", name=name), Text("Write one of {names}.", names=choices)
    names = {folded(who.name): key for who, key in own_keys.items()}
    close = [key for known, key in names.items() if folded(name) in known.split()] or [
        names[each] for each in get_close_matches(folded(name), names, n=1)
    ]
    advice = (
        Text("Did you mean {names}?", names=listed(close[:MOST_LISTED]))
        if close
        else Text("Write a name or an ID as `grades.csv` has it.")
    )
    return Text("`{name}` fits no student.", name=name), advice


class _Finder:
    def __init__(
        self,
        students: Sequence[Submission],
        own_keys: Mapping[Submission, str] = {},
        claims: Mapping[Person, Sequence[Submission]] = {},
    ) -> None:
        self._exact: dict[str, dict[Submission, None]] = defaultdict(dict)
        self._keys = {key: who for who, key in reversed([*own_keys.items()]) if key != who.name}
        for who in students:
            for key in {who.label, who.id or "", number_as_id(who.id or "")} - {"", who.name}:
                self._exact[folded(key)][who] = None

        def names() -> Iterator[tuple[str, Submission]]:
            yield from ((who.name, who) for who in students)
            yield from ((f"{who.class_name} {who.name}", who) for who in students if who.class_name)
            # Canvas names a file `lastfirst`, and Blackboard perhaps by the username alone.
            yield from ((person.name, own[0]) for person, own in claims.items() if len(own) == 1 and not person.groups)

        self._names = Directory(names())

    def find(self, text: str) -> list[Submission]:
        if text in self._keys:
            return [self._keys[text]]
        exact = self._exact.get(folded(text)) or self._exact.get(number_as_id(text), {})
        return list(dict.fromkeys([*exact, *self._names.find(text)]))

    def find_line(self, line: Line) -> list[Submission]:
        found = self.find(line.student or line.id)
        if line.id:
            found = [who for who in found if who in self.find(line.id)]
        return [
            who
            for who in found
            if not (line.class_name and who.class_name) or folded(who.class_name) == folded(line.class_name)
        ]
