"""Which of a student's files is meant for which task. It goes by names, and every command asks here."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, dropwhile
from typing import Literal, NamedTuple

from haski.files import PROGRAM_ENDINGS, has_ending
from haski.language.tree import read as tree_of
from haski.messages import Diagnostic, Source, Text, error, printable, warning
from haski.tasks.course import course_names
from haski.tasks.file_names import (
    Parts,
    bare,
    folded,
    is_backup,
    is_program,
    may_be_work,
    without_copy_number,
    words_and_numbers,
)
from haski.tasks.keys import listed
from haski.tasks.task import Outline
from haski.tasks.versions import is_called_old, is_later, is_same_work

MOST_LISTED = 5  # files in one message
LONGEST_LISTED = 120  # characters of each
_MOST_COMPARED = 50  # files for one program

Read = Callable[[Parts], str | None]  # a file's text, if it has one
By = Literal["name", "mention", "only"]


class FileChoice(NamedTuple):
    """What was found for one of a task's `files`."""

    file: Parts | None = None
    by: By | None = None  # it has the name; or mentions it, as `my gold.rob` does; or there is no other program
    rivals: tuple[Parts, ...] = ()  # that nothing tells from `file`, or among which there is no telling at all
    passed_over: tuple[Parts, ...] = ()  # earlier versions, an untouched starter, a Word file beside a program

    def note(self, wanted: str) -> Diagnostic | None:
        """An error if there is no file, and a warning if it is not plain which was taken."""
        others = [*self.rivals, *self.passed_over]
        if not self.file:
            advice = Text("I won't guess which of these it is: {files}.", files=files_text(others)) if others else None
            return error(
                "missing-file", None, Text("I can't find `{name}`, which this task asks for.", name=wanted), advice
            )
        taken = files_text([self.file])
        if others:
            problem = Text(
                "I took {file} for `{name}`, and not {others}.", file=taken, name=wanted, others=files_text(others)
            )
            return warning("several-files", None, problem)
        problem = Text("I took {file} for `{name}`.", file=taken, name=wanted)
        return None if self.by == "name" else warning("other-name", None, problem)


def find_programs(
    files: Iterable[Parts], tasks: Sequence[Outline], read: Read | None = None, *, by_name_only: bool = False
) -> dict[str, dict[str, FileChoice]]:
    """For the files of one student: by task, a choice for each of its `files`. Only `read` ever looks into a file."""
    names = _names(tuple((task.name, task.files) for task in tasks))
    meanings = {file: _meaning(file, names) for file in files if _may_count(file)}
    unnamed = [file for file, meaning in meanings.items() if not (meaning or by_name_only) and is_program(file[-1])]
    is_one_wanted = sum(len(task.files) for task in tasks) == 1
    found: dict[str, dict[str, FileChoice]] = {}
    for task in tasks:
        elsewhere = {bare(other.name) for other in tasks} - {bare(task.name)}
        for name in task.files:
            named = [file for file, meaning in meanings.items() if meaning == _spelling(name)]
            if sum(name in other.files for other in tasks) > 1:  # then folders tell the tasks apart
                own = [file for file in named if bare(task.name) in map(bare, file[:-1])]
                named = own or [file for file in named if elsewhere.isdisjoint(map(bare, file[:-1]))]
            choice = _choice(name, named, unnamed if is_one_wanted else [], task.starters_for(name), read)
            found.setdefault(task.name, {})[name] = choice or FileChoice(rivals=tuple(sorted(unnamed)))
    return found


def is_untouched(task: Outline, texts: Sequence[str]) -> bool:
    """Whether these are the task's starters in any language, but for spaces and comments."""
    return len(texts) == len(task.files) and all(map(_is_starter, texts, map(task.starters_for, task.files)))


def _is_starter(text: str, starters: set[str]) -> bool:
    return any(_is_same_code(text, starter) for starter in starters)


def files_text(files: Sequence[Parts]) -> Text:
    names = [printable("/".join(file)) for file in files[:MOST_LISTED]]
    first = listed(name if len(name) <= LONGEST_LISTED else f"…{name[-LONGEST_LISTED:]}" for name in names)
    more = len(files) - MOST_LISTED
    return Text("{files} and {more:,} more", files=first, more=more) if more > 0 else first


