"""Whose each adjustment is."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from hashlib import sha256
from typing import NamedTuple

import msgspec

from haski.grading.decisions.adjustments import TOTAL, Adjustment, AdjustmentRow, Lines, wrong_row
from haski.grading.inputs.names import Directory, are_alike
from haski.grading.inputs.sheet import Person, Sheet, number_as_id
from haski.grading.matching import FoundProgram, HandedIn, hand_in
from haski.grading.roll.reading import Roll
from haski.grading.roll.submissions import Submission
from haski.messages import MOST_MESSAGES, HaskiError, Text, error, one_of, printable, sentences
from haski.tasks.file_names import folded
from haski.tasks.finding import MOST_LISTED
from haski.tasks.keys import listed
from haski.tasks.task import Outline

Adjustments = dict[Submission, dict[str, Adjustment]]  # by student, and then by task or TOTAL

_FORGET = sentences(
    Text("Give the same tasks, submissions and `--fill` as then, or choose another folder with `-o`."),
    Text("Or give a new sheet with `--adjust`, or drop them with `--no-adjust`."),
)


class Assigned(NamedTuple):
    adjustments: Adjustments
    lines: Lines  # for the next run


def checksums(handed: HandedIn, tasks: Sequence[Outline]) -> dict[str, str]:
    """By task, and for the TOTAL. They begin with a letter, so that no spreadsheet takes one for a number."""
    texts = {
        task.name: [attempt.texts for attempt in handed.programs.get(task.name, FoundProgram(None)).attempts]
        for task in tasks
    }
    every = {**texts, TOTAL: sorted(texts.items())}
    return {task: "p" + sha256(ascii(content).encode()).hexdigest()[:10] for task, content in every.items()}


def keys(students: Sequence[Submission]) -> dict[Submission, str]:
    """For each student, what finds them alone in the column `student`."""
    found: dict[Submission, str] = {}
    finder, seen = _Finder(dict.fromkeys(students, "")), Counter[str]()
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
    if not source.lines:
        return Assigned({}, source)
    others = _only_in_sheets(roll, sheets)
    own_keys = keys(roll.in_order) | keys(list(others))
    finder = _Finder(own_keys, roll)
    try:
        _refuse_other_class(source, roll)
        owners = _owners(source, points, finder, own_keys)
    except HaskiError as wrong:
        if given:
            raise
        why = error("bad-adjustment", None, Text("The adjustments of the last run don't fit this one."), _FORGET)
        raise HaskiError(why, *(replace(each, advice=None) for each in wrong.diagnostics)) from None
    for who in others.keys() & owners:
        roll.students[who], roll.claims[others[who].person] = others[who].handed, [who]
    first_seen = {
        _decision(who, line): line.first_seen
        for line in (earlier.lines if earlier else ())
        for who in finder.find_line(line)
    }
    adjustments: Adjustments = defaultdict(dict)
    kept = []
    for who, written in zip(owners, source.lines, strict=True):
        line = msgspec.structs.replace(written, student=own_keys[who], id="", class_name="", lasting=who.lasting)
        program = (
            line.program or first_seen.get(_decision(who, line)) or checksums(roll.students[who], tasks)[line.task]
        )
        adjustments[who][line.task] = Adjustment(line.score, line.comment, program)
        kept.append(msgspec.structs.replace(line, first_seen=program))
    for who in others.keys() & owners:
        if group := others[who].group:
            adjustments[who] = _of_member(adjustments.get(group, {}), adjustments[who])
    return Assigned(
        dict(adjustments), Lines(source.file, points, kept, [who.lasting or who.name for who in roll.in_order])
    )


def _refuse_other_class(source: Lines, roll: Roll) -> None:
    """Or a namesake there would get the adjustment."""
    then, now = set(map(folded, source.students)), {folded(who.lasting or who.name) for who in roll.students}
    if then and 2 * len(then & now) <= min(len(then), len(now)):
        raise HaskiError(error("bad-adjustment", source.file, Text("They were made for other students than these.")))


def _owners(
    source: Lines, points: Mapping[str, float], finder: "_Finder", own_keys: Mapping[Submission, str]
) -> list[Submission]:
    """One for each line, or an error for each line that is wrong."""
    rows: dict[tuple[Submission, str], int] = {}
    problems = []
    for line in source.lines:
        found, wrong = finder.find_line(line), partial(wrong_row, source.file, line.row)
        if (source.tasks != points) if line.task == TOTAL else (source.tasks.get(line.task) != points.get(line.task)):
            problems.append(wrong(Text("It was made for other tasks than these.")))
        elif len(found) != 1:
            problems.append(wrong(*_not_one(line.student or line.id, found, own_keys)))
        elif (first := rows.setdefault((found[0], line.task), line.row)) != line.row:
            problems.append(wrong(Text("Row {row} adjusts the same.", row=first), Text("Keep one of the two.")))
        if len(problems) == MOST_MESSAGES:
            break
    if problems:
        raise HaskiError(*problems)
    return [who for who, _ in rows]


def _of_member(group: Mapping[str, Adjustment], own: Mapping[str, Adjustment]) -> dict[str, Adjustment]:
    """The group's hold, except where the member has a score or a comment of their own."""
    merged = dict(group)
    if TOTAL in merged and any(each.score is not None for each in own.values()):
        merged[TOTAL] = merged[TOTAL]._replace(score=None)
    for task, each in own.items():
        shared = merged.get(task, each)
        merged[task] = each._replace(
            score=shared.score if each.score is None else each.score, comment=each.comment or shared.comment
        )
    return merged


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
            case [group] if _is_group_of(person, group):
                member = replace(who, class_name=group.class_name, team=group.team or group.origin)
                found[member] = _InSheet(person, group, roll.students[group])
    return found


