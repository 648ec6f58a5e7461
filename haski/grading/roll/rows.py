"""Which rows of the sheets are whose."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence

from haski.grading.inputs.names import Directory
from haski.grading.inputs.sheet import Person, Sheet, number_as_id
from haski.grading.platforms.platform import Owner
from haski.grading.roll.submissions import Submission


def claimants(sheet: Sheet, students: Sequence[Submission]) -> dict[Person, list[Submission]]:
    """For each row, those whose it could be. It is only anybody's if that is one student."""
    finders: dict[str, Callable[[Owner], Sequence[Person]]] = {}
    for platform in {student.platform for student in students}:
        if platform and platform.name == sheet.platform and platform.sheet and platform.sheet.row_finder:
            finders[platform.name] = platform.sheet.row_finder(sheet)
    by_name = _name_finder(sheet)
    rows = {}
    for student in students:
        find = finders.get(student.platform.name if student.platform else "", by_name)
        rows[student] = find(Owner(student.name, student.id, student.origin))
    # One student of another class may have a namesake here. A class is in a sheet if half of it is.
    sizes = Counter(student.class_name for student in students)
    found = Counter(student.class_name for student in students if rows[student])
    claims = defaultdict(list)
    for student, people in rows.items():
        is_by_name = not student.platform or student.platform.name not in finders
        if not (is_by_name and len(sizes) > 1 and 2 * found[student.class_name] <= sizes[student.class_name]):
            for person in people:
                claims[person].append(student)
    return dict(claims)


def own_rows(claims: Mapping[Person, Sequence[Submission]]) -> dict[Submission, list[Person]]:
    rows = defaultdict(list)
    for person, (student, *others) in claims.items():
        if not others:
            rows[student].append(person)
    return dict(rows)


def _name_finder(sheet: Sheet) -> Callable[[Owner], Sequence[Person]]:
    """The only row with that name. An ID from elsewhere means nothing here, but may tell namesakes apart."""
    names = Directory((name, person) for person in sheet.people for name in (person.name, *person.other_names))
    nameless = defaultdict(list)
    for person in sheet.people:
        for key in {person.id, *person.other_names} if not person.name else ():
            nameless[key].append(person)

    def rows(owner: Owner) -> Sequence[Person]:
        ids = {owner.id, number_as_id(owner.id or "")} - {None, ""}
        people = names.find(owner.name)
        if len(people) > 1:
            people = [person for person in people if ids & {person.id, *person.other_names}]
        elif not people and not sheet.platform:
            people = [person for key in ids for person in nameless.get(key or "", ()) if not person.other_names]
        elif not people and not (username := owner.name.partition(" ")[0]).istitle():
            people = nameless.get(username, [])
        return people if len(people) == 1 else []

    return rows