def _choice(
    name: str, named: list[Parts], unnamed: list[Parts], starters: set[str], read: Read | None
) -> FileChoice | None:
    def likelihood(file: Parts) -> tuple[object, ...]:
        """The likeliest first, where nothing is sure."""
        unlike = file[-1] != name, folded(file[-1]) != folded(name), _spelling(file[-1]) != _spelling(name)
        numbers = [-int(word) for word in words_and_numbers("/".join(file)) if word.isdecimal()]
        return unlike, not _has_our_ending(file), len(file), [*numbers, 1], len(file[-1]), file

    def standing(file: Parts) -> tuple[bool, ...]:
        """One that stands higher is surely meant, rather than one that stands lower."""
        text = read(file) if read and len(fitting) > 1 and is_program(file[-1]) else None
        is_begun = text is None or not _is_starter(text, starters)
        is_likely = _has_our_ending(file) or (is_program(file[-1]) and file in named)
        return is_likely and is_begun, is_likely, file in named, is_program(file[-1]), not is_called_old(file)

    fitting = [file for files in (named, unnamed) for file in sorted(files, key=likelihood)[:_MOST_COMPARED]]
    if not fitting:
        return None
    standings = {file: standing(file) for file in fitting}
    highest = max(standings.values())
    best = [file for file in fitting if standings[file] == highest]
    is_named = best[0] in named
    latest = [file for file in best if not any(is_later(other, file, by_any_number=is_named) for other in best)] or best
    file, *rivals = latest
    if not is_named and not all(is_same_work(file, rival) for rival in rivals):
        return FileChoice(rivals=tuple(latest))
    is_doubtful = is_called_old(file) or (is_program(file[-1]) and not _has_our_ending(file))  # or `gold notes.txt`
    for other in filter(_has_our_ending, fitting[len(named) :] if is_named else ()):
        if is_doubtful or is_later(other[:-1], file[:-1], by_any_number=False):  # it may have got another name
            rivals.append(other)
    passed_over = tuple(other for other in (named if is_named else named + best) if other not in latest)
    by: By = "only" if not is_named else "name" if _spelling(file[-1]) == _spelling(name) else "mention"
    return FileChoice(file, by, tuple(rivals), passed_over)


def _may_count(file: Parts) -> bool:
    return may_be_work(file[-1]) and bare(file[-1]) != "readme" and not is_backup(file)


def _has_our_ending(file: Parts) -> bool:
    """A plain `.txt` may be anything."""
    return has_ending(file[-1], *PROGRAM_ENDINGS)


def _is_same_code(text: str, other: str) -> bool:
    def code(text: str) -> list[str]:
        return [token.text for section in tree_of(Source("", text)).sections for token in section.code]

    return code(text) == code(other)


_ANOTHER_TASK = "/"  # a meaning that is no file's name


@lru_cache(maxsize=8)
def _names(tasks: tuple[tuple[str, tuple[str, ...]], ...]) -> dict[str, str]:
    """By its spelling, each name that students may give a file, with the spelling of the wanted file that it means."""
    wanted = {_spelling(name): _spelling(name) for _, files in tasks for name in files}
    shorter: dict[str, set[str]] = {}
    for task, files in tasks:
        for name in files:
            for called in (name, task) if len(files) == 1 else (name,):
                words = words_and_numbers(without_copy_number(called))
                for spelling in (_joined(words), _joined(dropwhile(str.isdecimal, words))):  # `3-mason` is `mason`
                    shorter.setdefault(spelling, set()).add(_spelling(name))
    others = dict.fromkeys(map(_spelling, course_names()), _ANOTHER_TASK)
    return (
        others | {spelling: min(meant) for spelling, meant in shorter.items() if spelling and len(meant) == 1} | wanted
    )


def _meaning(file: Parts, names: Mapping[str, str]) -> str | None:
    """By its own name, or else by the nearest folder that mentions one."""
    for part in reversed(file):
        if (spelling := _spelling(part)) in names:
            return names[spelling]
        words = words_and_numbers(without_copy_number(part))
        borders = set(accumulate((len(_joined([word])) for word in words), initial=0))
        mentioned = [
            name
            for name in names
            if name in spelling and any(spelling.startswith(name, at) and at + len(name) in borders for at in borders)
        ]
        # `my high hurdles` does not mention `hurdles`. But `gold by Example Maze` is for `gold`.
        whole = [name for name in mentioned if not any(name in other and name != other for other in mentioned)]
        if whole:
            return names[max(whole, key=lambda name: (names[name] != _ANOTHER_TASK, len(name), name))]
        if any(_is_of_series(spelling, wanted) for wanted in names.values()):
            return _ANOTHER_TASK
    return None


def _is_of_series(spelling: str, wanted: str) -> bool:
    """As `task-2` is of that of `task-1`."""
    return "<" in spelling and "<" in wanted and spelling.split("<")[0] == wanted.split("<")[0] != ""


def _spelling(name: str) -> str:
    """Equal for `first-steps.rob`, `FirstSteps.hs` and `firststeps (2).rob.txt`."""
    return _joined(words_and_numbers(without_copy_number(name))) or bare(name)


def _joined(words: Iterable[str]) -> str:
    return "".join(f"<{word}>" if word.isdecimal() else word for word in words)