def _is_group_of(person: Person, who: Submission) -> bool:
    return any(are_alike(who.name, group) for group in person.groups) and not are_alike(who.name, person.name)


def _decision(who: Submission, line: AdjustmentRow) -> tuple[object, ...]:
    """A teacher who changes any of this has looked again."""
    return who, line.task, line.score, line.comment, line.program


def _not_one(name: str, found: Sequence[Submission], own_keys: Mapping[Submission, str]) -> tuple[Text, Text | None]:
    if found:
        choices = listed(own_keys[who] for who in found[:MOST_LISTED])
        return Text("`{name}` fits more than one student.", name=name), Text("Write one of {names}.", names=choices)
    names = {folded(who.name): key for who, key in own_keys.items()}
    close = [known for known in names if folded(name) in known.split()] or get_close_matches(folded(name), names, n=1)
    advice = Text("Write a name or an ID as `grades.csv` has it.")
    if close:
        advice = Text("Did you mean {names}?", names=one_of(f"`{names[known]}`" for known in close[:MOST_LISTED]))
    return Text("`{name}` fits no student.", name=name), advice


class _Finder:
    def __init__(self, students: Mapping[Submission, str], roll: Roll | None = None) -> None:
        """Each student with their key, if there is a `roll`."""
        self._keys = {
            key: who for who, key in reversed([*students.items()]) if roll and (who in roll.students or key != who.name)
        }
        self._exact: dict[str, dict[Submission, None]] = defaultdict(dict)
        names = [(who.name, who) for who in students]
        names += [(f"{who.class_name} {who.name}", who) for who in students if who.class_name]
        ids = [(who.label, who.id or "", who) for who in students]
        # A sheet may know more: Canvas names a file `lastfirst`, and a plain folder has no ID.
        for person, (who, *others) in roll.claims.items() if roll else ():
            if not others and not _is_group_of(person, who):
                names.append((person.name, who))
                ids.append((f"{person.name} ({person.id})", person.id, who))
        for label, number, who in ids:
            for key in {label, number, number_as_id(number)} - {"", who.name}:
                self._exact[folded(key)][who] = None
        self._names = Directory(names)
        self._lasting = {who.lasting: [who] for who in students if who.lasting}

    def find(self, text: str) -> list[Submission]:
        if text in self._keys:
            return [self._keys[text]]
        exact = self._exact.get(folded(text)) or self._exact.get(number_as_id(text), {})
        return list(dict.fromkeys([*exact, *self._names.find(text)]))

    def find_line(self, line: AdjustmentRow) -> list[Submission]:
        if line.lasting:
            return self._lasting.get(line.lasting, [])
        found = self.find(line.student or line.id)
        if line.id:
            found = [who for who in found if who in self.find(line.id)]
        return [
            who
            for who in found
            if not (line.class_name and who.class_name) or folded(who.class_name) == folded(line.class_name)
        ]
