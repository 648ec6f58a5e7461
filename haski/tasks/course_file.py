"""A course.toml: a course's title, and its tasks in their order, with or without chapters."""

# ruff: noqa: RUF009  (`key` makes a field)

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, ValidationError, convert

from haski.messages import Diagnostic, Edit, Fix, HaskiError, Span, Text, Where, error, warnings_or_raise
from haski.tasks.file_names import folded
from haski.tasks.keys import SomeText, closest, key, keys_of, listed, some_text, toml_lines
from haski.tasks.loading.toml_file import TomlFile, TomlSection
from haski.tasks.wording import name_in_course

FORMAT = 1


class Chapter(NamedTuple):
    title: str  # empty for the only one of a course without chapters
    tasks: tuple[str, ...]


class CourseFile(NamedTuple):
    title: str
    chapters: tuple[Chapter, ...]
    teaches: Mapping[str, Sequence[str]] = {}  # by task, the words that it is the first to explain

    @property
    def names(self) -> list[str]:
        return [name for chapter in self.chapters for name in chapter.tasks]

    def worded(self) -> "CourseFile":
        """In the reader's language, if this is Haski's own course or a copy of it."""
        if (title := name_in_course(self.title)) == self.title:
            return self
        chapters = (chapter._replace(title=name_in_course(chapter.title)) for chapter in self.chapters)
        return self._replace(title=title, chapters=tuple(chapters))

    @property
    def text(self) -> str:
        """For a copy, which has none of the teacher's comments."""
        lines = [*toml_lines(_CourseKeys(title=self.title), ["format"])]
        for title, tasks in self.chapters:
            lines += [*["", "[[chapters]]"] * bool(title), *toml_lines(_ChapterKeys(title=title, tasks=tasks))]
        return "".join(f"{line}\n" for line in lines)


def _some_tasks(key: str) -> Text:
    return Text('`{key}` must be a list of the names of tasks\' folders, such as `["sweep", "stairs"]`.', key=key)


@dataclass(frozen=True, kw_only=True)
class _ChapterKeys:
    title: SomeText = key("", some_text)
    tasks: Annotated[tuple[SomeText, ...], Meta(min_length=1)] = key((), _some_tasks)


@dataclass(frozen=True, kw_only=True)
class _CourseKeys(_ChapterKeys):
    format: Annotated[int, Meta(ge=1)] = key(FORMAT, lambda key: Text("`{key}` must be 1, or be left out.", key=key))


def read_course_file(path: Path, folders: Collection[str] | None = None) -> CourseFile:
    """Raises with every mistake in the file. If the tasks' `folders` are given, it may name no others."""
    file = TomlFile(path, "chapters")
    top, keys = file.top, file.top.read(_CourseKeys)
    if keys.format > FORMAT:
        problem = Text("This course comes from a later Haski than this one.")
        raise HaskiError(error("later-format", top.place("format"), problem, Text("Update Haski, and open it again.")))
    top.refuse_unknown([*keys_of(_CourseKeys), "chapters"], but=["teaches"])
    parts = [(section, _chapter(section)) for section in file.sections("chapters")]
    if "chapters" in top.values and not parts:
        advice = Text("Begin each with the line `[[chapters]]`, and write its `title` and `tasks` below that.")
        top.complain("chapters", Text("I can't read these chapters."), advice)
    if parts and "tasks" in top.values:
        advice = Text("Move these tasks below a line `[[chapters]]`, and give that chapter a `title`.")
        top.complain("tasks", Text("A course has either `tasks` or `[[chapters]]`, but not both."), advice)
    parts = parts or [(top, Chapter("", keys.tasks))]
    named: set[str] = set()
    chapters = [Chapter(title, _tasks(section, tasks, folders, named)) for section, (title, tasks) in parts]
    teaches = _teaches(top)
    warnings_or_raise(file.mistakes)
    return CourseFile(keys.title, tuple(chapter for chapter in chapters if chapter.tasks), teaches)


def _chapter(section: TomlSection) -> Chapter:
    keys, known = section.read(_ChapterKeys), [*keys_of(_ChapterKeys)]
    section.refuse_unknown(known)
    if section.values.keys() < set(known):  # else a misspelt key is the cause
        advice = Text('Write them below this line, such as `title = "Loops"` and `tasks = ["sweep", "stairs"]`.')
        section.complain(None, Text("Each chapter needs a `title` and `tasks`."), advice)
    return Chapter(keys.title, keys.tasks)


def _tasks(
    section: TomlSection, written: Sequence[str], folders: Collection[str] | None, named: set[str]
) -> tuple[str, ...]:
    """As their folders are spelt, since only some systems mind capitals. They are added to `named`."""
    spelt, names = {folded(name): name for name in folders or ()} | {name: name for name in folders or ()}, []
    for word in dict.fromkeys(written):
        name = spelt.get(word) or spelt.get(folded(word.removeprefix("./").strip("/\\ ")), word)
        if folders is not None and name not in folders:
            section.file.mistakes.append(_unknown_task(word, _place(section, word, 0), folders))
        elif name in named or written.count(word) > 1:
            problem, place = Text("`{name}` is in this course already.", name=name), _place(section, word, -1)
            section.file.mistakes.append(error("task-twice", place, problem, Text("Remove one of the two.")))
        named.add(name)
        names.append(name)
    return tuple(names)


def _unknown_task(word: str, place: Where, folders: Collection[str]) -> Diagnostic:
    problem, fixes = Text("There is no task `{name}` beside this file.", name=word), []
    advice = Text("Each name is that of a folder here with a `task.toml` in it: {names}.", names=listed(folders))
    if "," in word:
        advice = Text('Give each name its own quotation marks: `["sweep", "stairs"]`.')
    elif meant := closest(word, folders):
        advice = Text("Did you mean `{name}`?", name=meant)
        if isinstance(place, Span) and place.text == word:
            fixes.append(Fix(Text("Write `{code}`", code=meant), (Edit(place, meant),), sure=False))
    return error("unknown-task", place, problem, advice, fixes)


def _place(section: TomlSection, word: str, which: int) -> Where:
    """The first or the last place of a name in a list of tasks, which may run over many lines."""
    quoted = re.compile(rf"""(?<=["']){re.escape(word)}(?=["'])""")
    found = [
        Span(line.source, line.start + match.start(), line.start + match.end())
        for line in map(section.file.source.line_span, section.lines)
        if not line.text.lstrip().startswith("title")
        for match in quoted.finditer(line.text.partition("#")[0])
    ]
    return found[which] if found else section.place("tasks")


def _teaches(top: TomlSection) -> Mapping[str, Sequence[str]]:
    try:
        return convert(top.values.get("teaches", {}), dict[str, list[str]])
    except ValidationError:
        problem = Text('Each line below `[teaches]` must be a task and its words, such as `gold = ["While"]`.')
        top.complain("teaches", problem, Text("Correct it, or remove the table."))
        return {}
